"""The class `sentinel`."""

from __future__ import annotations

from _native import make_instance, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class sentinel:
    __module__ = "builtins"
    __slots__ = ("__everypath_name__", "__everypath_repr__")
    __unmodelled__ = ()
    __everypath_name__: str
    __everypath_repr__: str

    def __new__(cls, name: str, /, *, repr: str | None = None) -> Any:
        if not isinstance(name, str):
            raise TypeError(f"sentinel() argument 1 must be str, not {type_name(name)}")
        if repr is not None and not isinstance(repr, str):
            raise TypeError(
                f"sentinel() argument 'repr' must be str or None, not {type_name(repr)}"
            )
        made = make_instance(cls)
        made.__everypath_name__ = name
        made.__everypath_repr__ = name if repr is None else repr
        return made

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'sentinel' is not an acceptable base type")

    @property
    def __name__(self) -> str:
        return self.__everypath_name__

    def __repr__(self) -> str:
        return self.__everypath_repr__

    def __reduce__(self) -> str:
        return self.__everypath_name__

    def __copy__(self) -> sentinel:
        return self

    def __deepcopy__(self, memo: object, /) -> sentinel:
        return self

    def __or__(self, other: object, /) -> Any:
        from typing import Union

        return Union[self, other]  # noqa: UP007

    def __ror__(self, other: object, /) -> Any:
        from typing import Union

        return Union[other, self]  # noqa: UP007
