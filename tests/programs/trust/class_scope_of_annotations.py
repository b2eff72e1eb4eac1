#: check Box.before => bug AssertionError
#: check Box.after => bug TypeError
#: check Box.successor => proved
#: check Box.forward => bug ZeroDivisionError
#: check field_before => bug AssertionError
#: check named_field_before => bug AssertionError
#: check inherited_constructor => bug AssertionError
#: check Rebound.between => unsupported
#: check Deleted.between => unsupported
"""An annotation sees only the names that its class has bound so far."""

from dataclasses import dataclass
from typing import NamedTuple

Key = int


class Box:
    def before(self, key: Key):
        assert key != 5

    @staticmethod
    def successor(key: Key):
        return key + 1

    def forward(self, count: "Count"):
        return 1 // count

    Key = str
    Count = int

    def after(self, key: Key):
        return key + 1


@dataclass
class Option:
    value: int
    int = str


def field_before(option: Option):
    assert option.value != 5


class Row(NamedTuple):
    key: Key
    Key = str


def named_field_before(row: Row):
    assert row.key != 5


class Keyed:
    def __init__(self, key: Key):
        self.key = key


class Heir(Keyed):
    Key = str


def inherited_constructor(heir: Heir):
    assert heir.key != 5


class Rebound:
    Key = bytes

    def between(self, key: Key):
        assert key != b""

    Key = str


class Deleted:
    Key = str

    def between(self, key: Key):
        assert key != ""

    del Key
