#: check Account.withdraw => proved
#: check Account.overdraw => bug invariant
#: check Account.opened => proved
#: check Account.fee => bug ZeroDivisionError
#: check Account.is_empty => proved
#: check first_balance => proved
#: check richer_than_zero => bug AssertionError
#: check by_name => proved
#: check Span.__init__ => bug invariant
#: check Ratio.value => proved
#: check Ratio.inverse => bug ZeroDivisionError
#: check Gauge.reading => unknown
#: check Bag.size => proved
#: check sum_of_ratios => bug AssertionError
#: check share => proved
#: check batch_share => bug ZeroDivisionError
#: check batch_after_a_change => proved
#: check corner => bug AssertionError
#: check label => bug KeyError
#: check area => bug AssertionError
#: check third => bug AssertionError
#: check length => bug postcondition
#: check root_label => proved
#: check unbox => bug IndexError
#: check rank => bug AssertionError
#: check Account.__ratio => proved
#: check seats => proved
"""Inputs that are objects: records, objects that a constructor builds, and class invariants."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Generic, NamedTuple, NotRequired, TypedDict, TypeVar

T = TypeVar("T")


@dataclass
class Account:
    """
    inv: self.balance >= 0
    """

    balance: int

    def withdraw(self, amount: int) -> None:
        self.balance -= min(amount, self.balance)

    def overdraw(self, amount: int) -> None:
        self.balance -= amount

    def __ratio(self) -> int:
        """
        pre: self.balance >= 0
        """
        return 1 // (self.balance + 1)

    @classmethod
    def opened(cls) -> Account:
        return cls(0)

    @staticmethod
    def fee(days: int) -> int:
        return 30 // days

    @property
    def is_empty(self) -> bool:
        return 1 // (self.balance + 1) == 1


def first_balance(accounts: list[Account]) -> None:
    assert not accounts or accounts[0].balance >= 0


def richer_than_zero(accounts: list[Account]) -> None:
    assert len(accounts) < 2 or accounts[1].balance > 0


def by_name(account: Account | None) -> None:
    assert account is None or account.balance >= 0


class Span:
    """
    inv: self.low <= self.high
    """

    def __init__(self, low: int, width: int) -> None:
        self.low = low
        self.high = low + width


class Ratio:
    def __init__(self, top: int, bottom: int = 1) -> None:
        if bottom == 0:
            raise ValueError("no bottom")
        self.top = top
        self.bottom = bottom

    def value(self) -> int:
        return self.top // self.bottom

    def inverse(self) -> int:
        return self.bottom // self.top


class Gauge:
    def __init__(self) -> None:
        self.level = 1

    def reading(self) -> int:
        return 1 // self.level


def drain(gauge: Gauge) -> None:
    gauge.level = 0


class Bag:
    def __init__(self) -> None:
        self.items: list[int] = []

    def size(self) -> None:
        assert not self.items


def sum_of_ratios(ratios: list[Ratio]) -> None:
    assert len(ratios) < 2 or ratios[0].value() + ratios[1].value() != 7


@dataclass(frozen=True)
class Party:
    size: int

    def __post_init__(self) -> None:
        if self.size < 1:
            raise ValueError("empty")


def share(party: Party) -> int:
    return 100 // party.size


@dataclass
class Batch:
    size: int

    def __post_init__(self) -> None:
        if self.size < 1:
            raise ValueError("empty")


def batch_share(batch: Batch) -> int:
    return 100 // (batch.size - 40)


def batch_after_a_change(batch: Batch) -> int:
    return 100 // batch.size


class Point(NamedTuple):
    x: int
    y: int


def corner(point: Point) -> None:
    x, _ = point
    assert (x, point.y) != (3, 4)


class Movie(TypedDict):
    year: int
    title: NotRequired[str]


def label(movie: Movie) -> str:
    return movie["title"] if movie["year"] > 0 else ""


class Figure(ABC):
    @abstractmethod
    def area(self) -> int: ...


@dataclass
class Square(Figure):
    side: int

    def area(self) -> int:
        return self.side * self.side


@dataclass
class Strip(Figure):
    length: int

    def area(self) -> int:
        return self.length


def area(figure: Figure) -> None:
    assert figure.area() >= 0


@dataclass
class Link:
    item: int
    rest: Link | None = None


def third(link: Link) -> None:
    assert not (link.rest and link.rest.rest and link.rest.rest.item == 9)


def length(link: Link | None) -> int:
    """
    post: _ < 50
    """
    count = 0
    while link:
        count, link = count + 1, link.rest
    return count


@dataclass
class Tree:
    label: int
    children: list[Tree] = field(default_factory=list)


def root_label(tree: Tree) -> int:
    return tree.label + len(tree.children)


@dataclass
class Box(Generic[T]):
    item: T


def unbox(box: Box[str]) -> str:
    return box.item[0]


class Level(IntEnum):
    LOW = 1
    HIGH = 2


def rank(levels: list[Level]) -> None:
    assert len(levels) < 2 or levels[0] <= levels[1]


@dataclass(frozen=True)
class Room:
    name: str


SEATS = {Room("hall"): 80}


def seats(room: Room) -> int:
    return SEATS[room] if room.name == "hall" else 0
