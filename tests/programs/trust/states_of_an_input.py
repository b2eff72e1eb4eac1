#: check Base.share => bug ZeroDivisionError
#: check Base.__init__ => bug ZeroDivisionError
#: check Base.doubled => proved
#: tests Base.doubled => 2 * ~> 3 *
#: check set_through_a_closure => bug ZeroDivisionError
#: check set_on_a_peer => unknown
#: check set_by_name => bug ZeroDivisionError
#: check set_after_construction => unknown
#: check set_on_another_class => proved
#: check set_on_a_named_tuple => bug ZeroDivisionError
#: check stale_cache => unknown
#: check optional_by_another_name => bug KeyError
#: check optional_despite_its_text => bug KeyError
#: check optional_by_a_call => bug KeyError
#: check declared_twice => proved
#: check kept_by_a_descriptor => bug ZeroDivisionError
#: check empty_tuple => proved
#: check bare_tuple => bug AssertionError
#: check Gauge.per => bug ZeroDivisionError
"""Values that an annotation admits, and that its shape could leave out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, NotRequired, Tuple, TypedDict
from typing import NotRequired as Maybe


class Base:
    size = 1

    def __init__(self):
        self.part = 1 // self.size

    @classmethod
    def share(cls):
        return 1 // cls.size

    @classmethod
    def doubled(cls):
        return 2 * cls.size


class Empty(Base):
    size = 0


@dataclass
class Enclosed:
    n: int
    scale = 1

    def reset(self):
        self.scale = 0
        return lambda: self.n


@dataclass
class Peer:
    scale = 1

    def reset(self, other):
        other.scale = 0


@dataclass
class Dynamic:
    scale = 1

    def reset(self):
        setattr(self, "scale", 0)


@dataclass
class Settled:
    n: int
    scale = 1

    def __post_init__(self):
        if self.n == 0:
            self.scale = 0


@dataclass
class Driver:
    n: int

    def reset(self, base):
        base.part = 0


class Pair(NamedTuple):
    n: int


class ScaledPair(Pair):
    scale = 1

    def reset(self):
        self.scale = 0


@dataclass
class Cached:
    n: int

    @cached_property
    def double(self):
        return 2 * self.n


def set_through_a_closure(value: Enclosed):
    return 1 // value.scale


def set_on_a_peer(value: Peer):
    return 1 // value.scale


def set_by_name(value: Dynamic):
    return 1 // value.scale


def set_after_construction(value: Settled):
    return value.n == 0 or 1 // value.scale


def set_on_another_class(value: Driver):
    return value.n


def set_on_a_named_tuple(value: ScaledPair):
    return 1 // value.scale


def stale_cache(value: Cached):
    assert value.double == 2 * value.n


class Renamed(TypedDict):
    key: Maybe[int]


class Misleading(TypedDict, total=False):
    key: Literal["Required["]


Called = TypedDict("Called", {"key": NotRequired[int]})


class Once(TypedDict):
    key: int


class Twice(Once):
    key: int


def optional_by_another_name(record: Renamed):
    return record["key"]


def optional_despite_its_text(record: Misleading):
    return record["key"]


def optional_by_a_call(record: Called):
    return record["key"]


def declared_twice(record: Twice):
    assert len(record) == 1


class Stored:
    def __get__(self, instance, owner):
        return getattr(instance, "stored", 1)

    def __set__(self, instance, value):
        instance.stored = value


@dataclass
class Described:
    n: int = Stored()


def kept_by_a_descriptor(value: Described):
    return 1 // value.n


def empty_tuple(items: tuple[()], others: Tuple[()]):
    assert not items and not others


def bare_tuple(items: Tuple):
    assert not items


Unit = Literal[1]


@dataclass
class Gauge:
    Unit = Literal[0]

    def per(self, unit: Unit):
        return 1 // unit
