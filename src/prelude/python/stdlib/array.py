"""The module `array`. An array keeps its items as bytes, so that a memoryview can share them."""

from __future__ import annotations

from collections.abc import MutableSequence, Sequence

from _native import alias, bytes_of_ints, is_sequence, make_instance, type_name, unsupported
from runtime.buffers import check_resizable, state_of, to_bytes
from runtime.numbers import to_real
from runtime.octets import to_c_string
from runtime.packing import FLOAT_CODES, SIZES, limits, pack, unpack
from runtime.patterns import SEQUENCE
from runtime.sequences import to_count, to_index
from runtime.versions import (
    ARRAY_HAS_CLEAR,
    ARRAY_HAS_UCS4_CODE,
    ARRAY_IS_GENERIC,
    ARRAY_TAKES_LONG_CODES,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

typecodes: Sequence[str] = "bBuwhHiIlLqQfd" if ARRAY_HAS_UCS4_CODE else "bBuhHiIlLqQfd"
if ARRAY_TAKES_LONG_CODES:
    typecodes = (*"bBuwhHiIlLqQefd", "Zf", "Zd")

_ABSENT: Any = object()
# How a pickle names the layout of the items.
_MACHINE_FORMATS = dict(zip("BbHhIiLlQqfdw", (0, 1, 2, 4, 6, 8, 10, 12, 10, 12, 14, 16, 20)))
_C_NAMES = {
    "b": "signed char",
    "B": "unsigned byte integer",
    "h": "signed short integer",
    "H": "unsigned short",
    "i": "signed integer",
    "I": "unsigned int",
}


def _holding(cls: Any, typecode: str, store: list[int]) -> Any:
    made = make_instance(cls)
    made.__everypath_typecode__ = typecode
    made.__everypath_store__ = store
    made.__everypath_weak__ = ()
    return made


def _code(self: array) -> str:
    return "w" if self.__everypath_typecode__ == "u" else self.__everypath_typecode__


def _size(self: array) -> int:
    return SIZES[_code(self)]


def _count(self: array) -> int:
    return len(self.__everypath_store__) // _size(self)


def _packed(self: array, item: Any) -> list[int]:
    code = _code(self)
    if code in FLOAT_CODES:
        return pack(code, to_real(item))
    if code == "w":
        if not isinstance(item, str) or len(item) != 1:
            raise TypeError("array item must be unicode character")
        return pack(code, ord(item))
    number = to_index(item)
    least, greatest = limits(code)
    if (number < least) | (number > greatest):
        if code not in _C_NAMES:
            raise OverflowError("Python int too large to convert to C long")
        side = "less than minimum" if number < least else "greater than maximum"
        raise OverflowError(f"{_C_NAMES[code]} is {side}")
    return pack(code, number)


def _splice(self: array, start: int, stop: int, content: Any) -> None:
    """Puts bytes in place of the items in [start, stop)."""
    size = _size(self)
    if self.__everypath_weak__ and len(content) != (stop - start) * size:
        check_resizable(self, "cannot resize an array that is exporting buffers")
    self.__everypath_store__[start * size : stop * size] = content


def _item_bytes(self: array, at: int) -> list[int]:
    return self.__everypath_store__[at * _size(self) : (at + 1) * _size(self)]


def _place(self: array, key: Any, complaint: str) -> int:
    if not hasattr(type(key), "__index__"):
        raise TypeError("array indices must be integers")
    at, count = to_index(key), _count(self)
    if (at < -count) | (at >= count):
        raise IndexError(complaint)
    return at + count * (at < 0)


def _assign_slice(self: array, bounds: slice, other: array) -> None:
    places = range(*bounds.indices(_count(self)))
    content = other.__everypath_store__.copy()
    if places.step == 1:
        _splice(self, places.start, places.start + len(places), content)
    elif not content:
        for at in sorted(places, reverse=True):
            _splice(self, at, at + 1, [])
    elif _count(other) != len(places):
        raise ValueError(
            f"attempt to assign array of size {_count(other)} "
            f"to extended slice of size {len(places)}"
        )
    else:
        for taken, at in enumerate(places):
            _splice(self, at, at + 1, content[taken * _size(self) : (taken + 1) * _size(self)])


def _comparison(holds: Callable[[Any, Any], bool], of_unequal_items: bool | None = None) -> Any:
    def method(self: array, other: object, /) -> Any:
        if not isinstance(other, array):
            return NotImplemented
        for left, right in zip(array.tolist(self), array.tolist(other)):
            if left != right:
                return holds(left, right) if of_unequal_items is None else of_unequal_items
        return holds(_count(self), _count(other))

    return method


def _multiplies_itself(factor: object) -> bool:
    kind = type(factor)
    return hasattr(kind, "__rmul__") and not hasattr(kind, "__index__") and not is_sequence(factor)


def _check_text(self: array, method: str) -> None:
    if _code(self) != "w":
        raise ValueError(f"{method}() may only be called on unicode type arrays")


def _fill(self: array, source: Any) -> None:
    is_text = isinstance(source, str) or (isinstance(source, array) and _code(source) == "w")
    if is_text and _code(self) != "w":
        kind = "str" if isinstance(source, str) else "unicode array"
        raise TypeError(
            f"cannot use a {kind} to initialize an array with typecode '{self.typecode}'"
        )
    if isinstance(source, (bytes, bytearray)):
        array.frombytes(self, source)
    else:
        for item in source:
            array.append(self, item)


class array:
    __slots__ = (
        "__everypath_store__",
        "__everypath_typecode__",
        "__everypath_weak__",
        "__weakref__",
    )
    __everypath_pattern_flag__ = SEQUENCE
    __unmodelled__ = ("__buffer__", "__release_buffer__", "buffer_info")
    __everypath_store__: list[int]
    __everypath_typecode__: str
    __everypath_weak__: tuple[Any, ...]

    def __new__(cls, typecode: str, source: Any = _ABSENT, /, **keywords: object) -> Any:
        if keywords and cls.__init__ == object.__init__:
            raise TypeError("array.array() takes no keyword arguments")
        if ARRAY_TAKES_LONG_CODES and isinstance(typecode, str):
            if to_c_string(typecode) in ("e", "Zf", "Zd"):
                unsupported(f"an array of the typecode {typecode} is not modelled")
        elif not isinstance(typecode, str) or len(typecode) != 1:
            raise TypeError(
                f"array() argument 1 must be a unicode character, not {type_name(typecode)}"
            )
        for known in typecodes:
            if typecode == known:
                made = _holding(cls, known, [])
                if source is not _ABSENT:
                    _fill(made, source)
                return made
        raise ValueError("bad typecode (must be b, B, u, h, H, i, I, l, L, q, Q, f or d)")

    if ARRAY_IS_GENERIC:

        def __class_getitem__(cls, item: object) -> Any:
            return alias(cls, item)

    def __everypath_layout__(self) -> tuple[str, int]:
        return _code(self), _size(self)

    @property
    def typecode(self) -> str:
        return self.__everypath_typecode__

    itemsize = property(_size)

    def __len__(self) -> int:
        return _count(self)

    def __iter__(self) -> Any:
        at = 0
        while at < _count(self):
            yield unpack(_code(self), self.__everypath_store__, at * _size(self))
            at += 1

    def __getitem__(self, key: Any, /) -> Any:
        if type(key) is not slice:
            at = _place(self, key, "array index out of range")
            return unpack(_code(self), self.__everypath_store__, at * _size(self))
        places = range(*key.indices(_count(self)))
        store = [byte for at in places for byte in _item_bytes(self, at)]
        return _holding(array, self.typecode, store)

    def __setitem__(self, key: Any, value: Any, /) -> None:
        if type(key) is not slice:
            at = _place(self, key, "array assignment index out of range")
            _splice(self, at, at + 1, _packed(self, value))
        elif not isinstance(value, array):
            raise TypeError(f'can only assign array (not "{type_name(value)}") to array slice')
        elif value.typecode != self.typecode:
            raise TypeError("bad argument type for built-in operation")
        else:
            _assign_slice(self, key, value)

    def __delitem__(self, key: Any, /) -> None:
        if type(key) is slice:
            _assign_slice(self, key, array(self.typecode))
        else:
            at = _place(self, key, "array assignment index out of range")
            _splice(self, at, at + 1, [])

    def __contains__(self, wanted: object, /) -> bool:
        return array.count(self, wanted) > 0

    __eq__ = _comparison(lambda left, right: left == right, False)
    __ne__ = _comparison(lambda left, right: left != right, True)
    __lt__ = _comparison(lambda left, right: left < right)
    __le__ = _comparison(lambda left, right: left <= right)
    __gt__ = _comparison(lambda left, right: left > right)
    __ge__ = _comparison(lambda left, right: left >= right)

    def __add__(self, other: Any, /) -> Any:
        if not isinstance(other, array):
            if hasattr(type(other), "__radd__"):
                return NotImplemented
            raise TypeError(f'can only append array (not "{type_name(other)}") to array')
        if other.typecode != self.typecode:
            raise TypeError("bad argument type for built-in operation")
        return _holding(array, self.typecode, self.__everypath_store__ + other.__everypath_store__)

    def __iadd__(self, other: Any, /) -> Any:
        if not isinstance(other, array):
            if hasattr(type(other), "__radd__"):
                return NotImplemented
            raise TypeError(f'can only extend array with array (not "{type_name(other)}")')
        array.extend(self, other)
        return self

    def __mul__(self, count: Any, /) -> Any:
        if _multiplies_itself(count):
            return NotImplemented
        return _holding(array, self.typecode, self.__everypath_store__ * to_count(count))

    __rmul__ = __mul__

    def __imul__(self, count: Any, /) -> Any:
        if _multiplies_itself(count):
            return NotImplemented
        _splice(self, 0, _count(self), self.__everypath_store__ * to_count(count))
        return self

    def __repr__(self) -> str:
        name = type(self).__name__
        if not self.__everypath_store__:
            return f"{name}('{self.typecode}')"
        items = array.tounicode(self) if _code(self) == "w" else array.tolist(self)
        return f"{name}('{self.typecode}', {items!r})"

    def __copy__(self) -> Any:
        return _holding(array, self.typecode, self.__everypath_store__.copy())

    def __deepcopy__(self, memo: object, /) -> Any:
        return array.__copy__(self)

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        if not isinstance(protocol, int):
            raise TypeError("__reduce_ex__ argument should be an integer")
        if protocol >= 3:
            parts = type(self), self.typecode, _MACHINE_FORMATS[_code(self)], array.tobytes(self)
            return _array_reconstructor, parts, state_of(self)
        return type(self), (self.typecode, array.tolist(self)), state_of(self)

    def append(self, item: Any, /) -> None:
        _splice(self, _count(self), _count(self), _packed(self, item))

    def insert(self, index: Any, item: Any, /) -> None:
        at, count = to_count(index), _count(self)
        at = max(at + count, 0) if at < 0 else min(at, count)
        _splice(self, at, at, _packed(self, item))

    def extend(self, items: Any, /) -> None:
        if not isinstance(items, array):
            for item in items:
                array.append(self, item)
        elif items.typecode != self.typecode:
            raise TypeError("can only extend with array of same kind")
        else:
            _splice(self, _count(self), _count(self), items.__everypath_store__.copy())

    def pop(self, index: Any = -1, /) -> Any:
        wanted = to_count(index)
        if not self.__everypath_store__:
            raise IndexError("pop from empty array")
        at = _place(self, wanted, "pop index out of range")
        item = array.__getitem__(self, at)
        _splice(self, at, at + 1, [])
        return item

    def count(self, wanted: object, /) -> int:
        return sum([bool(item == wanted) for item in array.__iter__(self)])

    def index(self, wanted: object, start: Any = 0, stop: Any = 2**63 - 1, /) -> int:
        for at in range(_count(self))[to_index(start) : to_index(stop)]:
            if array.__getitem__(self, at) == wanted:
                return at
        raise ValueError("array.index(x): x not in array")

    def remove(self, wanted: object, /) -> None:
        for at, item in enumerate(array.__iter__(self)):
            if item == wanted:
                _splice(self, at, at + 1, [])
                return
        raise ValueError("array.remove(x): x not in array")

    if ARRAY_HAS_CLEAR:

        def clear(self) -> None:
            _splice(self, 0, _count(self), [])

    def reverse(self) -> None:
        _splice(self, 0, _count(self), array.__getitem__(self, slice(None, None, -1)).tobytes())

    def byteswap(self) -> None:
        for at in range(_count(self)):
            _splice(self, at, at + 1, _item_bytes(self, at)[::-1])

    def tolist(self) -> list[Any]:
        return list(array.__iter__(self))

    def fromlist(self, items: list[Any], /) -> None:
        if not isinstance(items, list):
            raise TypeError("arg must be list")
        count, content = len(items), []
        for item in items:
            content += _packed(self, item)
            if len(items) != count:
                raise RuntimeError("list changed size during iteration")
        _splice(self, _count(self), _count(self), content)

    def tobytes(self) -> bytes:
        return bytes_of_ints(self.__everypath_store__)

    def frombytes(self, source: Any, /) -> None:
        content = to_bytes(source)
        if getattr(source, "itemsize", 1) != 1:
            raise TypeError("a bytes-like object is required")
        if len(content) % _size(self):
            raise ValueError("bytes length not a multiple of item size")
        _splice(self, _count(self), _count(self), content)

    def tounicode(self) -> str:
        _check_text(self, "tounicode")
        return "".join(array.tolist(self))

    def fromunicode(self, text: str, /) -> None:
        if not isinstance(text, str):
            raise TypeError(f"fromunicode() argument must be str, not {type_name(text)}")
        _check_text(self, "fromunicode")
        array.fromlist(self, list(text))

    def tofile(self, file: Any, /) -> None:
        if self.__everypath_store__:
            file.write(array.tobytes(self))

    def fromfile(self, file: Any, count: Any, /) -> None:
        wanted = to_count(count) * _size(self)
        if wanted < 0:
            raise ValueError("negative count")
        content = file.read(wanted)
        if not isinstance(content, bytes):
            raise TypeError("read() didn't return bytes")
        array.frombytes(self, content)
        if len(content) != wanted:
            raise EOFError("read() didn't return enough bytes")


ArrayType = array
MutableSequence.register(array)


def _array_reconstructor(cls: Any, typecode: str, machine_format: int, items: bytes, /) -> Any:
    is_usual = isinstance(cls, type) and issubclass(cls, array) and type(items) is bytes
    made = array.__new__(cls, typecode) if is_usual else None
    if made is None or machine_format != _MACHINE_FORMATS[_code(made)]:
        unsupported("unpickling an array from another kind of machine is not modelled")
    array.frombytes(made, items)
    return made
