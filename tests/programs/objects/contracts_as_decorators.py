#: check push => proved
#: check push_twice => bug postcondition
#: check Meter.add => unknown
#: check Meter.take => bug invariant
#: check Meter.__init__ => bug invariant
#: check parse => proved
#: check parse_strictly => bug RaisesContractError
#: check calls_parse_strictly => bug RaisesContractError
#: check by_record => proved
#: check evens => bug postcondition
#: check catches_a_violation => unsupported
"""Snapshots, invariants and lists of exceptions, as icontract and deal write them."""

import deal
import icontract


@icontract.snapshot(lambda items: len(items), name="size")
@icontract.ensure(lambda OLD, items: len(items) == OLD.size + 1)
def push(items: list[int], item: int = 0) -> None:
    items.append(item)


@icontract.snapshot(lambda items: items[:])
@icontract.ensure(lambda OLD, items: len(items) == len(OLD.items) + 1)
def push_twice(items: list[int]) -> None:
    push(items)
    push(items, item=1)


@icontract.invariant(lambda self: self.level >= 0)
class Meter:
    def __init__(self, level: int) -> None:
        self.level = level

    @icontract.require(lambda amount: amount >= 0)
    def add(self, amount: int) -> None:
        self.level += amount

    def take(self, amount: int) -> None:
        self.level -= amount


@deal.raises(ValueError, ZeroDivisionError)
def parse(n: int) -> int:
    if n < 0:
        raise ValueError(n)
    return 1 // n


@deal.raises(KeyError)
def parse_strictly(n: int) -> int:
    if n < 0:
        raise ValueError(n)
    return n


def calls_parse_strictly(n: int) -> int:
    return parse_strictly(n)


@deal.pre(lambda _: _.b != 0)
@deal.ensure(lambda _: _.result * _.b + _.a % _.b == _.a)
def by_record(a: int, b: int = 2) -> int:
    return a // b


@deal.post(lambda item: item % 2 == 0)
def evens(n: int):
    yield 0
    yield n


def catches_a_violation(n: int) -> int:
    try:
        return by_record(1, n)
    except deal.PreContractError:
        return 0
