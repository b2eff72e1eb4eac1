"""Tools for functions."""

from __future__ import annotations

from _native import as_count, definition, own_attributes, set_own
from runtime.gaps import GENERATED_DOC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

WRAPPER_ASSIGNMENTS = ("__module__", "__name__", "__qualname__", "__doc__", "__annotations__")
WRAPPER_UPDATES = ("__dict__",)
_MISSING: Any = object()


def reduce(
    function: Callable[..., Any], iterable: Iterable[Any], initial: Any = _MISSING, /
) -> Any:
    total = initial
    for item in iterable:
        total = item if total is _MISSING else function(total, item)
    if total is _MISSING:
        raise TypeError("reduce() of empty iterable with no initial value")
    return total


class partial:
    func: Any
    args: tuple[Any, ...]
    keywords: dict[str, Any]

    def __init__(self, func: Any, /, *args: Any, **keywords: Any) -> None:
        if not callable(func):
            raise TypeError("the first argument must be callable")
        if type(func) is partial:
            func, args, keywords = func.func, func.args + args, {**func.keywords, **keywords}
        set_own(self, "func", func)
        set_own(self, "args", args)
        set_own(self, "keywords", keywords)

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("func", "args", "keywords"):
            raise AttributeError("readonly attribute")
        super().__setattr__(name, value)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self.func(*self.args, *args, **{**self.keywords, **keywords})


def _passes_gap_on(wrapper: Any, wrapped: Any) -> bool:
    """Whether the docstring is not modelled, and the wrapper can refuse to show it as well."""
    if isinstance(wrapped, type):
        doc = definition(wrapped, "__doc__")
    else:
        doc = type(wrapped) is type(wraps) and own_attributes(wrapped).get("__doc__")
    return doc is GENERATED_DOC and (isinstance(wrapper, type) or type(wrapper) is type(wraps))


def update_wrapper(
    wrapper: Any,
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Any:
    for name in assigned:
        if name == "__doc__" and _passes_gap_on(wrapper, wrapped):
            set_own(wrapper, name, GENERATED_DOC)
        # Annotations are not modelled on any function, so the wrapper need not get them.
        elif name != "__annotations__" and hasattr(wrapped, name):
            setattr(wrapper, name, getattr(wrapped, name))
    for name in updated:
        getattr(wrapper, name).update(getattr(wrapped, name, {}))
    wrapper.__wrapped__ = wrapped
    return wrapper


def wraps(
    wrapped: Any,
    assigned: Iterable[str] = WRAPPER_ASSIGNMENTS,
    updated: Iterable[str] = WRAPPER_UPDATES,
) -> Callable[[Any], Any]:
    return lambda wrapper: update_wrapper(wrapper, wrapped, assigned, updated)


def _cache_key(args: tuple[Any, ...], keywords: dict[str, Any], typed: Any) -> Any:
    if not keywords and not typed:
        # As in CPython, a lone int has another key than the float or bool that equals it.
        return args[0] if len(args) == 1 and type(args[0]) in (int, str) else args
    types = [type(value) for value in (*args, *keywords.values())] if typed else []
    return (*args, _MISSING, *keywords.items(), *types)


def _memoized(function: Any, maxsize: int | None, typed: Any) -> Any:
    results: dict[Any, Any] = {}  # the least recently used comes first
    hits = misses = 0

    def wrapper(*args: Any, **keywords: Any) -> Any:
        nonlocal hits, misses
        key = _cache_key(args, keywords, typed)
        if maxsize != 0 and key in results:
            hits += 1
            if maxsize is not None:
                results[key] = results.pop(key)
            return results[key]
        misses += 1
        result = function(*args, **keywords)
        if maxsize is None:
            results[key] = result
        elif maxsize > 0 and key not in results:
            if len(results) >= maxsize:
                del results[next(iter(results))]
            results[key] = result
        return result

    def cache_info() -> Any:
        from _cache_info import CacheInfo  # type: ignore[import-not-found]

        return CacheInfo(hits, misses, maxsize, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        results.clear()
        hits = misses = 0

    memoized = update_wrapper(wrapper, function)
    memoized.cache_info = cache_info
    memoized.cache_clear = cache_clear
    memoized.cache_parameters = lambda: {"maxsize": maxsize, "typed": typed}
    return memoized


def lru_cache(maxsize: Any = 128, typed: Any = False) -> Any:
    if isinstance(maxsize, int):
        maxsize = as_count(max(maxsize, 0))
    elif callable(maxsize) and isinstance(typed, bool):
        return _memoized(maxsize, 128, typed)
    elif maxsize is not None:
        raise TypeError("Expected first argument to be an integer, a callable, or None")
    return lambda function: _memoized(function, maxsize, typed)


def cache(user_function: Any, /) -> Any:
    return _memoized(user_function, None, False)


class KeyWrapper:
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, compare: Callable[[Any, Any], Any], obj: Any) -> None:
        self._compare = compare
        self.obj = obj

    def __call__(self, obj: Any) -> KeyWrapper:
        return KeyWrapper(self._compare, obj)

    def _against(self, other: object) -> Any:
        if not isinstance(other, KeyWrapper):
            raise TypeError("other argument must be K instance")
        return self._compare(self.obj, other.obj)

    def __lt__(self, other: object) -> Any:
        return self._against(other) < 0

    def __le__(self, other: object) -> Any:
        return self._against(other) <= 0

    def __gt__(self, other: object) -> Any:
        return self._against(other) > 0

    def __ge__(self, other: object) -> Any:
        return self._against(other) >= 0

    def __eq__(self, other: object) -> Any:
        return self._against(other) == 0


def cmp_to_key(mycmp: Callable[[Any, Any], Any]) -> Callable[[Any], KeyWrapper]:
    return KeyWrapper(mycmp, None)


_ORDERINGS = ("__lt__", "__le__", "__gt__", "__ge__")


def _derived_ordering(name: str, root: str) -> Callable[[Any, Any], Any]:
    def is_strict(ordering: str) -> bool:
        return ordering[3] == "t"

    def compare(self: Any, other: Any) -> Any:
        known = getattr(type(self), root)(self, other)
        if known is NotImplemented:
            return known
        if name[2] == root[2]:  # the same direction, so the two differ on equal operands alone
            return (known and self != other) if is_strict(name) else (known or self == other)
        if is_strict(name) != is_strict(root):
            return not known
        return (not known and self != other) if is_strict(name) else (not known or self == other)

    compare.__name__ = name
    return compare


def total_ordering(cls: Any) -> Any:
    written = [name for name in _ORDERINGS if definition(cls, name) != definition(object, name)]
    if not written:
        raise ValueError("must define at least one ordering operation: < > <= >=")
    for name in _ORDERINGS:
        if name not in written:
            setattr(cls, name, _derived_ordering(name, written[0]))
    return cls


class cached_property:
    def __init__(self, func: Callable[[Any], Any]) -> None:
        self.func = func
        self.attrname: str | None = None

    def __set_name__(self, owner: type, name: str) -> None:
        if self.attrname not in (None, name):
            raise TypeError("Cannot assign the same cached_property to two different names")
        self.attrname = name

    def __get__(self, instance: Any, owner: type | None = None) -> Any:
        if instance is None:
            return self
        if self.attrname is None:
            raise TypeError("Cannot use cached_property instance without calling __set_name__")
        if not hasattr(instance, "__dict__"):
            raise TypeError(f"No '__dict__' attribute on {type(instance).__name__!r} instance")
        if self.attrname not in own_attributes(instance):  # it may be there if `super()` asks
            set_own(instance, self.attrname, self.func(instance))
        return own_attributes(instance)[self.attrname]
