#: run - => normal
"""Annotations that have a meaning at run time, and abstract classes."""

import numbers
import typing
from abc import ABC, abstractmethod
from collections import abc, deque
from typing import Generic, NamedTuple, NewType, Optional, Protocol, TypedDict, TypeVar

T = TypeVar("T")


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


class Pair(NamedTuple):
    left: int
    right: int = 2

    def total(self):
        return self.left + self.right


def check_typing():
    class Box(Generic[T]):
        def __init__(self, item):
            self.item = item

    class IntBox(Box[int]):
        pass

    class Movie(TypedDict):
        title: str

    @typing.runtime_checkable
    class Sized(Protocol):
        def __len__(self): ...

    assert Box[int](1).item == IntBox(1).item == NewType("Id", int)(1) == typing.cast(str, 1)
    assert Optional[int] == int | None == typing.Union[None, int, int]
    assert Movie(title="a") == {"title": "a"} and isinstance([], Sized) and not isinstance(1, Sized)
    assert isinstance([], typing.List) and isinstance((), typing.Sequence)
    assert typing.get_args(typing.Literal[1, 2]) == (1, 2) and dict[T, T][int] == dict[int, int]
    assert dict[T, T][int].__origin__ is dict and dict[T, T][int].__args__ == (int, int)
    assert Pair(1) == (1, 2) and Pair(1)._replace(right=5).total() == 6
    assert repr(Pair(1)) == "Pair(left=1, right=2)" and raises(AttributeError, lambda: Pair(1).nope)


def check_abstract_classes():
    class Shape(ABC):
        @abstractmethod
        def area(self): ...

        @property
        @abstractmethod
        def name(self): ...

    class Half(Shape):
        def area(self):
            return 1

    class Whole(Half):
        name = "whole"

    assert raises(TypeError, Shape) and raises(TypeError, Half) and isinstance(Whole(), Shape)
    assert not isinstance(1, Shape) and Shape.register(int) is int and isinstance(True, Shape)
    assert isinstance(1, numbers.Integral) and not isinstance(1.0, numbers.Rational)


def check_collections_abc():
    class Table(abc.MutableMapping):
        def __init__(self):
            self.data = {}

        def __getitem__(self, key):
            return self.data[key]

        def __setitem__(self, key, value):
            self.data[key] = value

        def __delitem__(self, key):
            del self.data[key]

        def __iter__(self):
            return iter(self.data)

        def __len__(self):
            return len(self.data)

    table = Table()
    table.update({"a": 1}, b=2)
    assert table.pop("a") == 1 and table == {"b": 2} and list(table.items()) == [("b", 2)]
    assert isinstance("", abc.Sequence) and not isinstance({}, abc.Sequence)
    assert isinstance(deque(), abc.MutableSequence) and isinstance({}.keys(), abc.Set)
    assert isinstance(iter([]), abc.Iterator) and not isinstance([], abc.Hashable)
    assert isinstance(len, abc.Callable) and not isinstance(1, abc.Iterable)


check_typing()
check_abstract_classes()
check_collections_abc()
