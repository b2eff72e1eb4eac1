"""The codecs that write and read the escapes of literals."""

from __future__ import annotations

from _native import as_bytes, as_str
from runtime.buffers import to_bytes
from runtime.codecs.errors import consult, escape, handler_name
from runtime.octets import to_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WRITTEN = {"\\": "\\\\", "\t": "\\t", "\n": "\\n", "\r": "\\r"}
_READ = dict(zip("\\'\"abfnrtv", "\\'\"\a\b\f\n\r\t\v")) | {"\n": ""}
_HEX_DIGITS = "0123456789abcdefABCDEF"
_HEX_FORMS = {"x": "\\xXX", "u": "\\uXXXX", "U": "\\UXXXXXXXX"}


def _source(data: Any) -> bytes:
    return data.encode() if isinstance(data, str) else to_bytes(data)


def _escaped(letter: str) -> str:
    return _WRITTEN.get(letter) or (letter if " " <= letter <= "~" else escape(ord(letter)))


def _run_of(digits: str, text: str) -> str:
    return text[: len(text) - len(text.lstrip(digits))]


def _warn(escapes: list[str]) -> None:
    if escapes:
        from warnings import warn

        kind = "octal escape" if len(escapes[0]) > 1 else "escape"
        warn(f"invalid {kind} sequence '\\{escapes[0]}'", DeprecationWarning, stacklevel=1)


def _read_short(text: str, start: int, invalid: list[str]) -> tuple[str, int]:
    """An escape that both str and bytes have, from after its backslash, and where it ends."""
    octal = _run_of("01234567", text[start : start + 3])
    if octal:
        if int(octal, 8) > 0xFF:
            invalid.append(octal)
        return chr(int(octal, 8)), start + len(octal)
    if text[start] in _READ:
        return _READ[text[start]], start + 1
    invalid.append(text[start])
    return "\\", start


def _read_hex(text: str, start: int) -> tuple[str, int, str, bool]:
    """The letter, where its escape ends, what is wrong, and whether more data could mend that."""
    form = _HEX_FORMS[text[start]]
    digits = _run_of(_HEX_DIGITS, text[start + 1 : start + len(form) - 1])
    end = start + 1 + len(digits)
    if len(digits) < len(form) - 2:
        return "", end, f"truncated {form} escape", end == len(text)
    if int(digits, 16) > 0x10FFFF:
        return "", end, "illegal Unicode character", False
    return chr(int(digits, 16)), end, "", False


def _read_name(text: str, start: int) -> tuple[str, int, str, bool]:
    from unicodedata import lookup

    malformed = "malformed \\N character escape"
    if not text.startswith("{", start + 1):
        return "", start + 1, malformed, start + 1 == len(text)
    close = text.find("}", start)
    if close < 0 or close == start + 2:
        return "", len(text) if close < 0 else close, malformed, close < 0
    try:
        return lookup(text[start + 2 : close]), close + 1, "", False
    except KeyError:
        return "", close + 1, "unknown Unicode character name", False


def _decode(data: bytes, errors: str, is_final: bool, is_raw: bool) -> tuple[str, int]:
    text = as_str(data)
    pieces: list[str] = []
    invalid: list[str] = []
    at = 0
    while (start := text.find("\\", at)) >= 0:
        pieces.append(text[at:start])
        mark, fault, is_cut = text[start + 1 : start + 2], "", False
        if not mark and not (is_raw and is_final):
            piece, at, fault, is_cut = "", len(text), "\\ at end of string", True
        elif mark in ("u", "U") or (mark == "x" and not is_raw):
            piece, at, fault, is_cut = _read_hex(text, start + 1)
        elif is_raw:
            piece, at = "\\" + mark, start + 1 + len(mark)
        elif mark == "N":
            piece, at, fault, is_cut = _read_name(text, start + 1)
        else:
            piece, at = _read_short(text, start + 1, invalid)
        if is_cut and not is_final:
            return "".join(pieces), start
        if is_raw and fault.startswith("illegal"):
            fault = "\\Uxxxxxxxx out of range"
        if fault:
            name = "rawunicodeescape" if is_raw else "unicodeescape"
            piece, at = consult(errors, UnicodeDecodeError(name, data, start, at, fault))
        pieces.append(piece)
    _warn(invalid)
    return "".join(pieces) + text[at:], len(text)


def unicode_escape_encode(text: str, errors: Any = None, /) -> tuple[bytes, int]:
    return as_bytes("".join([_escaped(letter) for letter in to_str(text)])), len(text)


def raw_unicode_escape_encode(text: str, errors: Any = None, /) -> tuple[bytes, int]:
    pieces = [letter if letter <= "\xff" else escape(ord(letter)) for letter in to_str(text)]
    return as_bytes("".join(pieces)), len(text)


def unicode_escape_decode(data: Any, errors: Any = None, final: bool = True, /) -> tuple[str, int]:
    return _decode(_source(data), handler_name(errors), final, False)


def raw_unicode_escape_decode(
    data: Any, errors: Any = None, final: bool = True, /
) -> tuple[str, int]:
    return _decode(_source(data), handler_name(errors), final, True)


def escape_encode(data: bytes, errors: Any = None, /) -> tuple[bytes, int]:
    if not isinstance(data, bytes):
        raise TypeError(f"escape_encode() argument 1 must be bytes, not {type(data).__name__}")
    return unicode_escape_encode(as_str(data))[0].replace(b"'", b"\\'"), len(data)


def escape_decode(data: Any, errors: Any = None, /) -> tuple[bytes, int]:
    text, errors = as_str(_source(data)), handler_name(errors)
    pieces: list[str] = []
    invalid: list[str] = []
    at = 0
    while (start := text.find("\\", at)) >= 0:
        pieces.append(text[at:start])
        if start + 1 == len(text):
            raise ValueError("Trailing \\ in string")
        if text[start + 1] != "x":
            piece, at = _read_short(text, start + 1, invalid)
            pieces += [chr(ord(letter) % 256) for letter in piece]
            continue
        piece, at, fault, _ = _read_hex(text, start + 1)
        if fault and errors not in ("ignore", "replace"):
            raise ValueError(f"invalid \\x escape at position {start}")
        pieces.append("?" if fault and errors == "replace" else piece)
    _warn(invalid)
    return as_bytes("".join(pieces) + text[at:]), len(text)


def readbuffer_encode(data: Any, errors: Any = None, /) -> tuple[bytes, int]:
    content = _source(data)
    return content, len(content)
