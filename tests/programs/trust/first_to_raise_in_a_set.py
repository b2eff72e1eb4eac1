#: check two_raise => unknown
#: check one_raises => proved
#: check divides_by_each => bug ZeroDivisionError
"""Which exception comes out of `all` over a set depends on the set's order."""


def two_raise(n: int):
    try:
        return all(int(item) + 1 for item in {"a", None})
    except ValueError:
        return False


def one_raises(n: int):
    try:
        return all(int(item) + 1 for item in {"a", "1"})
    except ValueError:
        return False


def divides_by_each(numbers: set[int]):
    return all(1 // number < 2 for number in numbers)
