"""The module `_contextvars`."""

from __future__ import annotations

from _native import alias, type_name
from runtime.versions import TOKEN_IS_A_CONTEXT_MANAGER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__everypath_complete__ = True


class _Final:
    __slots__ = ()
    __unmodelled__ = ()

    def __init_subclass__(cls) -> None:
        if _Final not in cls.__bases__:
            base = cls.__bases__[0].__name__
            raise TypeError(f"type '_contextvars.{base}' is not an acceptable base type")

    def __reduce_ex__(self, protocol: object, /) -> Any:
        raise TypeError(f"cannot pickle '_contextvars.{type_name(self)}' object")


class _Missing:
    __slots__ = ()

    def __repr__(self) -> str:
        return "<Token.MISSING>"


_MISSING: Any = _Missing()


def _key(variable: object) -> Any:
    if type(variable) is not ContextVar:
        raise TypeError(f"a ContextVar key was expected, got {variable!r}")
    return variable


class Context(_Final):
    __slots__ = ("__weakref__", "_is_entered", "_values")
    __unmodelled__ = ()

    def __init__(self, /, *arguments: object, **keywords: object) -> None:
        if arguments or keywords:
            raise TypeError("Context() does not accept any arguments")
        self._values: dict[ContextVar, Any] = {}
        self._is_entered = False

    def run(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        global _current
        if self._is_entered:
            raise RuntimeError(f"cannot enter context: {self!r} is already entered")
        outer, _current, self._is_entered = _current, self, True
        try:
            return function(*arguments, **keywords)
        finally:
            _current, self._is_entered = outer, False

    def copy(self) -> Context:
        twin = Context()
        twin._values = self._values.copy()
        return twin

    def get(self, variable: ContextVar, default: Any = None, /) -> Any:
        return self._values.get(_key(variable), default)

    def __getitem__(self, variable: ContextVar, /) -> Any:
        return self._values[_key(variable)]

    def __contains__(self, variable: ContextVar, /) -> bool:
        return _key(variable) in self._values

    def __len__(self) -> int:
        return len(self._values)

    def __iter__(self) -> Any:
        return iter(self.keys())

    # CPython orders these by address, as it does a set.
    def keys(self) -> Any:
        return list(set(self._values))

    def values(self) -> Any:
        return [self._values[variable] for variable in self]

    def items(self) -> Any:
        return [(variable, self._values[variable]) for variable in self]

    def __eq__(self, other: object, /) -> Any:
        return self._values == other._values if type(other) is Context else NotImplemented


class ContextVar(_Final):
    __slots__ = ("_default", "_name")
    __unmodelled__ = ()

    def __init__(self, /, *arguments: Any, default: Any = _MISSING) -> None:
        if len(arguments) != 1:
            count = len(arguments)
            raise TypeError(f"ContextVar() takes exactly 1 positional argument ({count} given)")
        (name,) = arguments
        if not isinstance(name, str):
            raise TypeError("context variable name must be a str")
        if type(name) is not str:
            hash(name)
        self._name = name
        self._default = default

    def __class_getitem__(cls, item: object) -> Any:
        return alias(cls, item)

    @property
    def name(self) -> str:
        return self._name

    def get(self, default: Any = _MISSING, /) -> Any:
        value = _current._values.get(self, self._default if default is _MISSING else default)
        if value is _MISSING:
            raise LookupError(self)
        return value

    def set(self, value: Any, /) -> Token:
        token = object.__new__(Token)
        token._context, token._variable, token._is_used = _current, self, False
        token._before = _current._values.get(self, _MISSING)
        _current._values[self] = value
        return token

    def reset(self, token: Token, /) -> None:
        if type(token) is not Token:
            raise TypeError(f"expected an instance of Token, got {token!r}")
        if token._is_used:
            raise RuntimeError(f"{token!r} has already been used once")
        if token._variable is not self:
            raise ValueError(f"{token!r} was created by a different ContextVar")
        if token._context is not _current:
            raise ValueError(f"{token!r} was created in a different Context")
        token._is_used = True
        if token._before is _MISSING:
            del _current._values[self]
        else:
            _current._values[self] = token._before

    def __repr__(self) -> str:
        default = "" if self._default is _MISSING else f" default={self._default!r}"
        return f"<ContextVar name={self._name!r}{default} at {id(self):#x}>"


class Token(_Final):
    __slots__ = ("_before", "_context", "_is_used", "_variable")
    __unmodelled__ = ()
    __hash__ = None  # type: ignore[assignment]
    MISSING = _MISSING
    _before: Any
    _context: Context
    _is_used: bool
    _variable: ContextVar

    def __new__(cls, /, *arguments: object, **keywords: object) -> Any:
        raise RuntimeError("Tokens can only be created by ContextVars")

    def __class_getitem__(cls, item: object) -> Any:
        return alias(cls, item)

    @property
    def var(self) -> ContextVar:
        return self._variable

    @property
    def old_value(self) -> Any:
        return self._before

    def __repr__(self) -> str:
        return f"<Token{' used' * self._is_used} var={self._variable!r} at {id(self):#x}>"

    if TOKEN_IS_A_CONTEXT_MANAGER:

        def __enter__(self) -> Token:
            return self

        def __exit__(self, *details: object) -> None:
            self._variable.reset(self)


_current = Context()


def copy_context() -> Context:
    return _current.copy()
