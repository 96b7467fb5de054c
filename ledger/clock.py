"""Today's date, from one place."""

from datetime import date


def today() -> date:
    return date.today()
