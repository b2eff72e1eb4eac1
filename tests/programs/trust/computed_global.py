#: check share => bug ZeroDivisionError
"""A global that is set through `globals()`."""

PEOPLE = 1


def leave():
    globals()["PEOPLE"] = 0


def share():
    return 1 // PEOPLE
