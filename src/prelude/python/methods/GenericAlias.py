"""Methods of `list[int]` and, where they are alike, of `int | None`."""

from __future__ import annotations

from _native import alias, alias_parts, make_instance, payload, same_or_equal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_GenericAlias: Any = type(list[int])


class Starred(_GenericAlias):  # type: ignore[misc]
    """`*tuple[int]`."""

    __slots__ = ()
    __unmodelled__ = ()
    __everypath_stands_for__ = _GenericAlias
    __unpacked__ = True

    @property
    def __typing_unpacked_tuple_args__(self) -> Any:
        return self.__args__ if self.__origin__ is tuple else None

    def __getitem__(self, key: object) -> Any:
        return make_instance(Starred, payload(self)[key])

    def __eq__(self, other: object) -> Any:
        return type(other) is Starred and payload(self) == payload(other)

    def __ne__(self, other: object) -> Any:
        return not self == other

    def __hash__(self) -> int:
        return hash(payload(self))

    def __repr__(self) -> str:
        return f"*{payload(self)!r}"


def construct(origin: object, arguments: object, /) -> Any:
    return alias(origin, arguments)


def instantiate(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
    made = self.__origin__(*arguments, **keywords)
    try:  # noqa: SIM105 (`suppress` would load a module)
        made.__orig_class__ = self
    except (AttributeError, TypeError):
        pass
    return made


def starred(self: Any, /) -> Iterator[Any]:
    return iter((make_instance(Starred, self),))


def __parameters__(self: Any, /) -> tuple[Any, ...]:
    from runtime.generics import variables_in

    return variables_in(self.__args__)


def __unpacked__(self: Any, /) -> bool:
    return False


def __typing_unpacked_tuple_args__(self: Any, /) -> None:
    return None


def __mro_entries__(self: Any, bases: object, /) -> tuple[Any]:
    return (self.__origin__,)


def __instancecheck__(self: Any, instance: object, /) -> bool:
    raise TypeError("isinstance() argument 2 cannot be a parameterized generic")


def __subclasscheck__(self: Any, cls: object, /) -> bool:
    raise TypeError("issubclass() argument 2 cannot be a parameterized generic")


def __reduce__(self: Any, /) -> Any:
    return _GenericAlias, alias_parts(self)


def __dir__(self: Any, /) -> list[str]:
    return list(dict.fromkeys([*dir(self.__origin__), "__args__", "__origin__", "__parameters__"]))


def __eq__(self: Any, other: Any, /) -> bool:
    (origin, mine), (other_origin, theirs) = alias_parts(self), alias_parts(other)
    if origin is not None:
        return bool(same_or_equal(origin, other_origin) and mine == theirs)
    return len(mine) == len(theirs) and all([option in theirs for option in mine])


def _written(part: Any) -> str:
    if part is ...:
        return "..."
    if type(part) is list:
        return f"[{', '.join([_written(item) for item in part])}]"
    is_alias = hasattr(part, "__origin__") and hasattr(part, "__args__")
    name = None if is_alias else getattr(part, "__qualname__", None)
    module = None if name is None else getattr(part, "__module__", None)
    if module is None:
        return repr(part)
    return f"{name}" if module == "builtins" else f"{module}.{name}"


def __repr__(self: Any, /) -> str:
    origin, arguments = alias_parts(self)
    if origin is None:
        return " | ".join(["None" if each is type(None) else _written(each) for each in arguments])
    return f"{_written(origin)}[{', '.join([_written(each) for each in arguments]) or '()'}]"
