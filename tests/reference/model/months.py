"""Months as whole numbers."""

from datetime import date


def month_of(day):
    return day.year * 12 + day.month - 1


def first_day(month):
    return date(month // 12, month % 12 + 1, 1)


def year_of(month):
    return month // 12


def label(month):
    return f"{first_day(month):%Y-%m}"
