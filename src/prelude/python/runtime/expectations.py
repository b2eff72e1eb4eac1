"""What a generated test can compare a result with. The caller tries each answer out."""

from __future__ import annotations

from _native import is_constant_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ITEMS = 20
_FIRST_ITEMS = 8  # of an iterator that has more


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _name(cls: Any) -> str:
    is_a_path = cls.__module__.startswith("pathlib")
    if is_a_path:
        return "{pathlib:PurePath}" if "Pure" in cls.__name__ else "{pathlib:Path}"
    return f"{{{cls.__module__}:{cls.__qualname__}}}"


def _listed(items: Any) -> str:
    return ", ".join([source_of(item) for item in items])


def _call(value: Any, fields: Any) -> str:
    arguments = ", ".join([f"{name}={source_of(getattr(value, name))}" for name in fields])
    return f"{_name(value.__class__)}({arguments})"


def _moment(value: Any) -> str:
    text = _escaped(repr(value))
    for name in ("datetime", "date", "timedelta", "timezone", "time"):
        text = text.replace(f"datetime.{name}", f"{{datetime:{name}}}")
    return text


def source_of(value: Any) -> str:
    """An expression that may equal the value, as `runtime.recipes.Recipe.written` takes it."""
    cls = value.__class__
    if cls is str and not is_constant_text(value):
        raise ValueError("only CPython knows this text")
    if value is None or cls in (bool, int, float, str, bytes, complex, range):
        return _escaped(repr(value))
    if isinstance(value, type):
        return _name(value)
    if hasattr(cls, "__members__"):
        return f"{_name(cls)}.{value.name}"
    if hasattr(cls, "__dataclass_fields__"):
        return _call(value, [name for name, it in cls.__dataclass_fields__.items() if it.init])
    if isinstance(value, tuple):
        if hasattr(cls, "_fields"):
            return _call(value, cls._fields)
        return f"({_listed(value)}{',' * (len(value) == 1)})"
    if isinstance(value, list):
        return f"[{_listed(value)}]"
    if isinstance(value, dict):
        entries = [f"{source_of(key)}: {source_of(item)}" for key, item in value.items()]
        return "{{" + ", ".join(entries) + "}}"
    if cls.__module__ == "datetime":
        return _moment(value)
    if cls.__eq__ is object.__eq__ or cls.__str__ is object.__str__:
        raise ValueError("no text makes an equal object")
    return f"{_name(cls)}({source_of(str(value))})"


def view_of(value: Any) -> tuple[Any, ...] | None:
    """A function that shows what the value is, with what it gives and its other arguments."""
    cls = value.__class__
    if hasattr(cls, "__next__"):
        items = []
        for item in value:
            items.append(item)
            if len(items) > _MOST_ITEMS:
                return "islice", items[:_FIRST_ITEMS], _FIRST_ITEMS
        return "list", items
    if cls.__str__ is not object.__str__:
        return "str", str(value)
    return None
