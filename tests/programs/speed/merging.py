#: check count_positive --no-infer => proved
#: check all_positive --no-infer => bug AssertionError
#: check signs --no-infer => proved
#: check through_a_call --no-infer => proved
#: check in_objects --no-infer => proved
#: check one_in_many --no-infer => bug postcondition
#: check sometimes_bound => bug UnboundLocalError
#: check sometimes_aliased => bug postcondition
#: check same_tuple --no-infer => proved
"""Functions with up to 3 ** 40 paths, which merging makes into few."""


def count_positive(items: list[int]) -> int:
    """
    pre: len(items) == 40
    post: 0 <= _ <= 40
    """
    count = 0
    for item in items:
        if item > 0:
            count += 1
    return count


def all_positive(items: list[int]) -> None:
    """
    pre: len(items) == 40
    """
    count = 0
    for item in items:
        if item > 0:
            count += 1
    assert count != 20


def signs(items: list[int]) -> int:
    """
    pre: len(items) == 40
    post: -40 <= _ <= 80
    """
    total = 0
    for item in items:
        if item < 0:
            total -= 1
        elif item > 9 and item != 20:
            total += 2
        else:
            total += 1
    return total


def is_digit(number: int) -> bool:
    if number < 0:
        return False
    return number < 10


def through_a_call(items: list[int]) -> int:
    """
    pre: len(items) == 40
    post: _ <= 40
    """
    count = 0
    for item in items:
        if is_digit(item):
            count += 1
    return count


class Tally:
    def __init__(self) -> None:
        self.odd = 0


def in_objects(items: list[int]) -> int:
    """
    pre: len(items) == 40
    post: _ <= 80
    """
    tally = Tally()
    counts = [0, 0]
    for item in items:
        if item > 0:
            tally.odd += 1
        else:
            counts[1] += 1
    return tally.odd + counts[1]


def one_in_many(items: list[int]) -> int:
    """
    pre: len(items) == 14
    post: _ != 0x2A5A
    """
    bits = 0
    weight = 1
    for item in items:
        if item == weight:
            bits += weight
        weight *= 2
    return bits


def sometimes_bound(items: list[int]) -> int:
    """
    pre: len(items) == 12
    """
    for item in items:
        if item != 77:
            last = item
    return last


def sometimes_aliased(items: list[int]) -> int:
    """
    pre: len(items) == 12
    post: _ == 0
    """
    first, second = [0], [0]
    count = 0
    for item in items:
        if item > 0:
            count += 1
    chosen = first if count == 7 else second
    chosen[0] = 1
    return first[0]


def same_tuple(items: list[int]) -> bool:
    """
    pre: len(items) == 8
    post: _
    """
    first, second = (1, 2), (3, 4)
    chosen = first
    for item in items:
        if item > 0:
            chosen = second
    return chosen is first or chosen is second
