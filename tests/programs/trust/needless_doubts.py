#: check roll => bug ZeroDivisionError
#: check endless => bug RecursionError
#: check logs => proved
#: check counts_in_a_keyword --timeout 1 => unknown
#: diff all_positive none_below_one => equivalent
"""Ordinary programs that a guard against wrong verdicts once cost their answer."""

import logging
import os
import random

seed = 3
FOLDER = os.path.join("runs", str(seed))


def roll() -> int:
    return random.randint(0, 3) // 0


def descend(n: int) -> int:
    return descend(n)


def endless(n: int):
    yield descend(n)


def logs(n: int) -> int:
    logging.Formatter("{levelname}: {message}", style="{")
    logging.Formatter("%(name)s %(message)-20s")
    return n


class Bag:
    pass


def counts_in_a_keyword(n: int) -> None:
    bag, count = Bag(), 0
    setattr(bag, "from", 0)
    while count < n:
        setattr(bag, "from", getattr(bag, "from") + 1)
        count += 1
    assert getattr(bag, "from") == count


def is_positive(x: int) -> bool:
    """
    pre: x != 7
    """
    return x > 0


def all_positive(items: list[int]) -> bool:
    return all(is_positive(item) for item in items)


def none_below_one(items: list[int]) -> bool:
    return not any(item <= 0 for item in items)
