"""Shallow and deep copies."""

from __future__ import annotations

from _native import (
    definition,
    holds_only_constants,
    identity,
    is_stand_in,
    make_instance,
    overrides,
    own_attributes,
    payload,
    set_forget_history,
    set_own,
    slots,
    special,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


_CONTAINERS = (list, dict, set)
_FILLING = ("__iter__", "__setitem__", "append", "items")
_FILLING_A_SET = ("__iter__", "__init__")
_PICKLING = ("__reduce__", "__reduce_ex__", "__getstate__", "__setstate__", "__getnewargs__")


class Error(Exception):
    __unmodelled__ = ()


def _is_atomic(value: object) -> bool:
    if identity(value) is None:
        return not isinstance(value, (tuple, slice)) and type(value).__name__ != "method"
    return isinstance(value, (type, property)) or type(value) is type(_is_atomic)


def _is_refilled_by_its_own_code(cls: type) -> bool:
    """CPython copies a subclass of a container through its constructor and its methods."""
    if is_stand_in(cls) or not issubclass(cls, _CONTAINERS):
        return False
    return "__reduce__" in definition(cls, "__unmodelled__", ()) or any(
        overrides(cls, name) for name in (_FILLING_A_SET if issubclass(cls, set) else _FILLING)
    )


def _refuse_extra_attributes(value: object) -> None:
    """A copy of an `OrderedDict` keeps them, and one of a `Counter` does not."""
    if is_stand_in(type(value)) and isinstance(value, dict) and own_attributes(value):
        unsupported(f"copying a {type(value).__name__} that has attributes is not modelled")


def _blank_like(value: Any, copy_content: Callable[[Any], Any]) -> Any:
    """An instance of the same class, with no attributes yet."""
    cls = type(value)
    if isinstance(value, tuple) and definition(cls, "_fields") is not None:
        return cls.__new__(cls, *copy_content(payload(value)))
    is_plain = identity(cls) is not None or cls is object
    has_hooks = any(overrides(cls, name) for name in (*_PICKLING, "__new__"))
    has_hooks = has_hooks or _is_refilled_by_its_own_code(cls)
    if not is_plain or isinstance(value, BaseException) or has_hooks:
        unsupported(f"copying a {cls.__name__} is not modelled")
    if not isinstance(value, (int, float, str, bytes, tuple, frozenset, *_CONTAINERS)):
        return make_instance(cls)
    return make_instance(cls, copy_content(payload(value)))


def _restore(twin: Any, attributes: dict[str, Any]) -> Any:
    cls = type(twin)
    # CPython asks the blank twin, which sends a careless `__getattr__` round in circles.
    if attributes and overrides(cls, "__getattr__") and hasattr(twin, "__setstate__"):
        unsupported(f"copying a {cls.__name__} is not modelled")
    assigned = () if definition(cls, "__everypath_sets_state__") else slots(cls)
    for name, value in attributes.items():
        (setattr if name in assigned else set_own)(twin, name, value)
    return twin


def copy(x: Any) -> Any:
    if type(x) in _CONTAINERS:
        return x.copy()
    if identity(x) is None or type(x) is frozenset or _is_atomic(x):
        return x
    if definition(type(x), "__copy__") is not None:
        return special(x, "__copy__")()
    _refuse_extra_attributes(x)
    if is_stand_in(type(x)) and overrides(type(x), "copy"):
        return x.copy()
    return _restore(_blank_like(x, copy), own_attributes(x))


def deepcopy(x: Any, memo: dict[Any, Any] | None = None) -> Any:
    if _is_atomic(x):
        return x
    if memo is None:
        memo = {}
    if type(x) is tuple:
        return x if holds_only_constants(x) else tuple([deepcopy(item, memo) for item in x])
    if identity(x) is None:
        unsupported(f"copying a {type(x).__name__} is not modelled")
    if identity(x) in memo:
        return memo[identity(x)]
    # Keeps the original alive, since a dead object's identity is given out again.
    memo.setdefault(None, []).append(x)
    if type(x) in _CONTAINERS or type(x) is frozenset:
        return _deep_copy_container(x, memo)
    can_answer = overrides(type(x), "__deepcopy__") or overrides(type(x), "__getattr__")
    if can_answer and (copier := getattr(x, "__deepcopy__", None)) is not None:
        twin = memo[identity(x)] = copier(memo)
        return twin
    _refuse_extra_attributes(x)
    # A list or dict is filled later, since its items may lead back to it.
    can_wait = isinstance(x, (list, dict))
    twin = memo[identity(x)] = _blank_like(
        x, lambda content: type(content)() if can_wait else deepcopy(content, memo)
    )
    _restore(twin, {name: deepcopy(value, memo) for name, value in own_attributes(x).items()})
    if can_wait:
        payload(twin).__init__(deepcopy(payload(x), memo))
    return twin


def _deep_copy_container(container: Any, memo: dict[Any, Any]) -> Any:
    key = identity(container)
    if holds_only_constants(container) and isinstance(container, (set, frozenset)):
        twin = set(container)
        set_forget_history(twin)  # CPython adds the items one by one, which can change their order
        memo[key] = twin if type(container) is set else frozenset(twin)
    elif holds_only_constants(container):
        memo[key] = container.copy()
    elif type(container) is list:
        memo[key] = []
        for item in container:
            memo[key].append(deepcopy(item, memo))
    elif type(container) is dict:
        memo[key] = {}
        for name, item in container.items():
            memo[key][deepcopy(name, memo)] = deepcopy(item, memo)
    else:
        memo[key] = type(container)([deepcopy(item, memo) for item in container])
    return memo[key]
