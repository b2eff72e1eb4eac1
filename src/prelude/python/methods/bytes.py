"""Methods of bytes."""

from __future__ import annotations

from _native import as_str, bytes_in, bytes_of_ints, int_digits, type_name
from methods.str import (
    center,
    count,
    expandtabs,
    join,
    ljust,
    replace,
    rjust,
    rsplit,
    split,
    splitlines,
    zfill,
)
from runtime.buffers import are_bytes, copy_of, to_bytes
from runtime.sequences import to_c_int, to_count, to_index
from runtime.versions import FROMHEX_TAKES_BYTES, HEX_TAKES_LARGE_GROUPS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# What str and bytes do alike.
__all__ = [
    "center",
    "count",
    "expandtabs",
    "join",
    "ljust",
    "replace",
    "rjust",
    "rsplit",
    "split",
    "splitlines",
    "zfill",
]

_ABSENT: Any = ...


def _byte(item: Any) -> int:
    code = to_index(item)
    if (code < 0) | (code > 255):
        raise ValueError("bytes must be in range(0, 256)")
    return code


def construct(source: Any = b"", encoding: str = _ABSENT, errors: str = _ABSENT) -> bytes:
    needs_encoding = isinstance(source, str) and not hasattr(type(source), "__bytes__")
    if encoding is not _ABSENT or errors is not _ABSENT or needs_encoding:
        if encoding is _ABSENT and isinstance(source, str):
            raise TypeError("string argument without an encoding")
        if not isinstance(source, str):
            raise TypeError("encoding without a string argument")
        return source.encode(encoding, "strict" if errors is _ABSENT else errors)
    if type(source) is bytes:
        return source
    if hasattr(type(source), "__bytes__"):
        made = source.__bytes__()
        if not isinstance(made, bytes):
            raise TypeError(f"__bytes__ returned non-bytes (type {type(made).__name__})")
        return made
    if hasattr(type(source), "__index__"):
        size = to_count(source)
        if size < 0:
            raise ValueError("negative count")
        return b"\0" * size
    if are_bytes(source):
        return bytes_of_ints(source)
    content = copy_of(source)
    if content is not None:
        return content
    try:
        items = iter(source)
    except TypeError:
        raise TypeError(f"cannot convert '{type_name(source)}' object to bytes") from None
    return bytes_of_ints([_byte(item) for item in items])


def __bytes__(self: bytes, /) -> bytes:
    return self


def capitalize(self: bytes, /) -> bytes:
    return self[:1].upper() + self[1:].lower()


def title(self: bytes, /) -> bytes:
    titled = b""
    for at in range(len(self)):
        letter = self[at : at + 1]
        titled += letter.lower() if titled[-1:].isalpha() else letter.upper()
    return titled


def decode(self: bytes, /, encoding: str = "utf-8", errors: str = "strict") -> str:
    from runtime.codecs.common import decode

    return decode(self, encoding, errors)


def hex(self: bytes, /, sep: str | bytes = _ABSENT, bytes_per_sep: int = 1) -> str:
    group = (to_count if HEX_TAKES_LARGE_GROUPS else to_c_int)(bytes_per_sep)
    pairs = [int_digits(byte // 16, 16) + int_digits(byte % 16, 16) for byte in self]
    if sep is _ABSENT:
        return "".join(pairs)
    if len(sep) != 1:
        raise ValueError("sep must be length 1.")
    if not isinstance(sep, (str, bytes)):
        raise TypeError("sep must be str or bytes.")
    if not sep.isascii():
        raise ValueError("sep must be ASCII.")
    mark = sep if isinstance(sep, str) else as_str(sep)
    for at in range(1, len(pairs)):
        if group != 0 and (len(pairs) - at if group > 0 else at) % group == 0:
            pairs[at] = mark + pairs[at]
    return "".join(pairs)


def __buffer__(self: bytes, flags: int, /) -> memoryview:
    if to_c_int(flags) & 1:
        raise BufferError("Object is not writable.")
    return memoryview(self)


def fromhex(string: str, /) -> bytes:
    if FROMHEX_TAKES_BYTES and (content := bytes_in(string)) is not None:
        string = as_str(content)
    if not isinstance(string, str):
        raise TypeError(f"fromhex() argument must be str, not {type(string).__name__}")
    codes = []
    rest = string
    while rest := rest.lstrip(" \t\n\r\v\f"):
        digits = len(rest[:2]) - len(rest[:2].lstrip("0123456789abcdefABCDEF"))
        if digits < 2:
            at = len(string) - len(rest) + digits
            raise ValueError(f"non-hexadecimal number found in fromhex() arg at position {at}")
        codes.append(int(rest[0], 16) * 16 + int(rest[1], 16))
        rest = rest[2:]
    return bytes(codes)


def maketrans(frm: bytes, to: bytes, /) -> bytes:
    frm, to = to_bytes(frm), to_bytes(to)
    if len(frm) != len(to):
        raise ValueError("maketrans arguments must have same length")
    images = list(range(256))
    for at in range(len(frm)):
        images[frm[at]] = to[at]
    return bytes(images)


def translate(self: bytes, table: bytes | None, /, delete: bytes = b"") -> bytes:
    if table is not None:
        table = to_bytes(table)
        if len(table) != 256:
            raise ValueError("translation table must be 256 characters long")
    delete = to_bytes(delete)
    return bytes([byte if table is None else table[byte] for byte in self if byte not in delete])
