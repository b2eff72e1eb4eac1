"""UTF-16 and UTF-32. A byte order is -1 for little-endian, 1 for big-endian, and 0 for a mark."""

from __future__ import annotations

from runtime.buffers import to_bytes
from runtime.codecs.errors import consult, handler_name, is_surrogate
from runtime.octets import to_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MARK = 0xFEFF


def _pack(code: int, width: int, order: int) -> bytes:
    if width == 2 and code > 0xFFFF:
        high, low = divmod(code - 0x10000, 0x400)
        return _pack(0xD800 + high, 2, order) + _pack(0xDC00 + low, 2, order)
    return code.to_bytes(width, "big" if order > 0 else "little")


def _encode(text: str, errors: str | None, width: int, order: int) -> tuple[bytes, int]:
    text, errors = to_str(text), handler_name(errors)
    name = f"utf-{8 * width}" + ("" if order == 0 else "-be" if order > 0 else "-le")
    pieces = [_pack(_MARK, width, order)] if order == 0 else []
    at = 0
    while at < len(text):
        if not is_surrogate(ord(text[at])):
            pieces.append(_pack(ord(text[at]), width, order))
            at += 1
            continue
        error = UnicodeEncodeError(name, text, at, at + 1, "surrogates not allowed")
        piece, at = consult(errors, error)
        if isinstance(piece, str) and piece.isascii():
            pieces += [_pack(ord(letter), width, order) for letter in piece]
        elif isinstance(piece, bytes) and len(piece) % width == 0:
            pieces.append(piece)
        else:
            raise error
    return b"".join(pieces), len(text)


def _read(data: bytes, start: int, width: int, order: Any) -> tuple[int, int, str]:
    """The code point at `start`, where it ends, and what is wrong with it, if anything is."""
    end = start + width
    if end > len(data):
        return 0, len(data), "truncated data"
    code = int.from_bytes(data[start:end], order)
    if not is_surrogate(code):
        return code, end, "code point not in range(0x110000)" if code > 0x10FFFF else ""
    if width == 4:
        return 0, end, "code point in surrogate code point range(0xd800, 0xe000)"
    if code >= 0xDC00:
        return 0, end, "illegal encoding"
    if end + 2 > len(data):
        return 0, len(data), "unexpected end of data"
    low = int.from_bytes(data[end : end + 2], order)
    if (low < 0xDC00) | (low > 0xDFFF):
        return 0, end, "illegal UTF-16 surrogate"
    return 0x10000 + (code - 0xD800) * 0x400 + low - 0xDC00, end + 2, ""


def _decode(
    data: Any, errors: str | None, width: int, order: int, is_final: bool
) -> tuple[str, int, int]:
    data, errors = to_bytes(data), handler_name(errors)
    start = 0
    for marked in (-1, 1):
        if order == 0 and data.startswith(_pack(_MARK, width, marked)):
            order, start = marked, width
    name = f"utf-{8 * width}-{'be' if order > 0 else 'le'}"
    pieces = []
    while start < len(data):
        code, end, fault = _read(data, start, width, "big" if order > 0 else "little")
        if not fault:
            pieces.append(chr(code))
        elif not is_final and fault.endswith("data"):
            break
        else:
            piece, end = consult(errors, UnicodeDecodeError(name, data, start, end, fault))
            pieces.append(piece)
        start = end
    return "".join(pieces), start, order


def utf_16_encode(text: str, errors: str | None = None, order: int = 0, /) -> tuple[bytes, int]:
    return _encode(text, errors, 2, order)


def utf_16_le_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(text, errors, 2, -1)


def utf_16_be_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(text, errors, 2, 1)


def utf_16_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 2, 0, final)[:2]


def utf_16_le_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 2, -1, final)[:2]


def utf_16_be_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 2, 1, final)[:2]


def utf_16_ex_decode(
    data: Any, errors: Any = None, order: int = 0, final: bool = False, /
) -> tuple[str, int, int]:
    return _decode(data, errors, 2, order, final)


def utf_32_encode(text: str, errors: str | None = None, order: int = 0, /) -> tuple[bytes, int]:
    return _encode(text, errors, 4, order)


def utf_32_le_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(text, errors, 4, -1)


def utf_32_be_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(text, errors, 4, 1)


def utf_32_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 4, 0, final)[:2]


def utf_32_le_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 4, -1, final)[:2]


def utf_32_be_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(data, errors, 4, 1, final)[:2]


def utf_32_ex_decode(
    data: Any, errors: Any = None, order: int = 0, final: bool = False, /
) -> tuple[str, int, int]:
    return _decode(data, errors, 4, order, final)
