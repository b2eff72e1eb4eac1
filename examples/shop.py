"""Everyday code with no contracts. everypath looks for any exception that nobody meant to raise."""

#: check position => bug IndexError
#: check share => bug ZeroDivisionError
#: check shipping => proved
#: check parse_quantity => bug ValueError


def position(wanted: int, items: list[int]) -> int:
    at = 0
    while at <= len(items) and items[at] != wanted:
        at += 1
    return at


def share(total: int, guests: int, hosts: int) -> int:
    if guests < 1:
        raise ValueError("nobody came")
    return total // (guests - hosts)


def shipping(weights: list[int], express: bool) -> int:
    if not weights:
        return 0
    rates = (4, 7, 12)
    band = min(max(weights[0], 0) // 500, 2)
    return rates[band] * (2 if express else 1)


def parse_quantity(text: str) -> int:
    # Some digits, such as "²", are no decimal digits.
    return int(text) if text.isdigit() else 0
