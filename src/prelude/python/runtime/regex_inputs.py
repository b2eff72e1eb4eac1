"""`re.Pattern` and `re.Match` as inputs. The project's own patterns show what its code expects."""

from __future__ import annotations

from runtime.recipes import Constant, Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_PATTERNS = 8
_USUAL_PATTERNS = ("a+", "")
_ANY_TEXT = "(?s).*"
_CAVEAT = "only a few patterns are tried"


def _of_kind(patterns: list[Any], kind: type) -> list[Any]:
    return [pattern for pattern in patterns if type(pattern.pattern) is kind]


def _spelled(source: str, kind: type) -> Any:
    return source.encode() if kind is bytes else source


def _compile(source: Any, flags: int) -> Any:
    import re

    return re.compile(source, flags)


def _search(source: Any, flags: int, text: Any) -> Any:
    from re import _compiler  # type: ignore[attr-defined]

    pattern = _compiler.compile(source, flags)
    pattern._is_guess = True
    found = pattern.search(text)
    if found is None:
        raise ValueError("no match")
    return found


def _recipe(make: Any, source: Any, flags: int, *others: Any) -> Recipe:
    """A flag that goes without saying is left out of the witness."""
    plain_flags = flags & ~32
    notation = "{re:compile}({0}, {1})" if plain_flags else "{re:compile}({0})"
    recipe = Recipe(make, Constant(source), Constant(plain_flags), *others)
    return recipe.written(notation + ".search({2})" * len(others)).partial(_CAVEAT)


def pattern_recipes(known: list[Any], given_kind: Any = str) -> list[Recipe]:
    kind = bytes if given_kind is bytes else str
    sources = [(_spelled(source, kind), 0) for source in _USUAL_PATTERNS]
    sources += [(each.pattern, each.flags) for each in _of_kind(known, kind)[:_MOST_PATTERNS]]
    return [_recipe(_compile, source, flags).called("Pattern") for source, flags in sources]


def match_recipes(known: list[Any], given_kind: Any = str) -> list[Recipe]:
    kind = bytes if given_kind is bytes else str
    patterns = _of_kind(known, kind)
    # Among several, only the names of groups can tell which one a function is meant for.
    if len(patterns) > 1:
        patterns = [pattern for pattern in patterns if pattern.groupindex]
    sources = [(each.pattern, each.flags) for each in patterns[:_MOST_PATTERNS]]
    return [
        _recipe(_search, source, flags, kind).called("Match")
        for source, flags in sources or [(_spelled(_ANY_TEXT, kind), 0)]
    ]
