"""What stands, in a proof, for an operation on an input of any size.

Each function covers all that the operation can do, and tells the few facts that callers need.
The arguments have been checked.
"""

from __future__ import annotations

from _native import (
    arbitrary_items,
    arbitrary_texts,
    assume,
    define,
    holds_only_text,
    next_word,
    open_int,
    open_text,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, AnyStr


def words_of(text: AnyStr) -> list[AnyStr]:
    """`text.split()`"""
    found = arbitrary_texts(text, 1)
    define(len(found) <= len(text))
    define((len(found) > 0) == (next_word(text, 0)[0] < len(text)))
    return found


def pieces_of(text: AnyStr, separator: AnyStr) -> list[AnyStr]:
    """`text.split(separator)`"""
    found = arbitrary_texts(text, 0)
    define((len(found) >= 1) & (len(found) <= len(text) + 1))
    define((len(found) > 1) == (separator in text))
    return found


def lines_of(text: AnyStr, keeps_ends: bool) -> list[AnyStr]:
    """`text.splitlines(keeps_ends)`"""
    found = arbitrary_texts(text, 1 if keeps_ends else 0)
    define((len(found) <= len(text)) & ((len(found) > 0) | (len(text) == 0)))
    return found


def with_replacements(text: AnyStr, old: AnyStr, new: AnyStr) -> AnyStr:
    """`text.replace(old, new, count)`"""
    result = open_text(text, "the text after a replacement")
    define((len(new) < len(old)) | (len(result) >= len(text)))
    define((len(new) > len(old)) | (len(result) <= len(text)))
    return result


def join_of(separator: AnyStr, items: list[Any]) -> AnyStr:
    """`separator.join(items)`"""
    if not holds_only_text(items, separator):
        for item in items:
            separator.join((item,))  # which raises for one of another type
    if not items:
        return separator[:0]
    result = open_text(separator, "a long join")
    define(len(result) >= len(separator.join((items[0],))))
    return result


def _any_index(items: list[Any]) -> int:
    index = open_int("sorting")
    assume((index >= 0) & (index < len(items)))
    return index


def shuffle_by_comparing(items: list[Any], keys: list[Any]) -> None:
    """Compares any keys any number of times, and leaves the items in any order."""
    shuffled = arbitrary_items(items)
    if shuffled is None:
        unsupported("sorting any number of such objects is not modelled")
    keys = keys.copy()
    items[:] = shuffled
    for _ in range(open_int("sorting")):
        left, right = _any_index(keys), _any_index(keys)
        assume(left != right)
        bool(keys[left] < keys[right])
