"""Takes the subject of a `match` apart: one part for each sub-pattern, or None for a mismatch."""

from __future__ import annotations

from _native import apparent_class, get_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A single positional sub-pattern of these classes matches the subject itself.
_MATCH_THEMSELVES = (bool, bytes, dict, float, frozenset, int, list, set, str, tuple)
_MISSING = object()
# An abstract class gives its flag to the classes that derive from it or are registered with it.
FLAG = "__everypath_pattern_flag__"
SEQUENCE, MAPPING = 1 << 5, 1 << 6


def flag_of(cls: type) -> int:
    """Which of the two kinds of pattern its instances match, if any."""
    for ancestor in cls.__mro__:
        if ancestor is list or ancestor is tuple or ancestor is range:
            return SEQUENCE
        if ancestor is dict:
            return MAPPING
        if flag := get_own(ancestor, FLAG):
            return flag  # type: ignore[no-any-return]
    return 0


def has_length(subject: Any, before: int, after: int | None) -> bool:
    """`before` and `after` count the sub-patterns around the star; with none, `after` is None."""
    if flag_of(apparent_class(subject)) != SEQUENCE:
        return False
    if after is None:
        return len(subject) == before
    return before + after == 0 or len(subject) >= before + after


def item_at(subject: Any, index: int) -> Any:
    return subject[index if index >= 0 else len(subject) + index]


def sequence_items(subject: Any, before: int, after: int | None) -> list[Any] | None:
    if not has_length(subject, before, after):
        return None
    if after is None:
        items = list(subject if type(subject) in (list, tuple) else iter(subject))
        if len(items) != before:
            raise ValueError(f"expected {before} values to unpack, got {len(items)}")
        return items
    from runtime.spread import unpack

    return unpack(subject, before, after)


def is_mapping(subject: Any, least_size: int) -> bool:
    if flag_of(apparent_class(subject)) != MAPPING:
        return False
    return least_size == 0 or len(subject) >= least_size


def mapping_values(subject: Any, keys: tuple[Any, ...]) -> list[Any] | None:
    values: list[Any] = []
    for key in keys:
        if key in keys[: len(values)]:
            raise ValueError(f"mapping pattern checks duplicate key ({key!r})")
        value = subject.get(key, _MISSING)
        if value is _MISSING:
            return None
        values.append(value)
    return values


def mapping_rest(subject: Any, keys: tuple[Any, ...]) -> dict[Any, Any]:
    rest = dict(subject)
    for key in keys:
        del rest[key]
    return rest


def _check_positional(cls: type, allowed: int, given: int) -> None:
    if given > allowed:
        accepted = f"{allowed} positional sub-pattern{'' if allowed == 1 else 's'}"
        raise TypeError(f"{cls.__name__}() accepts {accepted} ({given} given)")


def class_attributes(
    subject: Any, cls: Any, positional: int, keywords: tuple[str, ...]
) -> list[Any] | None:
    if not isinstance(cls, type):
        raise TypeError("called match pattern must be a type")
    if not isinstance(subject, cls):
        return None
    values = []
    names = keywords
    if positional:
        if issubclass(cls, (_MATCH_THEMSELVES, bytearray)) and not hasattr(cls, "__match_args__"):
            _check_positional(cls, 1, positional)
            values.append(subject)
        else:
            declared = getattr(cls, "__match_args__", ())
            if type(declared) is not tuple:
                kind = type(declared).__name__
                raise TypeError(f"{cls.__name__}.__match_args__ must be a tuple (got {kind})")
            _check_positional(cls, len(declared), positional)
            names = declared[:positional] + keywords
    for at in range(len(names)):
        if names[at] in names[:at]:
            raise TypeError(
                f"{cls.__name__}() got multiple sub-patterns for attribute {names[at]!r}"
            )
        value = getattr(subject, names[at], _MISSING)
        if value is _MISSING:
            return None
        values.append(value)
    return values
