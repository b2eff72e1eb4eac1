"""`memoryview`: a window on the store of a bytes-like object."""

from __future__ import annotations

from _native import alias, bytes_of_ints, make_instance, payload, type_name, unsupported
from runtime.buffers import is_buffer, is_exporter
from runtime.numbers import to_float
from runtime.octets import to_c_string
from runtime.packing import FLOAT_CODES, SIZES, limits, pack, unpack
from runtime.patterns import SEQUENCE
from runtime.sequences import to_count, to_index
from runtime.versions import MEMORYVIEW_IS_GENERIC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class _Window:
    """Which bytes of a store a view shows, and as what. Only the first dimension can have gaps."""

    def __init__(self, owner: Any, store: Any, format: str, start: int, shape: Any) -> None:
        self.owner = owner
        self.store = store
        self.is_read_only = type(store) is bytes
        self.format = format
        self.code = format[-1]
        self.itemsize = SIZES[self.code]
        self.start = start
        self.shape = shape
        self.row_size = self.itemsize
        for extent in shape[1:]:
            self.row_size *= extent
        self.stride = self.row_size
        self.rows = shape[0] if shape else 1
        self.nbytes = self.rows * self.row_size

    def reshaped(self, format: str, start: int, shape: Any) -> _Window:
        window = _Window(self.owner, self.store, format, start, shape)
        window.is_read_only = self.is_read_only
        return window

    def sliced(self, bounds: slice) -> _Window:
        first, stop, step = bounds.indices(self.rows)
        shape = (len(range(first, stop, step)), *self.shape[1:])
        window = self.reshaped(self.format, self.start + first * self.stride, shape)
        window.stride = self.stride * step
        return window

    def is_contiguous(self) -> bool:
        return bool((self.stride == self.row_size) | (self.rows == 1))

    def strides(self) -> tuple[int, ...]:
        inner, size = [], self.row_size
        for extent in self.shape[1:]:
            size //= extent
            inner.append(size)
        return (self.stride, *inner) if self.shape else ()

    def content(self) -> bytes:
        if self.is_contiguous():
            return bytes_of_ints(self.store[self.start : self.start + self.nbytes])
        starts = [self.start + row * self.stride for row in range(self.rows)]
        return b"".join([bytes_of_ints(self.store[at : at + self.row_size]) for at in starts])

    def locate(self, indices: tuple[Any, ...]) -> int:
        at, strides = self.start, self.strides()
        for dimension, key in enumerate(indices):
            index, extent = to_index(key), self.shape[dimension]
            if (index < -extent) | (index >= extent):
                raise IndexError(f"index out of bounds on dimension {dimension + 1}")
            at += (index + extent * (index < 0)) * strides[dimension]
        return at

    def read(self, at: int) -> Any:
        if self.code == "w":
            raise NotImplementedError("memoryview: format w not supported")
        return unpack(self.code, self.store, at)

    def nested(self, at: int, dimension: int) -> Any:
        if dimension == len(self.shape):
            return self.read(at)
        stride = self.strides()[dimension]
        return [self.nested(at + i * stride, dimension + 1) for i in range(self.shape[dimension])]


def _show(window: _Window) -> Any:
    view = make_instance(memoryview)
    view.__everypath_window__ = window
    view.__everypath_store__ = window.store
    view.__everypath_span__ = (window.start, window.nbytes, window.is_contiguous())
    if type(window.store) is list:
        window.owner.__everypath_weak__ += (view,)
    return view


def _open(view: memoryview) -> _Window:
    window = view.__everypath_window__
    if window is None:
        raise ValueError("operation forbidden on released memoryview object")
    return window


def _window_on(source: Any) -> _Window:
    if type(source) is memoryview:
        return _open(source)
    if isinstance(source, bytes):
        return _Window(source, payload(source), "B", 0, (len(payload(source)),))
    if is_exporter(source):
        format, itemsize = source.__everypath_layout__()
        store = source.__everypath_store__
        return _Window(source, store, format, 0, (len(store) // itemsize,))
    if hasattr(type(source), "__buffer__"):
        unsupported("a class that defines __buffer__ is not modelled")
    raise TypeError(f"memoryview: a bytes-like object is required, not '{type_name(source)}'")


def _is_index(key: object) -> bool:
    return hasattr(type(key), "__index__")


def _place(window: _Window, key: Any) -> int:
    """Where the one item lies that `key` names."""
    rank = len(window.shape)
    if rank == 0:
        if key is ... or (type(key) is tuple and not key):
            return window.start
        raise TypeError("invalid indexing of 0-dim memory")
    if _is_index(key):
        if rank > 1:
            raise NotImplementedError("multi-dimensional sub-views are not implemented")
        return window.locate((key,))
    if isinstance(key, tuple) and all([_is_index(part) for part in key]):
        if len(key) < rank:
            raise NotImplementedError("sub-views are not implemented")
        if len(key) > rank:
            raise TypeError(f"cannot index {rank}-dimension view with {len(key)}-element tuple")
        return window.locate(key)
    if isinstance(key, tuple) and all([type(part) is slice for part in key]):
        raise NotImplementedError("multi-dimensional slicing is not implemented")
    raise TypeError("memoryview: invalid slice key")


def _packed(window: _Window, value: Any) -> list[int]:
    code = window.code
    if code == "?":
        return [int(bool(value))]
    item: Any
    if code in FLOAT_CODES:
        item = to_float(value)
    elif code == "c":
        item = value if isinstance(value, bytes) else None
    else:
        item = to_index(value) if _is_index(value) else None
    if item is None:
        raise TypeError(f"memoryview: invalid type for format '{code}'")
    if code in FLOAT_CODES:
        return pack(code, item)
    least, greatest = limits(code)
    if len(item) != 1 if code == "c" else (item < least) | (item > greatest):
        raise ValueError(f"memoryview: invalid value for format '{code}'")
    return list(item) if code == "c" else pack(code, item)


def _copy_into(target: _Window, value: Any) -> None:
    if len(target.shape) != 1:
        raise NotImplementedError(
            "memoryview slice assignments are currently restricted to ndim = 1"
        )
    if not is_buffer(value):
        raise TypeError(f"a bytes-like object is required, not '{type_name(value)}'")
    source = _window_on(value)
    if source.code != target.code or source.shape != target.shape:
        raise ValueError("memoryview assignment: lvalue and rvalue have different structures")
    content, size = source.content(), target.itemsize
    if target.is_contiguous():
        target.store[target.start : target.start + target.nbytes] = content
        return
    for row in range(target.rows):
        at = target.start + row * target.stride
        target.store[at : at + size] = content[row * size : (row + 1) * size]


def _cast_shape(shape: Any) -> tuple[int, ...]:
    for extent in shape:
        if not isinstance(extent, int):
            raise TypeError("memoryview.cast(): elements of shape must be integers")
        if to_count(extent) <= 0:
            raise ValueError("memoryview.cast(): elements of shape must be integers > 0")
    return tuple([to_index(extent) for extent in shape])


def _field(read: Any) -> Any:
    return property(lambda self: read(_open(self)))


def _is_fortran(window: _Window) -> bool:
    return window.is_contiguous() and sum([extent > 1 for extent in window.shape]) <= 1


class memoryview:
    __module__ = "builtins"
    __slots__ = (
        "__everypath_span__",
        "__everypath_store__",
        "__everypath_window__",
        "__weakref__",
    )
    __everypath_pattern_flag__ = SEQUENCE
    __unmodelled__ = ("__buffer__", "__release_buffer__", "count", "index")
    __everypath_window__: _Window | None
    __everypath_span__: tuple[int, int, bool] | None
    __everypath_store__: Any

    def __new__(cls, object: Any) -> Any:
        return _show(_window_on(object))

    if MEMORYVIEW_IS_GENERIC:

        def __class_getitem__(cls, arguments: object) -> Any:
            return alias(cls, arguments)

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'memoryview' is not an acceptable base type")

    obj = _field(lambda window: window.owner)
    nbytes = _field(lambda window: window.nbytes)
    readonly = _field(lambda window: window.is_read_only)
    itemsize = _field(lambda window: window.itemsize)
    format = _field(lambda window: window.format)
    ndim = _field(lambda window: len(window.shape))
    shape = _field(lambda window: window.shape)
    strides = _field(_Window.strides)
    suboffsets = _field(lambda window: ())
    contiguous = c_contiguous = _field(_Window.is_contiguous)
    f_contiguous = _field(_is_fortran)

    def __len__(self) -> int:
        window = _open(self)
        if not window.shape:
            unsupported("the length of a memoryview without dimensions is not modelled")
        return window.rows

    def __getitem__(self, key: Any, /) -> Any:
        window = _open(self)
        if type(key) is slice and window.shape:
            return _show(window.sliced(key))
        if key is ... and not window.shape:
            return self
        at = _place(window, key)
        return _open(self).read(at)

    def __setitem__(self, key: Any, value: Any, /) -> None:
        window = _open(self)
        if window.is_read_only:
            raise TypeError("cannot modify read-only memory")
        if type(key) is slice and window.shape:
            target = window.sliced(key)
            _open(self)  # an `__index__` may have released it
            _copy_into(target, value)
            return
        at = _place(window, key)
        item = _packed(window, value)
        _open(self).store[at : at + window.itemsize] = item

    def __delitem__(self, key: Any, /) -> None:
        if _open(self).is_read_only:
            raise TypeError("cannot modify read-only memory")
        raise TypeError("cannot delete memory")

    def __iter__(self) -> Any:
        window = _open(self)
        if not window.shape:
            raise TypeError("invalid indexing of 0-dim memory")
        if len(window.shape) > 1:
            raise NotImplementedError("multi-dimensional sub-views are not implemented")
        return (self[at] for at in range(window.rows))

    def __eq__(self, other: object, /) -> Any:
        mine = self.__everypath_window__
        if mine is None or (type(other) is memoryview and other.__everypath_window__ is None):
            return self is other
        if not is_buffer(other):
            return NotImplemented
        theirs = _window_on(other)
        if mine.code == "w" or theirs.code == "w" or mine.shape != theirs.shape:
            return False
        if mine.code == theirs.code and mine.code not in (*FLOAT_CODES, "?"):
            return mine.content() == theirs.content()
        left = mine.reshaped(mine.format, 0, (mine.nbytes // mine.itemsize,))
        right = theirs.reshaped(theirs.format, 0, left.shape)
        left.store, right.store = mine.content(), theirs.content()
        return all([a == b for a, b in zip(left.nested(0, 0), right.nested(0, 0))])

    def __hash__(self) -> int:
        if self.__everypath_window__ is None:
            unsupported("the hash of a released memoryview is not modelled")
        window = _open(self)
        if not window.is_read_only:
            raise ValueError("cannot hash writable memoryview object")
        if window.code not in ("B", "b", "c"):
            raise ValueError("memoryview: hashing is restricted to formats 'B', 'b' or 'c'")
        hash(window.owner)
        return hash(window.content())

    def __repr__(self) -> str:
        state = "released memory" if self.__everypath_window__ is None else "memory"
        return f"<{state} at {id(self):#x}>"

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        raise TypeError("cannot pickle 'memoryview' object")

    def __enter__(self) -> memoryview:
        _open(self)
        return self

    def __exit__(self, *details: object) -> None:
        self.release()

    def release(self) -> None:
        window = self.__everypath_window__
        if window is not None and type(window.store) is list:
            others = [view for view in window.owner.__everypath_weak__ if view is not self]
            window.owner.__everypath_weak__ = tuple(others)
        self.__everypath_window__ = self.__everypath_span__ = None
        self.__everypath_store__ = b""

    def tobytes(self, order: str | None = "C") -> bytes:
        window = _open(self)
        if order not in (None, "C", "F", "A"):
            if not isinstance(order, str):
                raise TypeError(
                    f"tobytes() argument 'order' must be str or None, not {type_name(order)}"
                )
            to_c_string(order)
            raise ValueError("order must be 'C', 'F' or 'A'")
        if order == "F" and len(window.shape) > 1:
            unsupported("the bytes of a memoryview in Fortran's order are not modelled")
        return window.content()

    def hex(self, *arguments: Any, **keywords: Any) -> str:
        return _open(self).content().hex(*arguments, **keywords)

    def tolist(self) -> Any:
        window = _open(self)
        if window.code == "B" and len(window.shape) == 1:
            return list(window.content())
        return window.nested(window.start, 0)

    def toreadonly(self) -> Any:
        window = _open(self)
        locked = window.reshaped(window.format, window.start, window.shape)
        locked.stride, locked.is_read_only = window.stride, True
        return _show(locked)

    def cast(self, format: str, shape: Any = ...) -> Any:
        if not isinstance(format, str):
            raise TypeError(f"cast() argument 'format' must be str, not {type_name(format)}")
        window = _open(self)
        if not window.is_contiguous():
            raise TypeError("memoryview: casts are restricted to C-contiguous views")
        if (shape is not ... or len(window.shape) != 1) and window.rows == 0:
            raise TypeError("memoryview: cannot cast view with zeros in shape or strides")
        if shape is not ...:
            if not isinstance(shape, (list, tuple)):
                raise TypeError("shape must be a list or a tuple")
            if len(shape) > 64:
                raise ValueError("memoryview: number of dimensions must not exceed 64")
            if len(window.shape) != 1 and len(shape) != 1:
                raise TypeError("memoryview: cast must be 1D -> ND or ND -> 1D")
        code = format.encode("ascii").decode().removeprefix("@")
        if code == "e":
            unsupported("a memoryview of half floats is not modelled")
        if code not in SIZES or code == "w":
            raise ValueError(
                "memoryview: destination format must be a native single character format "
                "prefixed with an optional '@'"
            )
        if code not in ("B", "b", "c") and window.code not in ("B", "b", "c"):
            raise TypeError("memoryview: cannot cast between two non-byte formats")
        if window.nbytes % SIZES[code]:
            raise TypeError("memoryview: length is not a multiple of itemsize")
        extents = (window.nbytes // SIZES[code],) if shape is ... else _cast_shape(shape)
        recast = window.reshaped(format, window.start, extents)
        if recast.nbytes != window.nbytes:
            raise TypeError("memoryview: product(shape) * itemsize != buffer size")
        return _show(recast)
