"""Items of C's native types as bytes, for `memoryview` and `array`."""

from __future__ import annotations

from _native import bytes_of_ints

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SIZES = {
    code: size
    for codes, size in (("bBc?", 1), ("hHe", 2), ("iIfw", 4), ("lLqQnNPd", 8))
    for code in codes
}
FLOAT_CODES = ("e", "f", "d")
_SIGNED_CODES = ("b", "h", "i", "l", "q", "n")


def limits(code: str) -> tuple[int, int]:
    """The least and the greatest value of an integer type."""
    count = 1 << 8 * SIZES[code]
    return (-count // 2, count // 2 - 1) if code in _SIGNED_CODES else (0, count - 1)


def unpack(code: str, store: Any, at: int) -> Any:
    if code == "B":
        return store[at]
    digits = [store[at + offset] for offset in range(SIZES[code])]
    if code == "c":
        return bytes_of_ints(digits)
    if code in FLOAT_CODES:
        import struct

        return struct.unpack(code, bytes_of_ints(digits))[0]
    number = int.from_bytes(bytes_of_ints(digits), "little", signed=code in _SIGNED_CODES)
    if code == "w" and number > 0x10FFFF:
        raise ValueError("a character is not in range [U+0000; U+10ffff]")
    return number != 0 if code == "?" else chr(number) if code == "w" else number


def pack(code: str, item: Any) -> list[int]:
    """`item` is a float, or an int within the limits of the type."""
    if code == "B":
        return [item]
    if code in FLOAT_CODES:
        import struct

        return list(struct.pack(code, item))
    return [(item >> 8 * offset) % 256 for offset in range(SIZES[code])]
