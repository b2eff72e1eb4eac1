"""Methods of `property`."""

from __future__ import annotations

from _native import get_own, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def construct(fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None) -> property:
    return property(fget, fset, fdel, doc)


def __init__(
    self: property, /, fget: Any = None, fset: Any = None, fdel: Any = None, doc: Any = None
) -> None:
    for name, part in (("fget", fget), ("fset", fset), ("fdel", fdel), ("__everypath_doc__", doc)):
        set_own(self, name, part)
    # The `__doc__` of a subclass would hide the field.
    if type(self) is not property and doc is None and fget is not None:
        self.__doc__ = getattr(fget, "__doc__", None)


def __doc__(self: property, /) -> Any:  # type: ignore[no-redef]
    given = get_own(self, "__everypath_doc__")
    return getattr(self.fget, "__doc__", None) if given is None and self.fget is not None else given


def __isabstractmethod__(self: property, /) -> bool:
    accessors = (self.fget, self.fset, self.fdel)
    return any([getattr(each, "__isabstractmethod__", False) for each in accessors])


def __set_name__(self: property, owner: object, name: object, /) -> None:
    set_own(self, "__everypath_name__", name)


def __name__(self: property, /) -> Any:  # type: ignore[no-redef]
    given = get_own(self, "__everypath_name__")
    return self.fget.__name__ if given is None else given  # type: ignore[union-attr]


def __get__(self: property, instance: object, owner: object = None, /) -> Any:
    if instance is None:
        return self
    if self.fget is None:
        raise AttributeError("property has no getter")
    return self.fget(instance)


def __set__(self: property, instance: object, value: object, /) -> None:
    if self.fset is None:
        raise AttributeError("property has no setter")
    self.fset(instance, value)


def __delete__(self: property, instance: object, /) -> None:
    if self.fdel is None:
        raise AttributeError("property has no deleter")
    self.fdel(instance)
