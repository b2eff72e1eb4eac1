"""The `class` statement. This module is small, since every class needs it."""

from __future__ import annotations

from _native import are_plain_bases, exhausted, make_class, name_takers, set_class_body

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def build_class(body: Any, name: str, bases: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
    if keywords or not are_plain_bases(bases):
        from runtime.metaclasses import build

        return build(body, name, bases, keywords)
    cls = make_class(type, name, bases, run_body(body, {}))
    set_class_body(cls, body)
    announce_names(cls)
    return cls


def run_body(body: Any, namespace: dict[str, Any]) -> dict[str, Any]:
    cell = body(namespace)
    if cell is not None:
        namespace["__classcell__"] = cell
    return namespace


def look_up(namespace: Any, name: str) -> Any:
    """A name in the namespace of a class body or of `exec`; unbound if it is not there."""
    try:
        return namespace[name]
    except KeyError:
        return exhausted()


def announce_names(cls: type) -> None:
    for name, set_name in name_takers(cls):
        try:
            set_name(cls, name)
        except Exception as error:
            from runtime.versions import SET_NAME_ERRORS_PASS_THROUGH

            place = f"{type(vars(cls).get(name)).__name__!r} instance {name!r} in {cls.__name__!r}"
            if SET_NAME_ERRORS_PASS_THROUGH:
                error.add_note(f"Error calling __set_name__ on {place}")
                raise
            failure = RuntimeError(f"Error calling __set_name__ on {place}")
            failure.__context__ = error
            raise failure from error
