"""Shallow and deep copies.

The real module would walk a symbolic list item by item, and ask whether two ints are one object.
"""

from __future__ import annotations

from copyreg import dispatch_table

from _native import apparent_class, holds_only_constants, identity, set_forget_history
from runtime.versions import OBJECTS_HAVE_REPLACE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = ["Error", "copy", "deepcopy"]

_CONTAINERS = (list, dict, set)
_MISSING: Any = object()
_ATOMIC_NAMES = ("builtin_function_or_method", "code", "complex", "function", "ReferenceType")


class Error(Exception):
    __unmodelled__ = ()


error = Error


def _is_atomic(value: object) -> bool:
    cls = apparent_class(value)
    if value is None or value is ... or value is NotImplemented or isinstance(value, type):
        return True
    if cls in (int, str, bool, float, bytes, range, property):
        return True
    return cls.__name__ in _ATOMIC_NAMES and cls.__module__ in ("builtins", "weakref")


def _taken_apart(value: Any, kind: str) -> Any:
    cls = apparent_class(value)
    if reducer := dispatch_table.get(cls):
        return reducer(value)
    if (reducer := getattr(value, "__reduce_ex__", None)) is not None:
        return reducer(4)
    if reducer := getattr(value, "__reduce__", None):
        return reducer()
    raise Error(f"un({kind})copyable object of type {cls}")


def _give_state(twin: Any, state: Any) -> None:
    if hasattr(twin, "__setstate__"):
        twin.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) and len(state) == 2 else (state, None)
    if attributes is not None:
        twin.__dict__.update(attributes)
    for name, value in () if slots is None else slots.items():
        setattr(twin, name, value)


def _reconstruct(
    x: Any,
    memo: dict[Any, Any] | None,
    func: Any,
    args: Any,
    state: Any = None,
    listiter: Any = None,
    dictiter: Any = None,
) -> Any:
    """The copy is deep if there is a memo."""

    def copied(part: Any) -> Any:
        return part if memo is None else deepcopy(part, memo)

    twin = func(*[copied(argument) for argument in args])
    if memo is not None and identity(x) is not None:
        memo[identity(x)] = twin
    if state is not None:
        _give_state(twin, copied(state))
    for item in () if listiter is None else listiter:
        twin.append(copied(item))
    for key, value in () if dictiter is None else dictiter:
        copied_key = copied(key)
        twin[copied_key] = copied(value)
    return twin


def copy(x: Any) -> Any:
    cls: Any = apparent_class(x)
    if cls in _CONTAINERS or cls is bytearray:
        return x.copy()
    if cls in (tuple, frozenset, slice) or _is_atomic(x):
        return x
    if (copier := getattr(cls, "__copy__", None)) is not None:
        return copier(x)
    parts = _taken_apart(x, "shallow")
    return x if isinstance(parts, str) else _reconstruct(x, None, *parts)


def deepcopy(x: Any, memo: dict[Any, Any] | None = None) -> Any:
    key = identity(x)
    if memo is None:
        memo = {}
    elif key is not None and (known := memo.get(key, _MISSING)) is not _MISSING:
        return known
    if _is_atomic(x):
        return x
    cls = apparent_class(x)
    if cls is tuple:
        return _deep_copy_tuple(x, memo)
    if cls.__name__ == "method" and key is None:
        return cls(x.__func__, deepcopy(x.__self__, memo))
    # Keeps the original alive, since a dead object's identity is given out again.
    memo.setdefault(identity(memo), []).append(x)
    if cls in _CONTAINERS or cls is frozenset:
        twin = _deep_copy_container(x if type(x) is cls else x.copy(), key, memo)
    elif (copier := getattr(x, "__deepcopy__", None)) is not None:
        twin = copier(memo)
    else:
        parts = _taken_apart(x, "deep")
        twin = x if isinstance(parts, str) else _reconstruct(x, memo, *parts)
    if key is not None:
        memo[key] = twin
    return twin


def _deep_copy_tuple(items: tuple[Any, ...], memo: dict[Any, Any]) -> tuple[Any, ...]:
    if holds_only_constants(items):
        return items
    twins = tuple([deepcopy(item, memo) for item in items])
    pairs = zip(items, twins, strict=True)
    return items if all([_is_atomic(item) or item is twin for item, twin in pairs]) else twins


def _deep_copy_container(container: Any, key: Any, memo: dict[Any, Any]) -> Any:
    twin: Any
    if isinstance(container, (set, frozenset)):
        if not holds_only_constants(container):
            return type(container)([deepcopy(item, memo) for item in container])
        twin = set(container)
        set_forget_history(twin)  # CPython adds the items one by one, which can change their order
        return twin if type(container) is set else frozenset(twin)
    if holds_only_constants(container):
        return container.copy()
    twin = memo[key] = type(container)()
    if type(container) is list:
        for item in container:
            twin.append(deepcopy(item, memo))
    else:
        for name, item in container.items():
            twin[deepcopy(name, memo)] = deepcopy(item, memo)
    return twin


if OBJECTS_HAVE_REPLACE:
    __all__ += ["replace"]

    def replace(obj: object, /, **changes: object) -> Any:
        method = getattr(obj.__class__, "__replace__", None)
        if method is None:
            raise TypeError(f"replace() does not support {obj.__class__.__name__} objects")
        return method(obj, **changes)
