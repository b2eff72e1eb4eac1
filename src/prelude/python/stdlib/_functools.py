"""What `functools` has in C, where its fallback would act otherwise or cost much more."""

from __future__ import annotations

from _native import as_count, bind, is_custom_key, set_own, table_pop

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any

__everypath_complete__ = True  # `partial` is the fallback

_MISSING: Any = object()


def reduce(
    function: Callable[..., Any], iterable: Iterable[Any], /, *initial: Any, **keywords: Any
) -> Any:
    if keywords:
        from runtime.versions import REDUCE_TAKES_INITIAL_BY_KEYWORD

        if not REDUCE_TAKES_INITIAL_BY_KEYWORD or list(keywords) != ["initial"]:
            raise TypeError("reduce() takes no keyword arguments")
        initial += (keywords["initial"],)
    if len(initial) > 1:
        raise TypeError(f"reduce expected at most 3 arguments, got {len(initial) + 2}")
    total = initial[0] if initial else _MISSING
    for item in iterable:
        total = item if total is _MISSING else function(total, item)
    if total is _MISSING:
        raise TypeError("reduce() of empty iterable with no initial value")
    return total


class KeyWrapper:
    __module__ = "functools"
    __slots__ = ("_compare", "obj")
    __unmodelled__ = ()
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

    def __ne__(self, other: object) -> Any:
        return self._against(other) != 0


def cmp_to_key(mycmp: Callable[[Any, Any], Any]) -> Callable[[Any], KeyWrapper]:
    return KeyWrapper(mycmp, None)


def _cache_key(args: tuple[Any, ...], keywords: dict[str, Any], typed: Any) -> Any:
    if not keywords and not typed:
        # As in CPython, a lone int has another key than the float or bool that equals it.
        return args[0] if len(args) == 1 and type(args[0]) in (int, str) else args
    types = [type(value) for value in (*args, *keywords.values())] if typed else []
    return (*args, _MISSING, *keywords.items(), *types)


def _memoized(function: Any, maxsize: int | None, typed: Any, describe: Any) -> tuple[Any, ...]:
    """The cached function, its `cache_info` and its `cache_clear`."""
    results: dict[Any, Any] = {}  # the least recently used comes first
    hits = misses = 0

    def call(*args: Any, **keywords: Any) -> Any:
        nonlocal hits, misses
        key = _cache_key(args, keywords, typed)
        if maxsize != 0 and is_custom_key(key):
            from runtime.tables import hashed

            key = hashed(key)
        result = _MISSING if maxsize == 0 else results.get(key, _MISSING)
        if result is not _MISSING:
            hits += 1
            if maxsize is not None:
                results[key] = results.pop(key)
            return result
        misses += 1
        result = function(*args, **keywords)
        if maxsize is None:
            results[key] = result
        elif maxsize > 0 and key not in results:
            if len(results) >= maxsize:
                table_pop(results, False)
            results[key] = result
        return result

    def cache_info() -> Any:
        return describe(hits, misses, maxsize, len(results))

    def cache_clear() -> None:
        nonlocal hits, misses
        results.clear()
        hits = misses = 0

    return call, cache_info, cache_clear


class _lru_cache_wrapper:
    __module__ = "functools"
    # `__call__` is a slot, so that a call of the wrapper is a call of the closure in it.
    __slots__ = ("__call__", "__dict__", "__weakref__", "cache_clear", "cache_info")
    __unmodelled__ = ()

    def __init__(self, user_function: Any, maxsize: Any, typed: Any, cache_info_type: Any) -> None:
        if not callable(user_function):
            raise TypeError("the first argument must be callable")
        size = None if maxsize is None else as_count(max(maxsize, 0))
        call, self.cache_info, self.cache_clear = _memoized(
            user_function, size, typed, cache_info_type
        )
        set_own(self, "__call__", call)

    def __get__(self, instance: object, owner: object = None, /) -> Any:
        return self if instance is None else bind(self, instance)

    def __reduce__(self) -> Any:
        return self.__qualname__  # type: ignore[attr-defined]

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: object, /) -> Any:
        return self
