"""Arguments that CPython takes as text, and results that are left open."""

from __future__ import annotations

from _native import as_bytes, as_str, define, open_int, open_text
from runtime.sequences import to_c_int
from runtime.versions import FLAGS_TAKE_ANY_OBJECT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_str(value: Any) -> str:
    if not isinstance(value, str):
        raise TypeError(f"argument must be str, not {type(value).__name__}")
    return as_str(value)


def to_encodable(value: Any) -> str:
    """C gets it in UTF-8, which has no surrogates."""
    text = to_str(value)
    if not text.isascii():
        text.encode()
    return text


def to_c_string(value: Any) -> str:
    text = to_encodable(value)
    if "\0" in text:
        raise ValueError("embedded null character")
    return text


def up_to_nul(value: Any) -> str:
    """The same where CPython does not look for a NUL."""
    return to_encodable(value).partition("\0")[0]


def from_codes(codes: list[int]) -> bytes:
    """Each is known to be a byte."""
    return as_bytes("".join([chr(code) for code in codes]))


def open_below(limit: int, what: str) -> int:
    """Any natural number under the limit. It over-approximates."""
    number = open_int(what)
    define((number >= 0) & (number < limit))
    return number


def open_bytes(size: int, what: str) -> bytes:
    """Any bytes of that size. It over-approximates."""
    data = open_text(b"", what)
    define(len(data) == size)
    return data[:size]


def to_c_flag(value: Any) -> bool:
    return bool(value if FLAGS_TAKE_ANY_OBJECT else to_c_int(value))
