from typing import SupportsIndex

from _native import index, int_digits


def hex(number: SupportsIndex, /) -> str:
    value = index(number)
    return "-" * (value < 0) + "0x" + int_digits(abs(value), 16)
