#: check Account.withdraw => bug invariant
#: check Gauge.lower => bug invariant
#: check Gauge.rise => proved
#: check Tally.read => unknown
#: check Options.read => unknown
#: check Square.is_fresh => bug AssertionError
#: check Door.read => proved
#: check keeps => unsupported
"""What a proof supposes of an object, the rest of its module must bear out."""

from dataclasses import dataclass


@dataclass
class Account:
    """
    inv: self.balance >= 0
    """

    balance: int

    def withdraw(this):  # noqa: N805
        this.balance -= 1


@dataclass
class Gauge:
    level: int

    def lower(self):
        self.level -= 1

    def rise(self):
        self.level += 1


@dataclass
class PositiveGauge(Gauge):
    """
    inv: self.level >= 0
    """


class Tally:
    def __init__(self):
        reset(self)

    def read(self):
        assert self.count == 0


def reset(tally):
    tally.count = 0


def bump(tally):
    tally.count += 1


class Options:
    def read(self):
        assert not hasattr(self, "count")


@dataclass
class Square:
    side: int
    known_area = None

    def area(self):
        self.known_area = self.side * self.side
        return self.known_area

    def is_fresh(self):
        assert self.known_area is None


@dataclass
class Door:
    is_open: bool

    @property
    def is_shut(self):
        return not self.is_open

    @is_shut.setter
    def is_shut(self, value):
        self.is_open = not value

    def shut(self):
        self.is_shut = True

    def read(self):
        assert self.is_open != self.is_shut


@dataclass
class Holder:
    is_open: bool

    def __deepcopy__(self, memo):
        if self.is_open:
            raise TypeError
        return Holder(False)


def keeps(holder: Holder):
    """
    post: not __old__.holder.is_open
    """
    assert not holder.is_open
