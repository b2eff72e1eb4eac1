#: check share => bug ZeroDivisionError
#: check uses_a_share => bug ZeroDivisionError
#: check total => bug ZeroDivisionError
#: check safe_total => proved
"""A decorator may return before the generator under it has run."""

import contextlib
import functools


@contextlib.contextmanager
def share(people: int):
    yield 100 // people


def uses_a_share(people: int) -> int:
    with share(people) as cents:
        return cents


def summed(function):
    @functools.wraps(function)
    def wrapper(n):
        return sum(function(n))

    return wrapper


@summed
def total(n: int):
    yield 1 // n


@summed
def safe_total(n: int):
    yield n
