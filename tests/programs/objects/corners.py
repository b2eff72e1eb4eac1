#: run - => normal
#: check patches_a_type => unsupported
#: check lists_the_built_ins => proved
#: check forgets_a_subclass => unsupported
"""Corners of classes, exceptions and iterators that CPython's own tests look into."""

import array
import builtins
import collections.abc
import copy
import functools
import gc
import itertools
import threading
import typing
import unicodedata
from dataclasses import dataclass


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind as error:
        return error
    return None


class Reversed(int):
    __lt__ = int.__gt__


class Ordered(dict):
    def __eq__(self, other):
        return list(self) == list(other)

    __ne__ = object.__ne__


assert Reversed(2) < Reversed(1)
assert Ordered(a=1, b=2) != Ordered(b=2, a=1)


@dataclass(init=False)
class Blank:
    pass


assert Blank.__doc__ == "Blank()"
assert raises(TypeError, object.__setattr__, Blank, "size", 1)
assert raises(TypeError, delattr, raises, "__dict__")
assert raises(ValueError, type, "a\0b", (), {})
assert raises(AttributeError, setattr, threading.local(), "__dict__", {})
assert Blank().__weakref__ is None
assert classmethod(functools.cache(raises)).__name__ == "raises"


def annotated(size: typing.Annotated[int | float, "metres"]):
    pass


assert typing.get_type_hints(annotated) == {"size": int | float}

names = {}
exec("from __future__ import annotations\nsize: list[\"T\"]", names)
assert names["__annotations__"] == {"size": "list['T']"}
assert names["__builtins__"]["len"] is len


class Missing(AttributeError):
    def __init__(self, name):
        self.name = name
        super().__init__("missing")


assert Missing("size").name is None
assert copy.copy(OSError(2, "missing", "a.txt")).filename == "a.txt"


def delegating():
    try:
        raise KeyError("first")
    except KeyError:
        yield from (item for item in (1, 2))


waiting = delegating()
next(waiting)
assert type(raises(ValueError, waiting.throw, ValueError).__context__) is KeyError

for iterator in (map(abs, [-1, -2]), filter(None, [0, 1, 2]), reversed(array.array("i", [2, 1]))):
    assert list(copy.deepcopy(iterator)) == list(iterator) == [1, 2]
assert raises(ValueError, list, copy.copy(zip([1], [], strict=True)))
assert next(itertools.count(1j)) == 1j
assert isinstance(array.array("b"), collections.abc.MutableSequence)

assert "\N{NBSP}\N{byte order mark}" == "\xa0\ufeff"
assert unicodedata.lookup("KEYCAP DIGIT ONE") == "1\ufe0f\u20e3"
assert raises(KeyError, unicodedata.lookup, "NO SUCH LETTER")
assert unicodedata.normalize("NFC", "\u1100\u1175\u11a7") == "\uae30\u11a7"


def patches_a_type():
    collections.deque.peek = None


def lists_the_built_ins():
    assert "len" in dir(builtins) and "size" not in dir(builtins)
    assert {**vars(builtins)}["abs"] is abs


def forgets_a_subclass():
    type("Derived", (Blank,), {})
    gc.collect()
    assert Blank.__subclasses__() == []
