#: check ordered_ends => proved
#: check sorted_median => proved
#: check sorted_has_no_repeats => bug postcondition
#: check long_sorted_has_no_repeats => bug postcondition
#: check squares --no-infer => proved
#: check positives --no-infer => proved
#: check positives_miscounted => bug
#: check swap_keeps_the_sum => proved
#: check append_adds_to_the_sum => proved
#: check mirrored => proved
#: check neighbours => proved
#: check numbered --no-infer => proved
#: check extremes => proved
#: check first_occurrence => proved
#: check total_order => proved
#: check insert_then_pop => proved
#: check remove_shortens => proved
"""Built-ins on sequences of any length."""


def ordered_ends(xs: list[int]) -> list[int]:
    """
    pre: len(xs) > 0
    post: len(_) == len(xs) and _[0] == min(xs) and _[-1] == max(xs)
    """
    return sorted(xs)


def sorted_median(xs: list[int]) -> int:
    """
    pre: xs
    post: _ in xs
    """
    return sorted(xs, reverse=True)[len(xs) // 2]


def sorted_has_no_repeats(xs: list[int]) -> list[int]:
    """
    post: all(a < b for a, b in zip(_, _[1:]))
    """
    return sorted(xs)


def long_sorted_has_no_repeats(xs: list[int]) -> list[int]:
    """
    pre: len(xs) > 6
    post: _[0] < _[5]
    """
    return sorted(xs)


def squares(xs: list[int]) -> int:
    """
    post: _ == sum(x * x for x in xs)
    """
    total = 0
    # invariant: total == sum(xs[k] * xs[k] for k in range(_index))
    for x in xs:
        total += x * x
    return total


def positives(xs: list[int]) -> int:
    """
    post: _ == sum(1 for x in xs if x > 0)
    """
    found = 0
    # invariant: found == sum(1 for x in xs[:_index] if x > 0)
    for x in xs:
        if x > 0:
            found += 1
    return found


def positives_miscounted(xs: list[int]) -> int:
    """
    post: _ == sum(1 for x in xs if x > 0)
    """
    return sum(x >= 0 for x in xs)


def swap_keeps_the_sum(xs: list[int], i: int, j: int) -> None:
    """
    pre: 0 <= i < len(xs) and 0 <= j < len(xs)
    post: sum(xs) == sum(__old__.xs) and xs.count(3) == __old__.xs.count(3)
    """
    xs[i], xs[j] = xs[j], xs[i]


def append_adds_to_the_sum(xs: list[int], x: int) -> None:
    """
    post: sum(xs) == sum(__old__.xs) + x and x in xs
    """
    xs.append(x)


def mirrored(xs: list[int]) -> list[int]:
    """
    post: _ == xs[::-1] and sum(_) == sum(xs)
    """
    return list(reversed(xs))


def neighbours(xs: list[int]) -> list[int]:
    """
    post: all(a <= b for a, b in zip(_, _[1:]))
    """
    return sorted(xs)


def numbered(xs: list[int], wanted: int) -> int:
    """
    post: _ == -1 or xs[_] == wanted
    post: _ != -1 or wanted not in xs
    """
    # invariant: wanted not in xs[:_index]
    for at, x in enumerate(xs):
        if x == wanted:
            return at
    return -1


def extremes(xs: list[int]) -> int:
    """
    pre: xs
    post: _ >= 0
    """
    return max(xs) - min(xs[1:] + [xs[0]])


def first_occurrence(xs: list[int], x: int) -> int:
    """
    pre: x in xs
    post: xs[_] == x and x not in xs[:_]
    """
    return xs.index(x)


def total_order(s: tuple[int, ...], t: tuple[int, ...]) -> None:
    assert (s < t) + (s == t) + (t < s) == 1


def insert_then_pop(xs: list[int], at: int) -> None:
    """
    pre: 0 <= at <= len(xs)
    post: xs == __old__.xs
    """
    xs.insert(at, 7)
    assert xs.pop(at) == 7


def remove_shortens(xs: list[int], x: int) -> None:
    """
    post: len(xs) == len(__old__.xs) - (x in __old__.xs)
    """
    if x in xs:
        xs.remove(x)
