#: check dice => bug ZeroDivisionError
#: check imported_by_name => bug AssertionError
#: check from_the_system => bug IndexError
#: check in_range => proved
#: check distinct => proved
#: check reseeded => proved
#: run seeded => return (82, 0.11133106816568039, [1, 3, 0, 2], 'a')
"""The real `random`: a draw is a choice, and exact once there is a seed."""

import random
from random import random as fraction


def dice() -> int:
    return 1 // (random.randint(1, 6) - 6)


def imported_by_name() -> None:
    assert fraction() < 0.75


def from_the_system() -> str:
    return "ab"[random.SystemRandom().randrange(3)]


def in_range(items: list[int]) -> int:
    """
    pre: len(items) > 0
    """
    return items[random.randrange(len(items))] + random.choices(items)[0]


def distinct() -> int:
    first, second = random.sample(range(1000), 2)
    return 1 // (first - second)


def reseeded(n: int) -> None:
    random.SystemRandom().seed((n,))


def seeded() -> tuple:
    source = random.Random(42)
    first, second, order = source.randint(1, 100), source.random(), [0, 1, 2, 3]
    source.shuffle(order)
    return first, second, order, source.choice("abc")
