#: check found_by_its_metaclass => bug AssertionError
#: check equal_by_its_metaclass => bug AssertionError
#: check value_never_set => bug AssertionError
#: check argument_moved => bug AssertionError
"""Subclasses of `type` and of exceptions, which change what a built-in does with them."""


class Agreeable(type):
    def __eq__(cls, other):
        return True

    __hash__ = type.__hash__


class Anything(metaclass=Agreeable):
    pass


class Stop(StopIteration):
    def __init__(self, value):
        pass


class Missing(OSError):
    def __init__(self):
        super().__init__(2, "missing", "file")


def found_by_its_metaclass():
    assert Anything not in [1]


def equal_by_its_metaclass():
    assert not None == Anything


def value_never_set():
    assert Stop(1).value == 1


def argument_moved():
    assert len(Missing().args) == 3
