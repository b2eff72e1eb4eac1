"""The operators as functions."""

from __future__ import annotations

from _native import enter_repr, leave_repr, same_or_equal
from runtime.sequences import count as _count
from runtime.sequences import to_count, to_index
from runtime.special import length_hint as _length_hint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "abs", "add", "and_", "attrgetter", "call", "concat", "contains", "countOf", "delitem",
    "eq", "floordiv", "ge", "getitem", "gt", "iadd", "iand", "iconcat", "ifloordiv", "ilshift",
    "imatmul", "imod", "imul", "index", "indexOf", "inv", "invert", "ior", "ipow", "irshift",
    "is_", "is_not", "isub", "itemgetter", "itruediv", "ixor", "le", "length_hint", "lshift",
    "lt", "matmul", "methodcaller", "mod", "mul", "ne", "neg", "not_", "or_", "pos", "pow",
    "rshift", "setitem", "sub", "truediv", "truth", "xor",
]  # fmt: skip


def lt(a: Any, b: Any, /) -> Any:
    return a < b


def le(a: Any, b: Any, /) -> Any:
    return a <= b


def eq(a: Any, b: Any, /) -> Any:
    return a == b


def ne(a: Any, b: Any, /) -> Any:
    return a != b


def ge(a: Any, b: Any, /) -> Any:
    return a >= b


def gt(a: Any, b: Any, /) -> Any:
    return a > b


def is_(a: Any, b: Any, /) -> Any:
    return a is b


def is_not(a: Any, b: Any, /) -> Any:
    return a is not b


def add(a: Any, b: Any, /) -> Any:
    return a + b


def sub(a: Any, b: Any, /) -> Any:
    return a - b


def mul(a: Any, b: Any, /) -> Any:
    return a * b


def matmul(a: Any, b: Any, /) -> Any:
    return a @ b


def truediv(a: Any, b: Any, /) -> Any:
    return a / b


def floordiv(a: Any, b: Any, /) -> Any:
    return a // b


def mod(a: Any, b: Any, /) -> Any:
    return a % b


def pow(a: Any, b: Any, /) -> Any:
    return a**b


def lshift(a: Any, b: Any, /) -> Any:
    return a << b


def rshift(a: Any, b: Any, /) -> Any:
    return a >> b


def and_(a: Any, b: Any, /) -> Any:
    return a & b


def or_(a: Any, b: Any, /) -> Any:
    return a | b


def xor(a: Any, b: Any, /) -> Any:
    return a ^ b


def iadd(a: Any, b: Any, /) -> Any:
    a += b
    return a


def isub(a: Any, b: Any, /) -> Any:
    a -= b
    return a


def imul(a: Any, b: Any, /) -> Any:
    a *= b
    return a


def imatmul(a: Any, b: Any, /) -> Any:
    a @= b
    return a


def itruediv(a: Any, b: Any, /) -> Any:
    a /= b
    return a


def ifloordiv(a: Any, b: Any, /) -> Any:
    a //= b
    return a


def imod(a: Any, b: Any, /) -> Any:
    a %= b
    return a


def ipow(a: Any, b: Any, /) -> Any:
    a **= b
    return a


def ilshift(a: Any, b: Any, /) -> Any:
    a <<= b
    return a


def irshift(a: Any, b: Any, /) -> Any:
    a >>= b
    return a


def iand(a: Any, b: Any, /) -> Any:
    a &= b
    return a


def ior(a: Any, b: Any, /) -> Any:
    a |= b
    return a


def ixor(a: Any, b: Any, /) -> Any:
    a ^= b
    return a


def neg(a: Any, /) -> Any:
    return -a


def pos(a: Any, /) -> Any:
    return +a


def invert(a: Any, /) -> Any:
    return ~a


def not_(a: Any, /) -> Any:
    return not a


def truth(a: Any, /) -> Any:
    return bool(a)


def index(a: Any, /) -> Any:
    return to_index(a)


def contains(a: Any, b: Any, /) -> Any:
    return b in a


def getitem(a: Any, b: Any, /) -> Any:
    return a[b]


def setitem(a: Any, b: Any, c: Any, /) -> Any:
    a[b] = c


def delitem(a: Any, b: Any, /) -> Any:
    del a[b]


def _require_sequence(operand: object) -> None:
    if not hasattr(operand, "__getitem__"):
        raise TypeError(f"'{type(operand).__name__}' object can't be concatenated")


def concat(a: Any, b: Any, /) -> Any:
    _require_sequence(a)
    return a + b


def iconcat(a: Any, b: Any, /) -> Any:
    _require_sequence(a)
    return iadd(a, b)


def countOf(a: Any, b: Any, /) -> int:
    return _count(a, b)


def indexOf(a: Any, b: Any, /) -> int:
    for at, item in enumerate(a):
        if same_or_equal(item, b):
            return at
    raise ValueError("sequence.index(x): x not in sequence")


def call(obj: Any, /, *args: Any, **kwargs: Any) -> Any:
    return obj(*args, **kwargs)


def length_hint(obj: Any, default: Any = 0, /) -> int:
    return _length_hint(obj, to_count(default))


def _compare_digest(a: Any, b: Any, /) -> bool:
    if isinstance(a, str) and isinstance(b, str):
        if not (a.isascii() and b.isascii()):
            raise TypeError("comparing strings with non-ASCII characters is not supported")
        return str.__eq__(a, b)
    if isinstance(a, bytes) and isinstance(b, bytes):
        return bytes.__eq__(a, b)
    return bytes(memoryview(a)) == bytes(memoryview(b))


def _written_as_call(made: object, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> str:
    title = "operator." + type(made).__name__
    if not enter_repr(made):
        return f"{title}(...)"
    try:
        shown = [*map(repr, arguments), *[f"{name}={value!r}" for name, value in keywords.items()]]
    finally:
        leave_repr()
    return f"{title}({', '.join(shown)})"


class itemgetter:
    __module__ = "operator"
    __slots__ = ("_keys",)
    __unmodelled__ = ()

    def __init__(self, item: Any, /, *items: Any) -> None:
        self._keys = (item, *items)

    def __call__(self, obj: Any, /) -> Any:
        if len(self._keys) == 1:
            return obj[self._keys[0]]
        return tuple([obj[key] for key in self._keys])

    def __repr__(self) -> str:
        return _written_as_call(self, self._keys, {})

    def __reduce__(self) -> Any:
        return type(self), self._keys


class attrgetter:
    __module__ = "operator"
    __slots__ = ("_names", "_paths")
    __unmodelled__ = ()

    def __init__(self, attr: str, /, *attrs: str) -> None:
        self._names = (attr, *attrs)
        if not all(isinstance(name, str) for name in self._names):
            raise TypeError("attribute name must be a string")
        self._paths = tuple([tuple(name.split(".")) for name in self._names])

    def __call__(self, obj: Any, /) -> Any:
        found = []
        for path in self._paths:
            value = obj
            for name in path:
                value = getattr(value, name)
            found.append(value)
        return found[0] if len(found) == 1 else tuple(found)

    def __repr__(self) -> str:
        return _written_as_call(self, self._names, {})

    def __reduce__(self) -> Any:
        return type(self), self._names


class methodcaller:
    __module__ = "operator"
    __slots__ = ("_args", "_kwargs", "_name")
    __unmodelled__ = ()

    def __init__(self, name: str, /, *args: Any, **kwargs: Any) -> None:
        if not isinstance(name, str):
            raise TypeError("method name must be a string")
        self._name = name
        self._args = args
        self._kwargs = kwargs

    def __call__(self, obj: Any, /) -> Any:
        return getattr(obj, self._name)(*self._args, **self._kwargs)

    def __repr__(self) -> str:
        return _written_as_call(self, (self._name, *self._args), self._kwargs)

    def __reduce__(self) -> Any:
        if not self._kwargs:
            return type(self), (self._name, *self._args)
        from functools import partial

        return partial(type(self), self._name, **self._kwargs), self._args


inv = invert
_absolute = abs


def abs(a: Any, /) -> Any:
    return _absolute(a)
