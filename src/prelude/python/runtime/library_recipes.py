"""The instances of the standard library's types, where their constructors do not tell."""

from __future__ import annotations

from runtime.annotations import IfTold, either, name_of, parts_of
from runtime.recipes import Between, Constant, Guessed, Partial, Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DAY = (Between(1, 9999), Between(1, 12), Between(1, 31))
_TIME = (Between(0, 23), Between(0, 59), Between(0, 59), Between(0, 999_999))
_ZONE = ("tzinfo", "utcoffset", "tzname", "dst", "fold")
_FILE_STATE = ("tell", "getvalue", "closed", "isatty", "readable", "writable", "seekable")
_LOGGER_STATE = ("isEnabledFor", "getEffectiveLevel", "hasHandlers", "handlers", "propagate")


def recipes_for(name: str, cls: Any, arguments: tuple[Any, ...]) -> Any:
    """None for a type that has no row. `name` is as `name_of` gives it."""
    if name in _CONTAINERS:
        count, row = _CONTAINERS[name]
        if len(arguments) >= count:
            return row(cls, *arguments[:count])
        return (
            Guessed(
                either(*row(cls, *(str, object) if count == 2 else (int,))),
                f"a bare {cls.__name__}",
            ),
        )
    if name == "Callable":
        from runtime.collaborators import callback

        return (
            callback(arguments[-1] if arguments else Guessed(None, "the result of a callback")),
        )
    if name in ("IO", "typing.IO"):
        name = "BinaryIO" if arguments == (bytes,) else "TextIO"
    if name.startswith("builtins.") and issubclass(cls, BaseException):
        return (Recipe(cls, str).partial(f"not every kind of {cls.__name__} is tried"),)
    row = _VALUES.get(name.replace("._local.", ".").replace("_pydatetime.", "datetime."))
    return None if row is None else row(cls)


def arity_of(name: str) -> int | None:
    """How many arguments a container takes. None for any other type."""
    return _CONTAINERS[name][0] if name in _CONTAINERS else None


def _least(interface: type, content: object) -> Recipe:
    from runtime.collaborators import least

    return least(interface, content)


def _iterator(item: object) -> Recipe:
    return Recipe(iter, list[item]).written("iter({0})").called("list_iterator")  # type: ignore[valid-type]


def _generator(item: object) -> Recipe:
    def generate(items: list[object]) -> Any:
        return (each for each in items)

    written = "(item for item in {0})"
    return Recipe(generate, list[item]).written(written).called("generator")  # type: ignore[valid-type]


def _awaitable(_: type, *arguments: object) -> Any:
    async def give(result: object) -> object:
        return result

    return (Recipe(give, arguments[-1]).written("{asyncio:sleep}(0, {0})").called("coroutine"),)


def _asynchronous(_: type, item: object) -> Any:
    async def generate(items: list[object]) -> Any:
        for each in items:
            yield each

    written = "(await {asyncio:sleep}(0, item) for item in {0})"
    return (Recipe(generate, _list(item)).written(written).called("async_generator"),)


def _read_only(key: object, value: object) -> Recipe:
    import types

    recipe = Recipe(types.MappingProxyType, _table(key, value))
    return recipe.written("{types:MappingProxyType}({0})").called("mappingproxy")


def _view(method: str, table: object) -> Any:
    recipe = Recipe(lambda source: getattr(source, method)(), table)
    return (recipe.written(f"{{0}}.{method}()").called(f"dict_{method}"),)


def _default_dict(cls: type, key: object, value: Any) -> Any:
    factory = parts_of(value)[0]
    if factory not in (int, float, bool, str, list, set, dict):
        return (
            Recipe(cls, None, _table(key, value)).partial(
                "a defaultdict is tried without a factory"
            ),
        )
    recipe = Recipe(cls, Constant(factory), _table(key, value))
    return (
        recipe.assuming(f"the factory of a defaultdict is {factory.__name__}", "default_factory"),
    )


def _null_context(_: type, item: object) -> Any:
    import contextlib

    return (Recipe(contextlib.nullcontext, item),)


def _table(key: object, value: object) -> Any:
    return dict[key, value]  # type: ignore[valid-type]


def _list(item: object) -> Any:
    return list[item]  # type: ignore[valid-type]


def _tuple(item: object) -> Any:
    return tuple[item, ...]  # type: ignore[valid-type]


def _sets(item: object) -> Any:
    return set[item], frozenset[item]  # type: ignore[valid-type]


def _other_sequences(item: object) -> Any:
    """Those that pass for a list unless the code asks."""
    kinds = (str,) if item is str else (range, bytes) if item is int else ()
    return [IfTold(kind, kind) for kind in kinds]


def _other_collections(item: object) -> Any:
    others = zip((tuple, set, frozenset, dict), (_tuple(item), *_sets(item), _table(item, None)))
    return [IfTold(annotation, kind) for kind, annotation in others] + _other_sequences(item)


def _collections(cls: type, item: object) -> Any:
    return (_list(item), _least(cls, _list(item)), *_other_collections(item))


# For each, how many arguments it takes, and its options.
_CONTAINERS: dict[str, tuple[int, Any]] = {
    "Iterable": (1, lambda cls, item: (_list(item), _iterator(item), *_other_collections(item))),
    "Iterator": (1, lambda cls, item: (_iterator(item),)),
    "Generator": (1, lambda cls, item: (_generator(item),)),
    "AsyncIterable": (1, _asynchronous),
    "AsyncIterator": (1, _asynchronous),
    "AsyncGenerator": (1, _asynchronous),
    "Awaitable": (1, _awaitable),
    "Coroutine": (3, _awaitable),
    "Sized": (0, lambda cls: (_list(int), _least(cls, _list(int)))),
    "Container": (1, _collections),
    "Collection": (1, _collections),
    "Reversible": (1, lambda cls, item: (_list(item), _least(cls, _list(item)))),
    "Sequence": (
        1,
        lambda cls, item: (
            _list(item),
            _tuple(item),
            IfTold(_least(cls, _tuple(item))),
            *_other_sequences(item),
        ),
    ),
    "MutableSequence": (1, lambda cls, item: (_list(item), IfTold(_least(cls, _list(item))))),
    "Set": (1, lambda cls, item: (*_sets(item), IfTold(_view("keys", _table(item, None))[0]))),
    "MutableSet": (1, lambda cls, item: _sets(item)[:1]),
    "Mapping": (
        2,
        lambda cls, key, value: (
            _table(key, value),
            _read_only(key, value),
            IfTold(_least(cls, _table(key, value))),
        ),
    ),
    "MutableMapping": (
        2,
        lambda cls, key, value: (_table(key, value), _least(cls, _table(key, value))),
    ),
    "KeysView": (1, lambda cls, key: _view("keys", _table(key, None))),
    "ValuesView": (1, lambda cls, value: _view("values", _table(int, value))),
    "ItemsView": (2, lambda cls, key, value: _view("items", _table(key, value))),
    "collections.deque": (
        1,
        lambda cls, item: (Recipe(cls, _list(item)).assuming("a deque has no maxlen", "maxlen"),),
    ),
    "collections.Counter": (1, lambda cls, key: (Recipe(cls, _table(key, int)),)),
    "collections.OrderedDict": (2, lambda cls, key, value: (Recipe(cls, _table(key, value)),)),
    "collections.ChainMap": (
        2,
        lambda cls, key, value: (
            Recipe(cls, _table(key, value), _table(key, value)).assuming(
                "a ChainMap has two maps", "maps", "parents"
            ),
        ),
    ),
    "collections.defaultdict": (2, _default_dict),
    "builtins.mappingproxy": (2, lambda cls, key, value: (_read_only(key, value),)),
    "contextlib.AbstractContextManager": (1, _null_context),
}


def _path(_: type) -> Any:
    import pathlib

    return (Recipe(pathlib.Path, str),)


def _stream(name: str, content: type) -> Any:
    import io

    recipe = Recipe(getattr(io, name), content).written(f"{{io:{name}}}({{0}})")
    return (recipe.assuming(f"a {name} stands for any open file", name, *_FILE_STATE),)


def _logger(_: type) -> Any:
    import logging

    recipe = Recipe(logging.getLogger, Constant("example")).called("Logger")
    return (recipe.assuming("a Logger has no settings of its own", *_LOGGER_STATE),)


def _utc(_: type) -> Any:
    import datetime

    utc = Recipe(lambda: datetime.UTC).written("{datetime:timezone}.utc").called("timezone")
    return (utc.partial("UTC is the only time zone that is tried"),)


def _numbers(*types: type) -> Any:
    return lambda cls: (Partial(either(*types), f"not every kind of {name_of(cls)} is tried"),)


_VALUES: dict[str, Any] = {
    "Hashable": lambda cls: (Guessed(either(int, str, None), "a Hashable"),),
    "TextIO": lambda cls: _stream("StringIO", str),
    "BinaryIO": lambda cls: _stream("BytesIO", bytes),
    "_io.BytesIO": lambda cls: _stream("BytesIO", bytes),
    "_io.StringIO": lambda cls: _stream("StringIO", str),
    "builtins.bytearray": lambda cls: (Recipe(cls, bytes),),
    "builtins.complex": lambda cls: (Recipe(cls, float, float),),
    "builtins.ellipsis": lambda cls: (Constant(...),),
    "builtins.memoryview": lambda cls: (
        Recipe(cls, bytes).partial("only views of bytes are tried"),
    ),
    "builtins.range": lambda cls: (Recipe(cls, int, int, int),),
    "builtins.slice": lambda cls: (Recipe(cls, int | None, int | None, int | None),),
    "datetime.date": lambda cls: (Recipe(cls, *_DAY),),
    "datetime.datetime": lambda cls: (
        Recipe(cls, *_DAY, *_TIME).assuming("a datetime has no time zone", *_ZONE),
    ),
    "datetime.time": lambda cls: (Recipe(cls, *_TIME).assuming("a time has no time zone", *_ZONE),),
    "datetime.timedelta": lambda cls: (
        Recipe(
            cls,
            days=Between(-999_999_999, 999_999_999),
            seconds=Between(0, 86_399),
            microseconds=_TIME[3],
        ),
    ),
    "datetime.timezone": _utc,
    "datetime.tzinfo": _utc,
    "fractions.Fraction": lambda cls: (Recipe(cls, int, Between(1, None)),),
    "io.BufferedIOBase": lambda cls: _stream("BytesIO", bytes),
    "io.TextIOBase": lambda cls: _stream("StringIO", str),
    "ipaddress.IPv4Address": lambda cls: (Recipe(cls, Between(0, 2**32 - 1)),),
    "ipaddress.IPv6Address": lambda cls: (
        Recipe(cls, Between(0, None)).assuming("an IPv6Address has no scope", "scope_id"),
    ),
    "logging.Logger": _logger,
    "numbers.Complex": _numbers(float),
    "numbers.Integral": lambda cls: (int,),
    "numbers.Number": _numbers(float),
    "numbers.Rational": _numbers(int),
    "numbers.Real": _numbers(float),
    "os.PathLike": _path,
    "pathlib.Path": _path,
    "pathlib.PosixPath": _path,
    "pathlib.PurePath": lambda cls: (Recipe(cls, str),),
    "pathlib.PurePosixPath": lambda cls: (Recipe(cls, str),),
    "uuid.UUID": lambda cls: (Recipe(cls, int=Between(0, None)),),
}
