from typing import SupportsIndex

from _native import index, int_digits


def oct(number: SupportsIndex, /) -> str:
    value = index(number)
    return "-" * (value < 0) + "0o" + int_digits(abs(value), 8)
