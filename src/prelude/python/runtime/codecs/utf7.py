"""UTF-7: runs of UTF-16 in Base64, between `+` and `-`."""

from __future__ import annotations

from _native import as_bytes, as_str
from runtime.buffers import to_bytes
from runtime.codecs.errors import consult, handler_name
from runtime.codecs.wide import utf_16_be_decode, utf_16_be_encode
from runtime.octets import to_str

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BASE64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"


def _is_direct(letter: str) -> bool:
    return letter in "\t\n\r" or (" " <= letter < "~" and letter not in "+\\")


def utf_7_encode(text: str, errors: Any = None, /) -> tuple[bytes, int]:
    from binascii import b2a_base64

    text = to_str(text)
    written, at = "", 0
    while at < len(text):
        end = at + 1
        if _is_direct(text[at]) or text[at] == "+":
            written += "+-" if text[at] == "+" else text[at]
        else:
            while end < len(text) and not _is_direct(text[end]):
                end += 1
            units = utf_16_be_encode(text[at:end], "surrogatepass")[0]
            written += "+" + as_str(b2a_base64(units)).rstrip("=\n")
            if end == len(text) or text[end] in _BASE64 + "-":
                written += "-"
        at = end
    return as_bytes(written), len(text)


def _read_run(digits: str) -> tuple[str, str]:
    """The whole code units in a run, and what is wrong with the bits that are left over."""
    bits = 0
    for digit in digits:
        bits = 64 * bits + _BASE64.index(digit)
    units, spare = divmod(6 * len(digits), 16)
    text = utf_16_be_decode((bits >> spare).to_bytes(2 * units), "surrogatepass", True)[0]
    if spare >= 6:
        return text, "partial character in shift sequence"
    return text, "non-zero padding bits in shift sequence" if bits % 2**spare else ""


def utf_7_decode(data: Any, errors: Any = None, final: bool = False, /) -> tuple[str, int]:
    data, errors = to_bytes(data), handler_name(errors)
    source = as_str(data)
    text, at = "", 0
    while at < len(source):
        piece, end, fault = source[at], at + 1, ""
        if piece > "\x7f":
            piece, fault = "", "unexpected special character"
        elif piece == "+":
            end = len(source) - len(source[at + 1 :].lstrip(_BASE64))
            closer = source[end : end + 1]
            if not closer and not final:
                break
            piece, fault = _read_run(source[at + 1 : end])
            is_half_a_pair = "\ud800" <= piece[-1:] <= "\udbff"
            if not closer and (fault or is_half_a_pair):
                fault = "unterminated shift sequence"
            elif closer and end == at + 1:
                piece, fault = ("+", "") if closer == "-" else ("", "ill-formed sequence")
            if is_half_a_pair and (fault or closer > "\x7f" or closer == "+"):
                piece = piece[:-1]
            if closer == "-" or (closer and fault):
                end += 1
        text += piece
        if fault:
            piece, end = consult(errors, UnicodeDecodeError("utf7", data, at, end, fault))
            text += piece
        at = end
    return text, at
