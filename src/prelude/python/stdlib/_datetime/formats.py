"""`strptime` backwards: a symbolic text is refused, or holds any moment that its format can."""

from __future__ import annotations

from _native import days_in_month, define, has_one_source, is_constant_text, open_text, suggest_text
from runtime.octets import open_below

from .printing import digits

# For each directive: its place among the arguments of `datetime`, its range, and its width.
_DIRECTIVES = {
    "Y": (0, 1, 9999, 4),
    "m": (1, 1, 12, 2),
    "d": (2, 1, 31, 2),
    "H": (3, 0, 23, 2),
    "M": (4, 0, 59, 2),
    "S": (5, 0, 59, 2),
    "f": (6, 0, 999_999, 6),
}
_WHAT = "the moment in a symbolic text"


def _is_numeric(directives: list[str]) -> bool:
    """Whether each is known and stands once, and a day has its year."""
    is_known = all([each in _DIRECTIVES and directives.count(each) == 1 for each in directives])
    return is_known and ("Y" in directives or "d" not in directives)


def fields_in_any_text(text: str, format: str) -> list[int] | None:
    """None if the real `_strptime` has to read it."""
    if not has_one_source(text) or not is_constant_text(format):
        return None
    written, *pieces = format.split("%")
    if not _is_numeric([piece[:1] for piece in pieces]):
        return None
    if (len(text) < len(pieces)) | (open_below(2, _WHAT) == 1):
        raise ValueError(open_text("", _WHAT))
    fields = [1900, 1, 1, 0, 0, 0, 0]
    for piece in pieces:
        place, low, high, width = _DIRECTIVES[piece[0]]
        fields[place] = low + open_below(high - low + 1, _WHAT)
        written += digits(fields[place], width) + piece[1:]
    define(fields[2] <= days_in_month(fields[0], fields[1]))
    suggest_text(text, written)
    return fields
