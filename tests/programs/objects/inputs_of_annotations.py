#: check literal => proved
#: check literal_misses_one => bug KeyError
#: check sequence => bug IndexError
#: check mapping => bug KeyError
#: check iterator => bug StopIteration
#: check queue => bug IndexError
#: check tally => bug ZeroDivisionError
#: check groups => bug IndexError
#: check aliased => bug ZeroDivisionError
#: check generic => bug IndexError
#: check imported_for_checkers_only => proved
#: check from_a_doctest => bug IndexError
#: check from_a_default => bug ZeroDivisionError
#: check bare_list_of_text => bug IndexError
#: check guessed_by_use => proved
#: check callback => proved
#: check many => bug IndexError
"""Inputs from the annotations of `typing`, and from guesses."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, List, Literal, NewType, Optional, Sequence, TypeVar

if TYPE_CHECKING:
    from collections.abc import Iterable

T = TypeVar("T")
Cents = NewType("Cents", int)
Prices = List[Optional["Cents"]]


def literal(mode: Literal["r", "w", 3]) -> int:
    return {"r": 1, "w": 2, 3: 3}[mode]


def literal_misses_one(mode: Literal["r", "w"] | None) -> int:
    return {"r": 1, None: 2}[mode]


def sequence(items: Sequence[int]) -> int:
    return items[0]


def mapping(table: Mapping[str, int]) -> int:
    return table["a"]


def iterator(items: Iterator[int]) -> int:
    return next(items) + next(items)


def queue(items: deque[int]) -> int:
    return items.popleft()


def tally(votes: Counter[str]) -> int:
    return 1 // (votes["a"] - 2)


def groups(members: defaultdict[int, list[int]]) -> int:
    return members[0][0]


def aliased(prices: Prices, count: Annotated[int, "any"]) -> int:
    return prices[0] // count if prices and prices[0] else 0


def generic(items: list[T]) -> T:
    return items[-1]


def imported_for_checkers_only(items: "Iterable[int]") -> bool:
    return 0 in items


def from_a_doctest(words, at):
    """
    >>> from_a_doctest(["ab", "c"], 1)
    'C'
    """
    return words[at].upper()


def from_a_default(n=10):
    return 100 // n


def bare_list_of_text(words: list) -> str:
    """
    >>> bare_list_of_text(["ab"])
    'a'
    """
    return words[0][0] if words else ""


def guessed_by_use(words: list) -> int:
    return len(words[0]) if words else 0


def callback(action: Callable[[], int]) -> int:
    return action()


def many(*numbers: int) -> int:
    return numbers[1]
