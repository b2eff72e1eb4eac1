"""The codecs of one byte a character, which a table describes."""

from __future__ import annotations

from runtime.buffers import to_bytes
from runtime.codecs.common import latin_1_decode, latin_1_encode
from runtime.codecs.errors import consult, handler_name
from runtime.octets import from_codes, to_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UNDEFINED = "\ufffe"
_REASON = "character maps to <undefined>"


class EncodingMap:
    """A search in the decoding table is one formula, where a dict would fork at each entry."""

    __module__ = "builtins"
    __slots__ = ("_table",)

    def __init__(self, table: str) -> None:
        self._table = table


def charmap_build(table: str, /) -> EncodingMap:
    if not to_str(table):
        raise TypeError("bad argument type for built-in operation")
    return EncodingMap(table[:256])


def _entry(mapping: Any, key: int) -> Any:
    try:
        return mapping[key]
    except LookupError:
        return None


def _bytes_for(letter: str, mapping: Any) -> bytes | None:
    if type(mapping) is EncodingMap:
        byte = mapping._table.rfind(letter)
        return None if (byte < 0) | (letter == _UNDEFINED) else from_codes([byte])
    entry = _entry(mapping, ord(letter))
    if entry is None or isinstance(entry, bytes):
        return entry
    if not isinstance(entry, int):
        raise TypeError("character mapping must return integer, bytes or None")
    if not 0 <= entry <= 255:
        raise TypeError("character mapping must be in range(256)")
    return from_codes([entry])


def _letters_for(byte: int, mapping: Any) -> str:
    entry = _entry(mapping, byte)
    if entry is None or isinstance(entry, str):
        return _UNDEFINED if entry is None else entry
    if not isinstance(entry, int):
        raise TypeError("character mapping must return integer, None or str")
    if not 0 <= entry <= 0x10FFFF:
        raise TypeError("character mapping must be in range(0x110000)")
    return chr(entry)


def charmap_encode(text: str, errors: Any = None, mapping: Any = None, /) -> tuple[bytes, int]:
    if mapping is None:
        return latin_1_encode(text, errors)
    text, errors = to_str(text), handler_name(errors)
    pieces: list[Any] = []
    at = 0
    while at < len(text):
        piece = _bytes_for(text[at], mapping)
        end = at + 1
        if piece is not None:
            pieces.append(piece)
            at = end
            continue
        while end < len(text) and _bytes_for(text[end], mapping) is None:
            end += 1
        error = UnicodeEncodeError("charmap", text, at, end, _REASON)
        stand_in, at = consult(errors, error)
        is_text = isinstance(stand_in, str)
        parts = [_bytes_for(letter, mapping) for letter in stand_in] if is_text else [stand_in]
        if None in parts:
            raise error
        pieces += parts
    return b"".join(pieces), len(text)


def charmap_decode(data: Any, errors: Any = None, mapping: Any = None, /) -> tuple[str, int]:
    if mapping is None:
        return latin_1_decode(data, errors)
    data, errors = to_bytes(data), handler_name(errors)
    pieces = []
    at = 0
    while at < len(data):
        piece, end = _letters_for(data[at], mapping), at + 1
        if piece == _UNDEFINED:
            piece, end = consult(errors, UnicodeDecodeError("charmap", data, at, end, _REASON))
        pieces.append(piece)
        at = end
    return "".join(pieces), len(data)
