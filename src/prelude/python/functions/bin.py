from typing import SupportsIndex

from _native import index, int_digits


def bin(number: SupportsIndex, /) -> str:
    value = index(number)
    return "-" * (value < 0) + "0b" + int_digits(abs(value), 2)
