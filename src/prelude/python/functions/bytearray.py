"""`bytearray`: a list of bytes, whose methods on text are those of `bytes`."""

from __future__ import annotations

from _native import bytes_in, make_instance, type_name
from runtime.buffers import are_bytes, check_resizable, copy_of, state_of, to_byte, to_bytes
from runtime.sequences import to_count, to_index
from runtime.versions import (
    BYTEARRAY_HAS_RESIZE,
    BYTEARRAY_HAS_TAKE_BYTES,
    BYTEARRAY_REPR_SPARES_QUOTES,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_ABSENT: Any = object()


def _holding(items: list[int], cls: Any = None) -> Any:
    made = make_instance(bytearray if cls is None else cls)
    made.__everypath_store__ = items
    made.__everypath_weak__ = ()
    return made


def _will_resize(self: bytearray) -> None:
    check_resizable(self, "Existing exports of data: object cannot be re-sized")


def _is_index(value: object) -> bool:
    return hasattr(type(value), "__index__")


def _index(key: Any) -> int:
    if type(key) is int:
        return key
    if not _is_index(key):
        raise TypeError(f"bytearray indices must be integers or slices, not {type_name(key)}")
    return to_index(key)


def _check_range(self: bytearray, at: int) -> None:
    size = len(self.__everypath_store__)
    if (at < -size) | (at >= size):
        raise IndexError("bytearray index out of range")


def _items_from(source: Any, complaint: str) -> list[int]:
    content = copy_of(source)
    if content is not None:
        return list(content)
    if are_bytes(source):
        return list(source)
    try:
        items = iter(source)
    except TypeError:
        raise TypeError(complaint.format(type_name(source))) from None
    return [to_byte(item) for item in items]


def _initial_items(source: Any, encoding: Any, errors: Any) -> list[int]:
    for name, option in (("encoding", encoding), ("errors", errors)):
        if option is not _ABSENT and not isinstance(option, str):
            raise TypeError(f"bytearray() argument '{name}' must be str, not {type_name(option)}")
    if isinstance(source, str):
        if encoding is _ABSENT:
            raise TypeError("string argument without an encoding")
        return list(str.encode(source, encoding, "strict" if errors is _ABSENT else errors))
    if encoding is not _ABSENT or errors is not _ABSENT:
        given = "errors" if encoding is _ABSENT else "encoding"
        raise TypeError(f"{given} without a string argument")
    if _is_index(source):
        try:
            count = to_count(source)
        except TypeError:
            pass
        else:
            if count < 0:
                raise ValueError("negative count")
            return [0] * count
    return _items_from(source, "cannot convert '{}' object to bytearray")


def _as_result(value: Any) -> Any:
    """What a method of bytes gave, with a bytearray for each bytes."""
    if type(value) is bytes:
        return _holding(list(value))
    if type(value) is list:
        return [_holding(list(piece)) for piece in value]
    if type(value) is tuple:
        return tuple([_holding(list(piece)) for piece in value])
    return value


def _text_method(name: str) -> Any:
    def method(self: bytearray, /, *arguments: Any, **keywords: Any) -> Any:
        return _as_result(getattr(to_bytes(self), name)(*arguments, **keywords))

    method.__name__ = name
    method.__qualname__ = "bytearray." + name
    return method


def _comparison(holds: Callable[[bytes, bytes], bool]) -> Any:
    def method(self: bytearray, other: object, /) -> Any:
        try:
            content = bytes_in(other)
        except (BufferError, ValueError):
            return NotImplemented
        return NotImplemented if content is None else holds(to_bytes(self), content)

    return method


def _addend(self: bytearray, other: object) -> list[int]:
    try:
        return list(to_bytes(other))
    except (TypeError, BufferError, ValueError):
        raise TypeError(f"can't concat {type_name(other)} to {type_name(self)}") from None


def _repeat_count(count: Any) -> int:
    if not _is_index(count):
        raise TypeError(f"can't multiply sequence by non-int of type '{type_name(count)}'")
    return to_count(count)


def _assign_slice(self: bytearray, bounds: slice, given: Any) -> None:
    if isinstance(given, (str, float, complex)) or _is_index(given):
        raise TypeError("can assign only bytes, buffers, or iterables of ints in range(0, 256)")
    items = _items_from(given, "cannot convert '{}' object to bytearray")
    store = self.__everypath_store__
    start, stop, step = bounds.indices(len(store))
    count = len(range(start, stop, step))
    if step != 1 and items and len(items) != count:
        raise ValueError(
            f"attempt to assign bytes of size {len(items)} to extended slice of size {count}"
        )
    if self.__everypath_weak__ and len(items) != count:
        _will_resize(self)
    if step == 1 or items:
        store[bounds] = items
    else:
        del store[bounds]


class bytearray:
    """bytearray(source, encoding, errors): a sequence of bytes that can change."""

    __module__ = "builtins"
    __slots__ = ("__everypath_store__", "__everypath_weak__")
    __unmodelled__ = ("__alloc__", "__buffer__", "__release_buffer__")
    __everypath_store__: list[int]
    __everypath_weak__: tuple[Any, ...]  # the views that have not been released

    def __new__(cls, /, *arguments: object, **keywords: object) -> Any:
        return _holding([], cls)

    def __init__(self, source: Any = b"", encoding: Any = _ABSENT, errors: Any = _ABSENT) -> None:
        bytearray.clear(self)
        self.__everypath_store__[:] = _initial_items(source, encoding, errors)

    def __everypath_layout__(self) -> tuple[str, int]:
        return "B", 1

    def __len__(self) -> int:
        return len(self.__everypath_store__)

    def __iter__(self) -> Any:
        return iter(self.__everypath_store__)

    def __getitem__(self, key: Any, /) -> Any:
        if type(key) is slice:
            return _holding(self.__everypath_store__[key])
        at = _index(key)
        _check_range(self, at)
        return self.__everypath_store__[at]

    def __setitem__(self, key: Any, value: Any, /) -> None:
        if type(key) is slice:
            _assign_slice(self, key, value)
            return
        at, byte = _index(key), to_byte(value)
        _check_range(self, at)
        self.__everypath_store__[at] = byte

    def __delitem__(self, key: Any, /) -> None:
        if type(key) is slice:
            _assign_slice(self, key, b"")
            return
        at = _index(key)
        _check_range(self, at)
        _will_resize(self)
        del self.__everypath_store__[at]

    def __contains__(self, wanted: Any, /) -> bool:
        return wanted in to_bytes(self)

    __eq__ = _comparison(lambda left, right: left == right)
    __ne__ = _comparison(lambda left, right: left != right)
    __lt__ = _comparison(lambda left, right: left < right)
    __le__ = _comparison(lambda left, right: left <= right)
    __gt__ = _comparison(lambda left, right: left > right)
    __ge__ = _comparison(lambda left, right: left >= right)

    def __add__(self, other: Any, /) -> Any:
        if bytes_in(other) is None and hasattr(type(other), "__radd__"):
            return NotImplemented
        return _holding(self.__everypath_store__ + _addend(self, other))

    def __iadd__(self, other: Any, /) -> Any:
        if bytes_in(other) is None and hasattr(type(other), "__radd__"):
            return NotImplemented
        items = _addend(self, other)
        if other is self and items:
            raise BufferError("Existing exports of data: object cannot be re-sized")
        bytearray.extend(self, other)
        return self

    def __mul__(self, count: Any, /) -> Any:
        if not _is_index(count) and hasattr(type(count), "__rmul__"):
            return NotImplemented
        return _holding(self.__everypath_store__ * _repeat_count(count))

    def __rmul__(self, count: Any, /) -> Any:
        return _holding(self.__everypath_store__ * _repeat_count(count))

    def __imul__(self, count: Any, /) -> Any:
        if not _is_index(count) and hasattr(type(count), "__rmul__"):
            return NotImplemented
        times = _repeat_count(count)
        if self.__everypath_weak__ and times != 1 and self.__everypath_store__:
            _will_resize(self)
        self.__everypath_store__ *= times
        return self

    def __mod__(self, values: Any, /) -> Any:
        return _holding(list(to_bytes(self) % values))

    def __rmod__(self, template: Any, /) -> Any:
        return template % self if isinstance(template, bytearray) else NotImplemented

    def __repr__(self) -> str:
        content = to_bytes(self)
        literal = repr(content)
        if literal.endswith('"') and not BYTEARRAY_REPR_SPARES_QUOTES:
            literal = literal.replace("'", "\\'")
        return f"{type(self).__name__}({literal})"

    def __str__(self) -> str:
        return bytearray.__repr__(self)

    def __reduce__(self) -> Any:
        return bytearray.__reduce_ex__(self, 2)

    def __reduce_ex__(self, proto: Any = 0, /) -> Any:
        content = to_bytes(self)
        arguments = (content,) if to_index(proto) >= 3 else (content.decode("latin-1"), "latin-1")
        return type(self), arguments if content else (), state_of(self)

    def append(self, item: Any, /) -> None:
        byte = to_byte(item)
        _will_resize(self)
        self.__everypath_store__.append(byte)

    def extend(self, iterable_of_ints: Any, /) -> None:
        items = _items_from(iterable_of_ints, "can't extend bytearray with {}")
        if self.__everypath_weak__ and items:
            _will_resize(self)
        self.__everypath_store__.extend(items)

    def insert(self, index: Any, item: Any, /) -> None:
        at, byte = to_count(index), to_byte(item)
        _will_resize(self)
        self.__everypath_store__.insert(at, byte)

    def pop(self, index: Any = -1, /) -> int:
        at, size = to_count(index), len(self.__everypath_store__)
        if size == 0:
            raise IndexError("pop from empty bytearray")
        if (at < -size) | (at >= size):
            raise IndexError("pop index out of range")
        _will_resize(self)
        return self.__everypath_store__.pop(at)

    def remove(self, value: Any, /) -> None:
        byte = to_byte(value)
        if byte not in self.__everypath_store__:
            raise ValueError("value not found in bytearray")
        _will_resize(self)
        self.__everypath_store__.remove(byte)

    def clear(self) -> None:
        if self.__everypath_weak__ and self.__everypath_store__:
            _will_resize(self)
        self.__everypath_store__.clear()

    def copy(self) -> Any:
        return _holding(self.__everypath_store__.copy())

    def reverse(self) -> None:
        self.__everypath_store__.reverse()

    if BYTEARRAY_HAS_RESIZE:

        def resize(self, size: Any, /) -> None:
            size, store = to_count(size), self.__everypath_store__
            if size < 0:
                raise ValueError(f"Can only resize to positive sizes, got {size}")
            if size != len(store):
                _will_resize(self)
                store[size:] = [0] * (size - len(store))

    if BYTEARRAY_HAS_TAKE_BYTES:

        def take_bytes(self, n: Any = None, /) -> bytes:
            store = self.__everypath_store__
            end = len(store) if n is None else to_index(n)
            if (end < -len(store)) | (end > len(store)):
                raise IndexError(f"can't take {end} bytes outside size {len(store)}")
            _will_resize(self)
            taken = bytes(store[:end])
            del store[:end]
            return taken

    @classmethod
    def fromhex(cls, string: str, /) -> Any:
        made = _holding(list(bytes.fromhex(string)))
        return made if cls is bytearray else cls(made)

    @staticmethod
    def maketrans(frm: Any, to: Any, /) -> bytes:
        return bytes.maketrans(frm, to)

    capitalize = _text_method("capitalize")
    center = _text_method("center")
    count = _text_method("count")
    decode = _text_method("decode")
    endswith = _text_method("endswith")
    expandtabs = _text_method("expandtabs")
    find = _text_method("find")
    hex = _text_method("hex")
    index = _text_method("index")
    isalnum = _text_method("isalnum")
    isalpha = _text_method("isalpha")
    isascii = _text_method("isascii")
    isdigit = _text_method("isdigit")
    islower = _text_method("islower")
    isspace = _text_method("isspace")
    istitle = _text_method("istitle")
    isupper = _text_method("isupper")
    join = _text_method("join")
    ljust = _text_method("ljust")
    lower = _text_method("lower")
    lstrip = _text_method("lstrip")
    partition = _text_method("partition")
    removeprefix = _text_method("removeprefix")
    removesuffix = _text_method("removesuffix")
    replace = _text_method("replace")
    rfind = _text_method("rfind")
    rindex = _text_method("rindex")
    rjust = _text_method("rjust")
    rpartition = _text_method("rpartition")
    rsplit = _text_method("rsplit")
    rstrip = _text_method("rstrip")
    split = _text_method("split")
    splitlines = _text_method("splitlines")
    startswith = _text_method("startswith")
    strip = _text_method("strip")
    swapcase = _text_method("swapcase")
    title = _text_method("title")
    translate = _text_method("translate")
    upper = _text_method("upper")
    zfill = _text_method("zfill")
