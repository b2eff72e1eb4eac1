"""The operators as functions."""

from __future__ import annotations

from _native import same_or_equal
from runtime.sequences import count as _count
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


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


class itemgetter:
    def __init__(self, item: Any, /, *items: Any) -> None:
        self._keys = (item, *items)

    def __call__(self, obj: Any, /) -> Any:
        if len(self._keys) == 1:
            return obj[self._keys[0]]
        return tuple([obj[key] for key in self._keys])


class attrgetter:
    def __init__(self, attr: str, /, *attrs: str) -> None:
        if not all(isinstance(name, str) for name in (attr, *attrs)):
            raise TypeError("attribute name must be a string")
        self._paths = [name.split(".") for name in (attr, *attrs)]

    def __call__(self, obj: Any, /) -> Any:
        found = []
        for path in self._paths:
            value = obj
            for name in path:
                value = getattr(value, name)
            found.append(value)
        return found[0] if len(found) == 1 else tuple(found)


class methodcaller:
    def __init__(self, name: str, /, *args: Any, **kwargs: Any) -> None:
        if not isinstance(name, str):
            raise TypeError("method name must be a string")
        self._name = name
        self._args = args
        self._kwargs = kwargs

    def __call__(self, obj: Any, /) -> Any:
        return getattr(obj, self._name)(*self._args, **self._kwargs)


inv = invert
abs = abs
