#: check hash_of_a_member --timeout 3 => proved|unknown
#: check module_of_an_enum => proved
#: check registered_below => proved
#: check hooked_below => proved
#: check not_taken_in => proved
#: check length_hint => proved
#: check namespace_as_a_dict => proved
#: check copied_ordered_dict => proved
#: check copied_counter => proved
#: check wrapped_dataclass => proved
#: check wrapped_docstring => proved
#: check docstring_in_a_namespace => proved
#: check module_by_a_metaclass => bug AssertionError
"""Each assert holds in CPython, by something that its library does behind the scenes."""

import copy
import enum
import functools
from abc import ABCMeta
from collections import Counter, OrderedDict, abc
from dataclasses import dataclass


class Color(enum.Enum):
    RED = 1


class Plain:
    pass


@dataclass
class Point:
    x: int


def hash_of_a_member() -> None:
    assert hash(Color.RED) == hash("RED") and hash((Color.RED, 1)) == hash(("RED", 1))


def module_of_an_enum() -> None:
    assert enum.Enum("Side", "LEFT RIGHT").__module__ == __name__


def module_by_a_metaclass() -> None:
    assert ABCMeta("Shape", (), {}).__module__ == __name__


def registered_below() -> None:
    class Rows(abc.Sequence):
        pass

    Rows.register(Plain)
    assert isinstance(Plain(), abc.Sequence)


def hooked_below() -> None:
    class Table(abc.Mapping):
        @classmethod
        def __subclasshook__(cls, other):
            return other is Plain

    assert isinstance(Plain(), abc.Mapping)


def not_taken_in() -> None:
    class Rows(abc.Sequence):
        pass

    Rows.register(Plain)
    assert isinstance(Plain(), Rows) and not isinstance(1, abc.Sequence)


def length_hint() -> None:
    asked = []

    class Empty:
        def __iter__(self):
            return iter(())

        def __length_hint__(self):
            asked.append(self)
            return 0

    assert list(Empty()) == [] and asked


def namespace_as_a_dict(n: int) -> None:
    assert dict.get(vars(Point(n)), "x") == n


def copied_ordered_dict() -> None:
    table = OrderedDict()
    table.label = "a"
    assert copy.copy(table).label == "a"


def copied_counter() -> None:
    counts = Counter()
    counts.label = "a"
    assert not hasattr(copy.deepcopy(counts), "label")


def logged(cls):
    @functools.wraps(cls)
    def make(*arguments):
        return cls(*arguments)

    return make


def wrapped_dataclass(n: int) -> None:
    make = logged(logged(Point))
    assert make(n).x == n and make.__name__ == "Point"


def wrapped_docstring() -> None:
    assert logged(Point).__doc__ == "Point(x: int)"


def docstring_in_a_namespace() -> None:
    assert vars(Point)["__doc__"] == "Point(x: int)"
