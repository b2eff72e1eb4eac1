"""Whether two outcomes are the same. Both CPython and the engine run this file."""

from math import copysign


def agrees(actual, expected):
    kind = type(expected)
    if type(actual) is not kind:
        return False
    if kind is float:
        if expected != expected:
            return actual != actual
        return actual == expected and copysign(1.0, actual) == copysign(1.0, expected)
    if kind is dict:
        return len(actual) == len(expected) and agrees(list(actual.items()), list(expected.items()))
    if kind is range or kind is slice:
        return agrees(
            (actual.start, actual.stop, actual.step), (expected.start, expected.stop, expected.step)
        )
    if kind is not list and kind is not tuple:
        return actual == expected
    if len(actual) != len(expected):
        return False
    for at, item in enumerate(expected):  # noqa: SIM110 (a loop keeps each comparison simple)
        if not agrees(actual[at], item):
            return False
    return True
