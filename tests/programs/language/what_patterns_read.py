#: run - => normal
"""A class's ancestors decide which patterns it matches, and a pattern reads only what it needs."""

from array import array
from collections import UserDict, deque
from collections.abc import Sequence
from types import MappingProxyType


def kind_of(subject):
    match subject:
        case [*_]:
            return "sequence"
        case {}:
            return "mapping"


class MappingFirst(UserDict, Sequence):
    pass


class Registered:
    pass


class Derived(Registered):
    pass


Sequence.register(Registered)
for subject in (Derived(), array("b"), deque(), memoryview(b""), range(0)):
    assert kind_of(subject) == "sequence"
for subject in (MappingFirst(), MappingProxyType({}), vars(Derived()), vars(Derived)):
    assert kind_of(subject) == "mapping"
assert kind_of("") is kind_of(bytearray()) is kind_of(iter([])) is None


class Endless(Sequence):
    def __getitem__(self, index):
        return index

    def __len__(self):
        return 42


match Endless():
    case [first, *_, last]:
        pass
assert (first, last) == (0, 41)

try:
    compile("match x:\n case {1: _, 1.0: _}: pass", "", "exec")
except SyntaxError:
    pass
else:
    raise AssertionError
