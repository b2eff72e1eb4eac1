"""Calls special methods written in Python, and checks what they return."""

from __future__ import annotations

from _native import as_count, definition, exhausted, needs_init, payload, special

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def call(function: Any, /, *arguments: Any, **keywords: Any) -> Any:
    return function(*arguments, **keywords)


def call_fetched(fetch: Callable[[], Any], /, *arguments: Any, **keywords: Any) -> Any:
    return fetch()(*arguments, **keywords)


def instantiate(cls: Any, /, *arguments: Any, **keywords: Any) -> Any:
    instance = cls.__new__(cls, *arguments, **keywords)
    if needs_init(instance, cls):
        result = special(instance, "__init__")(*arguments, **keywords)
        if result is not None:
            raise TypeError(f"__init__() should return None, not '{type(result).__name__}'")
    return instance


def stop_iteration() -> Any:
    raise StopIteration


def get_or_fall_back(fetch: Callable[[], Any], fallback: Callable[[str], Any], name: str) -> Any:
    try:
        return fetch()
    except AttributeError:
        pass
    return fallback(name)


def attribute_or(holder: object, name: str, default: object) -> Any:
    try:
        return getattr(holder, name)
    except AttributeError:
        return default


def first_answer(otherwise: bool | str, first: Any, second: Any, third: Any) -> Any:
    answer = NotImplemented if first is None else first()
    if answer is NotImplemented and second is not None:
        answer = second()
    if answer is NotImplemented and third is not None:
        answer = third()
    if answer is not NotImplemented:
        return answer
    if isinstance(otherwise, str):
        raise TypeError(otherwise)
    return otherwise


def update_in_place(self: object, update: Callable[[Any], Any], other: object) -> Any:
    return NotImplemented if update(other) is NotImplemented else self


def truth(method: Callable[[], Any]) -> bool:
    answer = method()
    if not isinstance(answer, bool):
        raise TypeError(f"__bool__ should return bool, returned {type(answer).__name__}")
    return answer


def length(method: Callable[[], Any]) -> int:
    size = payload(method())
    if not isinstance(size, int):
        if definition(type(size), "__index__") is None:
            raise TypeError(f"'{type(size).__name__}' object cannot be interpreted as an integer")
        size = size.__index__()
    if size < 0:
        raise ValueError("__len__() should return >= 0")
    return as_count(int(size))


def length_hint(sized: Any, default: int) -> int:
    if definition(type(sized), "__len__") is not None:
        try:
            return len(sized)
        except TypeError:
            pass
    method = special(sized, "__length_hint__")
    try:
        hint = NotImplemented if method is None else method()
    except TypeError:
        return default
    if hint is NotImplemented:
        return default
    if not isinstance(hint, int):
        raise TypeError(f"__length_hint__ must be an integer, not {type(hint).__name__}")
    if hint < 0:
        raise ValueError("__length_hint__() should return >= 0")
    return as_count(int(hint))


def is_not_empty(method: Callable[[], Any]) -> bool:
    return length(method) > 0


def contains(method: Callable[[Any], Any], item: object) -> bool:
    return bool(method(item))


def item_or_missing(table: dict[Any, Any], key: object, missing: Callable[[Any], Any]) -> Any:
    return table[key] if key in table else missing(key)


def iterator(method: Callable[[], Any]) -> Any:
    made = method()
    if definition(type(made), "__next__") is None:
        raise TypeError(f"iter() returned non-iterator of type '{type(made).__name__}'")
    return made


def next_item(method: Callable[[], Any]) -> Any:
    try:
        return method()
    except StopIteration:
        return exhausted()


def iterate_by_index(sequence: Any) -> Any:
    from runtime.iterators import iterator as by_index

    return by_index(sequence)
