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
    if name_takers(cls):
        from runtime.set_names import announce_names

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
