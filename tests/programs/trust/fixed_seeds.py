#: check seeded => proved
#: check own_generator => proved
#: check seeded_twice --timeout 3 => unknown
#: check for_all_draws => proved
#: check without_a_draw => bug ZeroDivisionError
#: check seeded_by_the_clock => bug ZeroDivisionError
"""After a fixed seed only one sequence of draws is real, so no bug may rest on another."""

import random


def seeded() -> int:
    random.seed(1)
    return 1 // (random.randint(1, 6) - 6)


def own_generator() -> int:
    return 1 // (random.Random(1).randint(1, 6) - 6)


def seeded_twice(seed: int) -> None:
    random.seed(seed)
    first = random.randrange(4)
    random.seed(seed)
    assert random.randrange(4) == first


def for_all_draws() -> int:
    random.seed(1)
    return 1 // random.randint(1, 6)


def without_a_draw(n: int) -> int:
    random.seed(1)
    return 1 // n


def seeded_by_the_clock() -> int:
    random.seed()
    return 1 // (random.Random().randint(1, 6) // 7)
