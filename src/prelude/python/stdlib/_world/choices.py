"""The facts of the outside world, and its refusals."""

from __future__ import annotations

from _native import (
    assume,
    choose,
    concrete,
    importer,
    recall,
    remember,
    rest_on,
    scrub,
    unsupported,
)
from runtime.settings import is_computing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

HIGHEST_LETTER = 0x10FFFF


def fact(annotation: Any, usual: Any, what: str) -> Any:
    """Any value of the annotation. `what` names it, as in "the clock"."""
    importing = importer()
    if what != "the environment" and is_computing():
        importing = "project"
    if importing is None:
        chosen = choose(annotation, usual)
        if (longest := recall("search.longest")) is not None and hasattr(usual, "__len__"):
            assume(len(chosen) <= longest)
        return chosen
    if importing == "project":
        unsupported(f"an import reads {what}, which is unknown")
    return usual


def option(count: int, what: str, usual: int = 0) -> int:
    """One of `range(count)`."""
    chosen: int = fact(int, usual, what)
    assume((chosen >= 0) & (chosen < count))
    return chosen


def one_of(options: tuple[Any, ...], what: str) -> Any:
    """Each on a path of its own. The first is the usual one."""
    return options[concrete(option(len(options), what))]


def text(what: str, excluded: str = "", highest: int = HIGHEST_LETTER, usual: str = "") -> str:
    """Any text without surrogates, letters above `highest`, and those that are `excluded`."""
    rest_on("text from outside is valid in its encoding")
    return scrub(fact(str, usual, what), highest, excluded)


def stand_in(assumption: str) -> None:
    """The path has read a fact about the machine for which one value stands, as for its name."""
    rest_on(assumption)
    remember("world.has_stand_in", True)


def refusal(error: BaseException) -> BaseException:
    """Marks an exception as the outside world's doing: it is no failure where it escapes."""
    rest_on("the outside world's refusals, such as OSError, may escape")
    error.__everypath_is_refusal__ = True  # type: ignore[attr-defined]
    return error
