"""Attributes under symbolic names, and members of enums that no line declares."""

#: check dispatch => bug AttributeError
#: check guarded_dispatch => bug ZeroDivisionError
#: check known_names => proved
#: check label => bug KeyError
#: check both_rights => bug AssertionError
#: check few_rights => proved
#: check Span.width => proved
#: check tally => proved

import enum
import types
from dataclasses import dataclass


class Commands(types.ModuleType):
    def do_add(self, number):
        return number + 1

    def do_invert(self, number):
        return 1 // number


def dispatch(name: str):
    return getattr(Commands("commands"), "do_" + name)(1)


def guarded_dispatch(name: str, number: int):
    return getattr(Commands("commands"), "do_" + name, abs)(number)


def known_names(name: str):
    assert hasattr(Commands, "do_" + name) == (name in ("add", "invert"))


class Status(enum.IntEnum):
    DONE = 1

    @classmethod
    def _missing_(cls, value):
        if not isinstance(value, int):
            return None
        made = int.__new__(cls, value)
        made.__dict__ = {"_name_": "OTHER", "_value_": value}
        return made


def label(status: Status):
    return {"DONE": "done"}[status.name]


class Right(enum.Flag):
    READ = 1
    WRITE = 2


def both_rights(right: Right):
    assert not (Right.READ in right and Right.WRITE in right)


def few_rights(right: Right):
    assert right.value <= 3


@dataclass(frozen=True, slots=True)
class Span:
    """inv: self.start <= self.end"""

    start: int
    end: int

    def width(self) -> int:
        assert self.end - self.start >= 0
        return self.end - self.start


class Side(enum.Enum):
    LEFT = "l"
    RIGHT = "r"


def tally(counts: dict[Side, int], side: Side):
    counts[side] = counts.get(side, 0) + 1
    assert side in counts
