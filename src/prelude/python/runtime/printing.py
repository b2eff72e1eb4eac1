"""`str` and `repr` of whatever is no scalar."""

from __future__ import annotations

from _native import enter_repr, leave_repr, open_text, resists_listing, select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _listing(container: Any) -> str:
    """What stands between the brackets."""
    if resists_listing(container, len(container)):
        return open_text("", "the text of a container")
    if type(container) is dict:
        return ", ".join([f"{key!r}: {value!r}" for key, value in container.items()])
    return ", ".join([repr(item) for item in container])


def _bracketed(container: Any, opening: str, closing: str, again: str) -> str:
    if not enter_repr(container):
        return again
    try:
        return opening + _listing(container) + closing
    finally:
        leave_repr()


def _set_repr(items: Any, name: str) -> str:
    if not items:
        return f"{name}()"
    opening, closing = ("{", "}") if name == "set" else (name + "({", "})")
    return _bracketed(items, opening, closing, f"{name}(...)")


def _container_repr(value: Any) -> str | None:
    """None for anything but a built-in container, range or slice."""
    kind: Any = type(value)
    if kind is list:
        return _bracketed(value, "[", "]", "[...]")
    if kind is tuple:
        return _bracketed(value, "(", "," * (len(value) == 1) + ")", "(...)")
    if kind is dict:
        return _bracketed(value, "{", "}", "{...}")
    if kind is set or kind is frozenset:
        return _set_repr(value, kind.__name__)
    if kind is range:
        step = select(value.step == 1, "", f", {value.step}")
        return f"range({value.start}, {value.stop}{step})"
    if kind is slice:
        return f"slice({value.start!r}, {value.stop!r}, {value.step!r})"
    return None


def _text_of(value: Any, method: str) -> str:
    text = _container_repr(value)
    if text is None:
        text = getattr(type(value), method)(value)
    if not isinstance(text, str):
        raise TypeError(f"{method} returned non-string (type {type(text).__name__})")
    return text


def repr_of(value: Any) -> str:
    return _text_of(value, "__repr__")


def str_of(value: Any) -> str:
    return _text_of(value, "__str__")
