"""UTF-8, ASCII and Latin-1, which `str.encode` and `bytes.decode` reach without the registry."""

from __future__ import annotations

from _native import (
    as_bytes,
    as_str,
    constant_from_utf8,
    constant_to_utf8,
    define,
    is_short,
    open_text,
    select,
)
from runtime.buffers import to_bytes
from runtime.codecs.errors import consult, handler_name, is_surrogate, utf8_of
from runtime.octets import open_below, to_c_string, to_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_COMMON = {
    "utf_8": "utf-8",
    "utf8": "utf-8",
    "ascii": "ascii",
    "us_ascii": "ascii",
    "latin_1": "latin-1",
    "latin1": "latin-1",
    "iso_8859_1": "latin-1",
    "iso8859_1": "latin-1",
}
# These never fail on a long text, so its bytes can be left open.
_LENIENT = ("ignore", "replace", "backslashreplace")
_CUT_SHORT = "unexpected end of data"


def _can_encode(code: int, codec: str) -> bool:
    if codec == "utf-8":
        return not is_surrogate(code)
    return code < (128 if codec == "ascii" else 256)


def _encode_error(text: str, codec: str, start: int) -> UnicodeEncodeError:
    end = start + 1
    while end < len(text) and not _can_encode(ord(text[end]), codec):
        end += 1
    limit = 128 if codec == "ascii" else 256
    reason = "surrogates not allowed" if codec == "utf-8" else f"ordinal not in range({limit})"
    return UnicodeEncodeError(codec, text, start, end, reason)


def _encode_long(text: str, codec: str, errors: str) -> bytes | None:
    """For a text of any length that has wide letters. None if they must be read one by one."""
    if all(_can_encode(ord(letter), codec) for letter in text):
        encoded = open_text(b"", "the UTF-8 of a long text")
        define((len(text) < len(encoded)) & (len(encoded) <= 4 * len(text)))
        return encoded
    if errors in _LENIENT:
        encoded = open_text(b"", "the encoding of a long text")
        if codec == "ascii":
            define(encoded.isascii())
        return encoded
    if errors == "strict":
        start = open_below(len(text), "the place of a fault in a long text")
        end = start + 1 + open_below(len(text) - start, "the end of that fault")
        raise UnicodeEncodeError(codec, text, start, end, open_text("", "its reason"))
    return None


def _encode(text: str, codec: str, errors: str) -> bytes:
    encoded = constant_to_utf8(text) if codec == "utf-8" else None
    if encoded is not None:
        return encoded
    direct = 256 if codec == "latin-1" else 128
    if all(ord(letter) < direct for letter in text):
        return as_bytes(text)
    if not is_short(len(text)) and (encoded := _encode_long(text, codec, errors)) is not None:
        return encoded
    pieces = []
    at = 0
    while at < len(text):
        code = ord(text[at])
        if _can_encode(code, codec):
            pieces.append(utf8_of(code) if codec == "utf-8" else text[at])
            at += 1
            continue
        if errors == "surrogateescape" and 0xDC80 <= code <= 0xDCFF:
            pieces.append(chr(code - 0xDC00))
            at += 1
            continue
        error = _encode_error(text, codec, at)
        piece, at = consult(errors, error)
        if isinstance(piece, str) and not all([ord(letter) < direct for letter in piece]):
            raise error
        pieces.append(as_str(piece))
    return as_bytes("".join(pieces))


def _read_utf8(data: bytes, start: int) -> tuple[int, int, str]:
    """The code point at `start`, where it ends, and what is wrong with it, if anything is."""
    lead = data[start]
    if (lead < 0xC2) | (lead > 0xF4):
        return 0, start + 1, "invalid start byte"
    more, code = (
        (1, lead - 0xC0) if lead < 0xE0 else (2, lead - 0xE0) if lead < 0xF0 else (3, lead - 0xF0)
    )
    # The second byte rules out overlong forms, surrogates, and what lies past U+10FFFF.
    low = select(lead == 0xE0, 0xA0, select(lead == 0xF0, 0x90, 0x80))
    high = select(lead == 0xED, 0x9F, select(lead == 0xF4, 0x8F, 0xBF))
    for at in range(start + 1, start + 1 + more):
        if at == len(data):
            return 0, at, _CUT_SHORT
        if (data[at] < low) | (data[at] > high):
            return 0, at, "invalid continuation byte"
        code = code * 64 + data[at] - 0x80
        low, high = 0x80, 0xBF
    return code, start + 1 + more, ""


def _decode_long(data: bytes, codec: str, errors: str) -> str:
    """For data of any length that is not all ASCII."""
    if errors == "strict" and (codec == "ascii" or open_below(2, "whether data is UTF-8") == 0):
        start = open_below(len(data), "the place of a fault in long data")
        end = start + 1 + open_below(len(data) - start, "the end of that fault")
        raise UnicodeDecodeError(codec, data, start, end, open_text("", "its reason"))
    text = open_text("", "the text in long data")
    define(all(not is_surrogate(ord(letter)) for letter in text))
    if errors == "strict":
        define((len(text) < len(data)) & (len(data) <= 4 * len(text)))
    return text


def _decode(data: bytes, codec: str, errors: str, is_final: bool) -> tuple[str, int]:
    if codec == "latin-1" or data.isascii():
        return as_str(data), len(data)
    if is_final and not is_short(len(data)) and (errors == "strict" or errors in _LENIENT):
        return _decode_long(data, codec, errors), len(data)
    text, start = constant_from_utf8(data) if codec == "utf-8" else ("", 0)
    pieces = [text]
    while start < len(data):
        if data[start] < 0x80:
            code, end, fault = data[start], start + 1, ""
        elif codec == "ascii":
            code, end, fault = 0, start + 1, "ordinal not in range(128)"
        else:
            code, end, fault = _read_utf8(data, start)
        if not fault:
            pieces.append(chr(code))
        elif not is_final and (fault == _CUT_SHORT or _is_cut_surrogate(data[start:])):
            break
        else:
            piece, end = consult(errors, UnicodeDecodeError(codec, data, start, end, fault))
            pieces.append(piece)
        start = end
    return "".join(pieces), start


def _is_cut_surrogate(rest: bytes) -> bool:
    """CPython waits for its last byte, for the sake of `surrogatepass`."""
    return len(rest) == 2 and rest[0] == 0xED and 0xA0 <= rest[1] <= 0xBF


def _common_codec(encoding: Any) -> str | None:
    return _COMMON.get(to_c_string(encoding).lower().replace("-", "_"))


def _through_registry(action: str, subject: Any, encoding: str, errors: str, result: type) -> Any:
    import _codecs

    if not getattr(_codecs.lookup(encoding), "_is_text_encoding", True):
        raise LookupError(
            f"'{encoding}' is not a text encoding; use codecs.{action}() to handle arbitrary codecs"
        )
    made = getattr(_codecs, action)(subject, encoding, errors)
    if not isinstance(made, result):
        raise TypeError(
            f"'{encoding}' {action}r returned '{type(made).__name__}' instead of "
            f"'{result.__name__}'; use codecs.{action}() to {action} to arbitrary types"
        )
    return made


def encode(text: str, encoding: str, errors: str) -> bytes:
    """`str.encode`."""
    codec, errors = _common_codec(encoding), to_c_string(errors)
    if codec is None:
        return _through_registry("encode", text, encoding, errors, bytes)  # type: ignore[no-any-return]
    return _encode(as_str(text), codec, errors)


def decode(data: bytes, encoding: str, errors: str) -> str:
    """`bytes.decode`."""
    codec, errors = _common_codec(encoding), to_c_string(errors)
    if codec is not None:
        return _decode(to_bytes(data), codec, errors, True)[0]
    return _through_registry("decode", data, encoding, errors, str) if data else ""


def utf_8_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(to_str(text), "utf-8", handler_name(errors)), len(text)


def ascii_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(to_str(text), "ascii", handler_name(errors)), len(text)


def latin_1_encode(text: str, errors: str | None = None, /) -> tuple[bytes, int]:
    return _encode(to_str(text), "latin-1", handler_name(errors)), len(text)


def utf_8_decode(data: Any, errors: str | None = None, final: bool = False, /) -> tuple[str, int]:
    return _decode(to_bytes(data), "utf-8", handler_name(errors), final)


def ascii_decode(data: Any, errors: str | None = None, /) -> tuple[str, int]:
    return _decode(to_bytes(data), "ascii", handler_name(errors), True)


def latin_1_decode(data: Any, errors: str | None = None, /) -> tuple[str, int]:
    return _decode(to_bytes(data), "latin-1", handler_name(errors), True)
