"""Methods of `object`."""

from __future__ import annotations

from _native import apparent_class, current_frame, is_stand_in, open_text, recall, special

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def __ne__(self: object, other: object, /) -> Any:
    alike = special(self, "__eq__")(other)
    return alike if alike is NotImplemented else not alike


def _is_for_a_docstring() -> bool:
    """`dataclass` has `inspect` print the defaults of a class, and then searches that text."""
    if "inspect" not in (recall("sys.modules") or ()):
        return False
    frame = current_frame(0)
    return frame is not None and frame.f_globals.get("__name__") == "inspect"


def __repr__(self: object, /) -> str:
    cls = type(self)
    if is_stand_in(cls):  # CPython's class may have a `__repr__` of its own
        return open_text("", f"the text of a {cls.__name__}")
    module = "" if cls.__module__ == "builtins" else cls.__module__ + "."
    address = (
        f"{id(self):#x}" if _is_for_a_docstring() else open_text("", "the address of an object")
    )
    return "<" + module + cls.__qualname__ + " object at " + address + ">"


def __str__(self: object, /) -> str:
    return repr(self)


def __format__(self: object, specification: str, /) -> str:
    if not isinstance(specification, str) or specification:
        raise TypeError(f"unsupported format string passed to {type(self).__name__}.__format__")
    return str(self)


def __init_subclass__(cls: type, /, **keywords: object) -> None:
    if keywords:
        raise TypeError(f"{cls.__qualname__}.__init_subclass__() takes no keyword arguments")


def __subclasshook__(cls: type, subclass: type, /) -> Any:
    return NotImplemented


def __dir__(self: object, /) -> list[str]:
    from runtime.listing import names_in_object

    return list(names_in_object(self))


def __getstate__(self: object, /) -> Any:
    from runtime.pickling import state_of

    return state_of(self)


def __reduce__(self: object, /) -> Any:
    from runtime.pickling import reduce_for

    return reduce_for(self, 0)


def __reduce_ex__(self: Any, protocol: int, /) -> Any:
    from runtime.pickling import reduce_for
    from runtime.sequences import to_c_int

    protocol = to_c_int(protocol)
    cls: Any = apparent_class(self)
    if cls.__reduce__ is not object.__reduce__:
        is_function = is_stand_in(self) and not isinstance(self, type)
        return self.__name__ if is_function else self.__reduce__()
    return reduce_for(self, protocol)
