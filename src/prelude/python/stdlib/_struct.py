"""Packing and unpacking of C values, as on a little-endian machine with 64-bit longs."""

from __future__ import annotations

from _native import (
    as_str,
    bits_of_constant_float,
    concrete,
    constant_float_of_bits,
    is_constant_float,
    is_constant_number,
    is_constant_text,
    open_float,
    select,
    unsupported,
)
from runtime.buffers import to_bytes
from runtime.octets import open_bytes
from runtime.sequences import to_count, to_index
from runtime.versions import (
    NATIVE_FLOAT_OVERFLOWS,
    STRUCT_CHECKS_FOR_ASCII,
    STRUCT_PACKS_COMPLEX,
    STRUCT_SHOWS_FORMAT,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = [
    "Struct",
    "calcsize",
    "error",
    "iter_unpack",
    "pack",
    "pack_into",
    "unpack",
    "unpack_from",
]

_STANDARD_SIZES = dict(zip("xcbB?sphHeiIlLfqQd", [1] * 7 + [2] * 3 + [4] * 5 + [8] * 3))
_NATIVE_SIZES = _STANDARD_SIZES | dict.fromkeys("lLnNP", 8)
_FRACTION_BITS = {2: 10, 4: 23}  # by the size of a float that is narrower than a double
_OVERFLOWS_AT = {2: 2.0**16 - 2.0**4, 4: 2.0**128 - 2.0**103}
_DOUBLE_FRACTION_BITS = 52
_INFINITY = float("inf")


class error(Exception):
    __module__ = "struct"
    __unmodelled__ = ()


def _narrow(number: float, size: int) -> int:
    """The bits of the nearest narrower float."""
    fraction_bits = _FRACTION_BITS[size]
    infinity = 2 ** (8 * size - 1) - 2**fraction_bits
    bits = bits_of_constant_float(number)
    sign = (bits < 0) << (8 * size - 1)
    exponent, fraction = divmod(bits % 2**63, 2**_DOUBLE_FRACTION_BITS)
    dropped = _DOUBLE_FRACTION_BITS - fraction_bits
    if exponent == 0x7FF:
        if fraction not in (0, 2 ** (_DOUBLE_FRACTION_BITS - 1)):
            unsupported("packing a NaN that has a payload is not modelled")
        return sign + infinity + (fraction >> dropped)  # type: ignore[no-any-return]
    exponent += (infinity >> fraction_bits) // 2 - 1023
    dropped += max(1 - exponent, 0)
    kept, rest = divmod(2**_DOUBLE_FRACTION_BITS + fraction, 1 << dropped)
    kept += 2 * rest + kept % 2 > 1 << dropped
    return sign + (max(exponent - 1, 0) << fraction_bits) + kept  # type: ignore[no-any-return]


def _widen(bits: int, size: int) -> float:
    fraction_bits = _FRACTION_BITS[size]
    sign, magnitude = divmod(bits, 1 << (8 * size - 1))
    exponent, fraction = divmod(magnitude, 1 << fraction_bits)
    highest = (1 << (8 * size - 1 - fraction_bits)) - 1
    if exponent == highest:
        number = float("nan") if fraction else _INFINITY
    else:
        whole = fraction + ((exponent > 0) << fraction_bits)
        number = whole * 2.0 ** (max(exponent, 1) - highest // 2 - fraction_bits)
    return -number if sign else number


def _to_float(value: Any) -> float:
    if hasattr(type(value), "__float__") or hasattr(type(value), "__index__"):
        try:
            return float(value)
        except Exception:
            pass
    raise error("required argument is not a float")


class _Field:
    """One value in a format."""

    __slots__ = ("code", "is_native", "offset", "order", "size")

    def __init__(self, code: str, offset: int, size: int, prefix: str) -> None:
        self.code, self.offset, self.size = code, offset, size
        self.order: Any = "big" if prefix in ">!" else "little"
        self.is_native = prefix == "@"

    def pack(self, value: Any) -> bytes:
        code = self.code
        if code == "?":
            return b"\1" if value else b"\0"
        if code == "c":
            if not isinstance(value, bytes) or len(value) != 1:
                raise error("char format requires a bytes object of length 1")
            return value[:1]
        if code in "sp":
            return self._pack_string(value)
        return self._pack_float(value) if code in "efd" else self._pack_int(value)

    def _pack_string(self, value: Any) -> bytes:
        if not isinstance(value, bytes) and not isinstance(value, bytearray):
            raise error(f"argument for '{self.code}' must be a bytes object")
        data = to_bytes(value)
        if self.code == "p" and self.size:
            data = bytes([min(len(data), self.size - 1, 255)]) + data
        return (data + bytes(self.size))[: self.size]

    def _pack_int(self, value: Any) -> bytes:
        if not hasattr(type(value), "__index__"):
            raise error("required argument is not an integer")
        number, limit = to_index(value), 256**self.size
        low = -limit // 2 if self.code in "bhilqnP" else 0
        high = (limit // 2 if self.code.islower() else limit) - 1
        if (number < low) | (number > high):
            raise error(f"'{self.code}' format requires {low} <= number <= {high}")
        return select(number < 0, number + limit, number).to_bytes(self.size, self.order)  # type: ignore[no-any-return]

    def _pack_float(self, value: Any) -> bytes:
        number, size = _to_float(value), self.size
        if size < 8 and _OVERFLOWS_AT[size] <= abs(number) < _INFINITY:
            if self.is_native and size == 4 and not NATIVE_FLOAT_OVERFLOWS:
                number *= _INFINITY
            else:
                kind = error if isinstance(value, int) else OverflowError
                raise kind(f"float too large to pack with {self.code} format")
        if not is_constant_float(number):
            return open_bytes(size, "the bytes of a symbolic float")
        bits = bits_of_constant_float(number) % 2**64 if size == 8 else _narrow(number, size)
        return bits.to_bytes(size, self.order)

    def unpack(self, record: bytes) -> Any:
        code, data = self.code, record[self.offset : self.offset + self.size]
        if code in "cs":
            return data
        if code == "p":
            return data[1 : 1 + data[0]] if data else b""
        if code == "?":
            return data[0] != 0
        if code not in "efd":
            return int.from_bytes(data, self.order, signed=code.islower())
        if not is_constant_text(data):
            return open_float("unpacking a float")
        if code == "d":
            return constant_float_of_bits(int.from_bytes(data, self.order, signed=True))
        return _widen(int.from_bytes(data, self.order), self.size)


def _items(format: str) -> Iterator[tuple[int, str]]:
    """Each count with its code."""
    digits = ""
    for letter in format:
        if letter.isdigit():
            digits += letter
        elif digits or letter not in " \t\n\r\v\f":
            count = int(digits or "1")
            yield count if letter in "spx" else concrete(count), letter
            digits = ""
    if digits:
        raise error("repeat count given without format specifier")


class Struct:
    __module__ = "_struct"
    __unmodelled__ = ()
    __slots__ = ("__weakref__", "_format", "_prefix", "_runs", "_size")

    def __init__(self, format: str | bytes) -> None:
        if not isinstance(format, (str, bytes)):
            kind = type(format).__name__
            raise TypeError(f"Struct() argument 1 must be a str or bytes object, not {kind}")
        if STRUCT_CHECKS_FOR_ASCII and not format.isascii():
            raise ValueError("non-ASCII character in struct format")
        text = as_str(format.encode("ascii") if isinstance(format, str) else format)
        if "\0" in text:
            raise error("embedded null character")
        has_prefix = text.startswith(("@", "=", "<", ">", "!"))
        prefix = text[0] if has_prefix else "@"
        sizes = _NATIVE_SIZES if prefix == "@" else _STANDARD_SIZES
        runs, size = [], 0
        for count, code in _items(text[has_prefix:]):
            if STRUCT_PACKS_COMPLEX and code in "FDZ":
                unsupported("packing complex numbers is not modelled")
            if code not in sizes:
                raise error("bad char in struct format")
            width = sizes[code]
            if prefix == "@":
                size += -size % width
            if code != "x":
                runs.append((code, size, count, 1) if code in "sp" else (code, size, width, count))
            size += width * count
            if size >= 2**63:
                raise error("total struct size too long")
        self._format, self._prefix, self._runs, self._size = text, prefix, tuple(runs), size

    @property
    def format(self) -> str:
        return self._format

    @property
    def size(self) -> int:
        return self._size

    def __repr__(self) -> str:
        if STRUCT_SHOWS_FORMAT:
            return f"{type(self).__name__}({self._format!r})"
        return object.__repr__(self)

    def _fields(self) -> list[_Field]:
        return [
            _Field(code, offset + at * width, width, self._prefix)
            for code, offset, width, count in self._runs
            for at in range(count)
        ]

    def pack(self, /, *values: Any) -> bytes:
        expected = sum([run[3] for run in self._runs])
        if len(values) != expected:
            raise error(f"pack expected {expected} items for packing (got {len(values)})")
        record = b""
        for field, value in zip(self._fields(), values):
            record += bytes(field.offset - len(record)) + field.pack(value)
        return record + bytes(self._size - len(record))

    def pack_into(self, /, *arguments: Any) -> None:
        expected = sum([run[3] for run in self._runs])
        if len(arguments) != expected + 2:
            raise error(f"pack_into expected a buffer, an offset and {expected} items for packing")
        view = memoryview(arguments[0])
        if view.readonly or not view.c_contiguous:
            raise TypeError("argument must be read-write bytes-like object")
        offset = to_index(arguments[1])
        if (offset < -(2**63)) | (offset >= 2**63):
            raise IndexError("cannot fit 'int' into an index-sized integer")
        start = self._start(offset, view.nbytes, "pack")
        with view, view.cast("B") as octets:
            octets[start : start + self._size] = self.pack(*arguments[2:])

    def _start(self, offset: int, room: int, verb: str) -> int:
        start, size = offset + room if offset < 0 else offset, self._size
        if (start >= 0) & (start + size <= room):
            return start
        if not all([is_constant_number(number) for number in (offset, room, size)]):
            raise error("the buffer is too small at this offset")
        if offset < 0 < offset + size:
            lack = "no space" if verb == "pack" else "not enough data"
            raise error(f"{lack} to {verb} {size} bytes at offset {offset}")
        if start < 0:
            raise error(f"offset {offset} out of range for {room}-byte buffer")
        raise error(
            f"{'pack_into' if verb == 'pack' else 'unpack_from'} requires a buffer of at least "
            f"{start + size} bytes for {verb}ing {size} bytes at offset {start} "
            f"(actual buffer size is {room})"
        )

    def unpack(self, buffer: Any, /) -> tuple[Any, ...]:
        record = to_bytes(buffer)
        if len(record) != self._size:
            raise error(f"unpack requires a buffer of {self._size} bytes")
        return tuple([field.unpack(record[: self._size]) for field in self._fields()])

    def unpack_from(self, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
        data = to_bytes(buffer)
        start = self._start(to_count(offset), len(data), "unpack")
        return self.unpack(data[start : start + self._size])

    def iter_unpack(self, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
        if self._size == 0:
            raise error("cannot iteratively unpack with a struct of length 0")
        size = len(to_bytes(buffer))
        if size % self._size:
            raise error(
                f"iterative unpacking requires a buffer of a multiple of {self._size} bytes"
            )
        return unpack_iterator(self, buffer, size)


class unpack_iterator:
    __slots__ = ("_at", "_buffer", "_end", "_struct")

    def __init__(self, struct: Struct, buffer: Any, end: int) -> None:
        self._struct, self._buffer, self._at, self._end = struct, buffer, 0, end

    def __iter__(self) -> unpack_iterator:
        return self

    def __next__(self) -> tuple[Any, ...]:
        if self._at >= self._end:
            raise StopIteration
        start, self._at = self._at, self._at + self._struct.size
        return self._struct.unpack_from(self._buffer, start)

    def __length_hint__(self) -> int:
        return (self._end - self._at) // self._struct.size


def calcsize(format: str | bytes, /) -> int:
    return Struct(format).size


def pack(format: str | bytes, /, *values: Any) -> bytes:
    return Struct(format).pack(*values)


def pack_into(format: str | bytes, /, *arguments: Any) -> None:
    Struct(format).pack_into(*arguments)


def unpack(format: str | bytes, buffer: Any, /) -> tuple[Any, ...]:
    return Struct(format).unpack(buffer)


def unpack_from(format: str | bytes, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return Struct(format).unpack_from(buffer, offset)


def iter_unpack(format: str | bytes, buffer: Any, /) -> Iterator[tuple[Any, ...]]:
    return Struct(format).iter_unpack(buffer)


def _clearcache() -> None:
    """Nothing is cached."""
