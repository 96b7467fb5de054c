"""Invented people, from few enough common names that many differ only in order or accents."""

import random

_SPANISH_FAMILY = """García Rodríguez González Fernández López Martínez Sánchez Pérez Gómez Martín Jiménez Ruiz
    Hernández Díaz Moreno Muñoz Álvarez Romero Alonso Gutiérrez Navarro Torres Domínguez Vázquez Ramos"""
_SPANISH_GIVEN = "Juan José María Mario Carmen Antonio Antonia Luis Ana Manuel José_María María_José Juan_José"
_KOREAN_FAMILY = "Kim Lee Park Choi Jung Kang Cho Yoon Jang Lim Han Oh Seo Shin Min"
_KOREAN_SYLLABLES = "Min Jun Seo Ji Hyun Woo Jin Soo Young Ho Eun Sung Hee Yeon Jae Dong Hye Won Jung Han Kyung"
_INDIAN = """Ram Kumar Singh Raj Krishna Mohan Prasad Anand Arjun Vijay Ravi Shankar Gopal Narayan Suresh Ramesh
    Ganesh Lakshmi Devi Priya Rao Reddy"""
_VIETNAMESE_FAMILY = "Nguyễn Trần Lê Phạm Hoàng Phan Vũ Võ Đặng Bùi Đỗ Dương"
_VIETNAMESE_MIDDLE = "Văn Thị Minh Thanh Ngọc Đức Hoàng Anh Quang Hữu Xuân Thành"
_VIETNAMESE_GIVEN = """Hùng Hưng Hương Hường Dũng Dung Dương Thanh Thành Thắng Thăng Anh Ánh Minh Ngọc Vân Văn Tuấn Tuân
    Trang Tráng Thủy Thúy Thùy Hà Hạ Hải Hoa Hòa Hoàng Linh Lĩnh Nam Quân Quang Đức Long Lan Lân Tâm"""


def spanish(dice):
    return " ".join(dice.sample(_SPANISH_FAMILY.split(), 2)), dice.choice(_SPANISH_GIVEN.split()).replace("_", " ")


def korean(dice):
    first, second = dice.sample(_KOREAN_SYLLABLES.split(), 2)
    return dice.choice(_KOREAN_FAMILY.split()), f"{first}-{second.lower()}"


def indian(dice):
    family, *given = dice.sample(_INDIAN.split(), dice.choice([2, 3]))
    return family, " ".join(given)


def vietnamese(dice):
    middle = dice.choice(_VIETNAMESE_MIDDLE.split())
    return dice.choice(_VIETNAMESE_FAMILY.split()), f"{middle} {dice.choice(_VIETNAMESE_GIVEN.split())}"


def distinct_names(kind, count, form="{family}, {given}"):
    dice = random.Random(kind.__name__)
    names = {}
    while len(names) < count:
        family, given = kind(dice)
        names[form.format(family=family, given=given)] = None
    return list(names)
