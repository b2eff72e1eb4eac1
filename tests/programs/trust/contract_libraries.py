#: check clamp => proved
#: check clamp_by_deal => proved
#: check clamp_all => proved
#: check all_clamped => proved
#: check uses_a_stricter_function => proved
#: check first => bug RaisesContractError
#: check first_or_anything => bug RaisesContractError
#: check allows_everything => bug RaisesContractError
#: check first_exactly => proved
#: check replaces_the_error => unsupported
#: check short_post => unsupported
#: check hidden_by_a_method => unsupported
#: check by_subscript => proved
#: check takes_a_result => bug TypeError
#: check passes_a_rest => bug precondition
#: check never_starts => proved
#: check loses_a_decorator => bug AssertionError
#: check drains_an_inherited_way => bug invariant
#: check drains_a_new_way => bug invariant
#: check asks_itself => bug
"""Where deal and icontract do not do what their decorators seem to say."""

import functools

import deal
import icontract


@icontract.ensure(lambda result: clamp(result) == result)
def clamp(x: int) -> int:
    return max(0, x)


@deal.post(lambda result: clamp_by_deal(result) == result)
def clamp_by_deal(x: int) -> int:
    return max(0, x)


@deal.post(lambda result: all(clamp_all(k) == k for k in range(result)))
def clamp_all(x: int) -> int:
    return max(0, x)


def all_clamped(items: list[int]) -> None:
    assert all(clamp(item) >= 0 for item in items)


@deal.pre(lambda x: x > 0)
def positive(x: int) -> int:
    return x


@deal.post(lambda result: positive(result) == result)
def uses_a_stricter_function(x: int) -> int:
    return x


@deal.raises(LookupError)
def first(items: list[int]) -> int:
    return items[0]


@deal.raises(Exception)
def first_or_anything(items: list[int]) -> int:
    return items[0]


def allows_everything(items: list[int]) -> int:
    """
    raises: Exception
    """
    return first(items)


@deal.raises(IndexError)
def first_exactly(items: list[int]) -> int:
    return items[0]


@deal.raises(KeyError, exception=KeyError)
def replaces_the_error(items: list[int]) -> int:
    return items[0]


@deal.post(lambda _: _ >= 0)
def short_post(x: int) -> int:
    return abs(x)


@deal.pre(lambda _: len(_.items) > 0)
def hidden_by_a_method(items: list[int]) -> int:
    return items[0]


@deal.pre(lambda _: len(_["items"]) > 0)
def by_subscript(items: list[int]) -> int:
    return items[0]


@icontract.ensure(lambda x: x == x)
def takes_a_result(x: int, result: int) -> int:
    return x + result


@icontract.require(lambda rest: isinstance(rest, tuple))
def gathers(*rest: int) -> int:
    return len(rest)


def passes_a_rest(x: int) -> int:
    return gathers(x, x)


@deal.pre(lambda n: n > 0)
def count(n: int):
    yield n


def never_starts(n: int) -> None:
    count(n)


def doubled(function):
    @functools.wraps(function)
    def wrapper(x):
        return 2 * function(x)

    return wrapper


@icontract.require(lambda x: x > 0)
@doubled
@icontract.require(lambda x: x < 9)
def between(x: int) -> int:
    return x


def loses_a_decorator() -> None:
    assert between(1) == 2


class Store:
    def __init__(self) -> None:
        self.stock = [1]

    def drain(self) -> None:
        self.stock.clear()


@deal.inv(lambda self: len(self.stock) > 0)
class Shop(Store):
    pass


class Outlet(Shop):
    def sell(self) -> None:
        self.stock.pop()


def drains_an_inherited_way() -> None:
    Shop().drain()


def drains_a_new_way() -> None:
    Outlet().sell()


@deal.inv(lambda self: self.is_fine())
class Circular:
    def is_fine(self) -> bool:
        return True


def asks_itself() -> None:
    Circular().size = 1
