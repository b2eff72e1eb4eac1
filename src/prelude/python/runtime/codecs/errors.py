"""The built-in error handlers, and how a codec consults one."""

from __future__ import annotations

from _native import as_bytes, unsupported
from runtime.octets import from_codes, to_c_string
from runtime.sequences import to_count

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TEXT_ERRORS = (UnicodeEncodeError, UnicodeTranslateError)
_ALL_ERRORS = (*_TEXT_ERRORS, UnicodeDecodeError)


def escape(code: int) -> str:
    """As in a literal."""
    if code < 0x100:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def is_surrogate(code: int) -> bool:
    return (code >= 0xD800) & (code <= 0xDFFF)


def _stretch(error: Any, handled: Any) -> tuple[Any, int]:
    """The part of the text or data that is at fault, and its end."""
    if not isinstance(error, handled):
        raise TypeError(f"don't know how to handle {type(error).__name__} in error callback")
    size = len(error.object)
    end = min(max(error.end, 1), size)
    return error.object[min(max(error.start, 0), size - 1) : end], end


def strict_errors(error: Any, /) -> Any:
    if isinstance(error, BaseException):
        raise error
    raise TypeError("codec must pass exception instance")


def ignore_errors(error: Any, /) -> tuple[str, int]:
    return "", _stretch(error, _ALL_ERRORS)[1]


def replace_errors(error: Any, /) -> tuple[str, int]:
    part, end = _stretch(error, _ALL_ERRORS)
    if isinstance(error, UnicodeDecodeError):
        return "\ufffd", end
    return ("?" if isinstance(error, UnicodeEncodeError) else "\ufffd") * len(part), end


def xmlcharrefreplace_errors(error: Any, /) -> tuple[str, int]:
    part, end = _stretch(error, UnicodeEncodeError)
    return "".join([f"&#{ord(letter)};" for letter in part]), end


def backslashreplace_errors(error: Any, /) -> tuple[str, int]:
    part, end = _stretch(error, _ALL_ERRORS)
    return "".join([escape(ord(part[at : at + 1])) for at in range(len(part))]), end


def namereplace_errors(error: Any, /) -> tuple[str, int]:
    from unicodedata import name

    part, end = _stretch(error, UnicodeEncodeError)
    names = [(name(letter, ""), ord(letter)) for letter in part]
    return "".join([f"\\N{{{known}}}" if known else escape(code) for known, code in names]), end


def surrogateescape(error: Any, /) -> tuple[str | bytes, int]:
    part, end = _stretch(error, (UnicodeEncodeError, UnicodeDecodeError))
    if isinstance(error, UnicodeEncodeError):
        if not all([0xDC80 <= ord(letter) <= 0xDCFF for letter in part]):
            raise error
        return from_codes([ord(letter) - 0xDC00 for letter in part]), end
    text = ""
    for byte in part[:4]:
        if byte < 0x80:
            break
        text += chr(0xDC00 + byte)
    if not text:
        raise error
    return text, end - len(part) + len(text)


def _surrogate_layout(encoding: str) -> tuple[int, Any]:
    """How many bytes a surrogate takes, or 0, and their order."""
    name = encoding.lower().replace("-", "").replace("_", "")
    sizes = {"utf8": 3, "cp65001": 3, "utf16": 2, "utf32": 4}
    size = sizes.get(name.removesuffix("le").removesuffix("be"), 0)
    return size, "big" if name.endswith("be") else "little"


def surrogatepass(error: Any, /) -> tuple[str | bytes, int]:
    part, end = _stretch(error, (UnicodeEncodeError, UnicodeDecodeError))
    size, order = _surrogate_layout(error.encoding)
    if isinstance(error, UnicodeEncodeError):
        codes = [ord(letter) for letter in part]
        if size == 0 or not all([is_surrogate(code) for code in codes]):
            raise error
        if size == 3:
            return as_bytes("".join([utf8_of(code) for code in codes])), end
        return b"".join([code.to_bytes(size, order) for code in codes]), end
    start = end - len(part)
    unit = error.object[start : start + size]
    code = int.from_bytes(unit, order)
    if size == 3 == len(unit):
        is_sequence = (unit[0] == 0xED) & (unit[1] // 64 == 2) & (unit[2] // 64 == 2)
        code = 0xD000 + unit[1] % 64 * 64 + unit[2] % 64 if is_sequence else 0
    if len(unit) < size or not is_surrogate(code):
        raise error
    return chr(code), start + size


def utf8_of(code: int) -> str:
    """With one character for each byte."""
    if code < 0x80:
        return chr(code)
    more, lead = (1, 0xC0) if code < 0x800 else (2, 0xE0) if code < 0x10000 else (3, 0xF0)
    tail = ""
    for _ in range(more):
        tail = chr(0x80 + code % 64) + tail
        code //= 64
    return chr(lead + code) + tail


BUILT_IN_HANDLERS: dict[str, Any] = {
    "strict": strict_errors,
    "ignore": ignore_errors,
    "replace": replace_errors,
    "xmlcharrefreplace": xmlcharrefreplace_errors,
    "backslashreplace": backslashreplace_errors,
    "namereplace": namereplace_errors,
    "surrogateescape": surrogateescape,
    "surrogatepass": surrogatepass,
}


def handler_name(errors: Any) -> str:
    return "strict" if errors is None else to_c_string(errors)


def consult(errors: str, error: Any) -> tuple[Any, int]:
    """What the handler puts in place of the fault, and where the codec goes on."""
    handler = BUILT_IN_HANDLERS.get(errors)
    if handler is not None:
        return handler(error)  # type: ignore[no-any-return]
    from _codecs import lookup_error

    subject = error.object
    answer: Any = lookup_error(errors)(error)
    is_decoding = isinstance(error, UnicodeDecodeError)
    allowed = str if is_decoding else (str, bytes)
    if not (isinstance(answer, tuple) and len(answer) == 2 and isinstance(answer[0], allowed)):
        what = "decoding" if is_decoding else "encoding"
        raise TypeError(f"{what} error handler must return (str, int) tuple")
    if is_decoding and error.object != subject:
        unsupported("an error handler that replaces the data is not modelled")
    position = to_count(answer[1])
    if position < 0:
        position += len(subject)
    if not 0 <= position <= len(subject):
        raise IndexError(f"position {position} from error handler out of bounds")
    return answer[0], position
