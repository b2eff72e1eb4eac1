"""`collections.namedtuple`."""

from __future__ import annotations

from runtime.gaps import GENERATED_DOC

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

_KEYWORDS = (
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield"
)


def _is_keyword(name: str) -> bool:
    return f" {name} " in f" {_KEYWORDS} "


def _check_names(typename: str, fields: list[str]) -> None:
    for name in [typename, *fields]:
        if not name.isidentifier():
            raise ValueError(f"Type names and field names must be valid identifiers: {name!r}")
        if _is_keyword(name):
            raise ValueError(f"Type names and field names cannot be a keyword: {name!r}")


def _field_names(typename: str, given: Any, rename: bool) -> tuple[str, ...]:
    names = given.replace(",", " ").split() if isinstance(given, str) else list(map(str, given))
    if rename:
        for at, name in enumerate(names):
            if not name.isidentifier() or _is_keyword(name) or name[0] == "_" or name in names[:at]:
                names[at] = f"_{at}"
    _check_names(typename, names)
    for at, name in enumerate(names):
        if name[0] == "_" and not rename:
            raise ValueError(f"Field names cannot start with an underscore: {name!r}")
        if name in names[:at]:
            raise ValueError(f"Encountered duplicate field name: {name!r}")
    return tuple(names)


def _constructor(typename: str, fields: tuple[str, ...], defaults: dict[str, Any]) -> Any:
    def __new__(cls: type[tuple[Any, ...]], /, *given: Any, **named: Any) -> Any:
        if len(given) > len(fields):
            raise TypeError(
                f"{typename}.__new__() takes {len(fields) + 1} positional arguments "
                f"but {len(given) + 1} were given"
            )
        for name in named:
            if name not in fields[len(given) :]:
                problem = "multiple values for" if name in fields else "an unexpected keyword"
                raise TypeError(f"{typename}.__new__() got {problem} argument '{name}'")
        for name in fields[len(given) :]:
            if name not in named and name not in defaults:
                raise TypeError(f"{typename}.__new__() missing a required argument: '{name}'")
            given += (named[name] if name in named else defaults[name],)
        return tuple.__new__(cls, given)

    return __new__


def _field(at: int) -> property:
    return property(lambda self: tuple.__getitem__(self, at))


def _make(cls: Any, iterable: Iterable[Any]) -> Any:
    result = tuple.__new__(cls, iterable)
    if len(result) != len(cls._fields):
        raise TypeError(f"Expected {len(cls._fields)} arguments, got {len(result)}")
    return result


def _replace(self: Any, /, **changes: Any) -> Any:
    result = self._make(
        [changes.pop(name, item) for name, item in zip(self._fields, self, strict=False)]
    )
    if changes:
        raise ValueError(f"Got unexpected field names: {list(changes)!r}")
    return result


def _asdict(self: Any) -> dict[str, Any]:
    return dict(zip(self._fields, self, strict=False))


def _repr(self: Any) -> str:
    shown = ", ".join([f"{name}={item!r}" for name, item in _asdict(self).items()])
    return f"{type(self).__name__}({shown})"


def namedtuple(
    typename: str,
    field_names: Any,
    *,
    rename: bool = False,
    defaults: Iterable[Any] | None = None,
    module: str | None = None,
) -> type:
    fields = _field_names(str(typename), field_names, rename)
    last_values = () if defaults is None else tuple(defaults)
    if len(last_values) > len(fields):
        raise TypeError("Got more default values than field names")
    field_defaults = dict(zip(fields[len(fields) - len(last_values) :], last_values, strict=True))
    namespace: dict[str, Any] = {
        "__doc__": GENERATED_DOC,
        "__slots__": (),
        "__new__": _constructor(typename, fields, dict(field_defaults)),
        "__repr__": _repr,
        "__getnewargs__": lambda self: tuple(self),
        "__match_args__": fields,
        "_fields": fields,
        "_field_defaults": field_defaults,
        "_make": classmethod(_make),
        "_replace": _replace,
        "_asdict": _asdict,
    }
    if module is not None:
        namespace["__module__"] = module
    for at, name in enumerate(fields):
        namespace[name] = _field(at)
    return type(str(typename), (tuple,), namespace)
