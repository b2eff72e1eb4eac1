#: check roll --timeout 3 => unknown
"""A seed that the top level fixes holds in the functions."""

import random

random.seed(1)


def roll() -> int:
    return 1 // (random.randint(1, 6) - 6)
