"""Methods of `type`."""

from __future__ import annotations

from _native import get_own, identity, is_stand_in, lifetimes, recall, subclasses, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEAP_TYPE = 1 << 9
_ABSTRACT = 1 << 20


def construct(*arguments: Any, **keywords: Any) -> Any:
    if len(arguments) != 3:
        raise TypeError("type() takes 1 or 3 arguments")
    return type.__new__(type, *arguments, **keywords)


def __prepare__(metaclass: type, /, *arguments: object, **keywords: object) -> dict[str, Any]:
    return {}


def __init__(cls: type, /, *arguments: object, **keywords: object) -> None:
    if len(arguments) not in (1, 3):
        raise TypeError("type.__init__() takes 1 or 3 arguments")


def __repr__(cls: type, /) -> str:
    home = cls.__module__
    module = home + "." if isinstance(home, str) and home != "builtins" else ""
    return f"<class '{module}{cls.__qualname__}'>"


def mro(cls: type, /) -> list[type]:
    return list(cls.__mro__)


def __subclasses__(cls: type, /) -> list[type]:
    found = subclasses(cls)
    if recall("gc.has_run") and any([fate != "alive" for fate in lifetimes(found)]):
        unsupported("which classes the collector has freed is not modelled")
    return found


def __dir__(cls: type, /) -> list[str]:
    from runtime.listing import names_in_class

    return list(names_in_class(cls))


def __abstractmethods__(cls: type, /) -> Any:
    """A class that has them holds them, so this is read only from others."""
    raise AttributeError("__abstractmethods__")


def __text_signature__(cls: type, /) -> str | None:
    if cls is object:
        return "()"
    if not _is_written_in_python(cls):
        unsupported(f"the signature of {cls.__name__} is not modelled")
    return None


def __flags__(cls: type, /) -> int:
    """Those that the standard library tests."""
    from runtime.patterns import flag_of

    is_abstract = bool(get_own(cls, "__abstractmethods__"))
    return _HEAP_TYPE * _is_written_in_python(cls) | _ABSTRACT * is_abstract | flag_of(cls)


def __annotations__(cls: type, /) -> Any:  # type: ignore[no-redef]
    from runtime.own_annotations import annotations_of
    from runtime.versions import DEFERRED_ANNOTATIONS

    _require_heap_type(cls, "__annotations__")
    if is_stand_in(cls):
        return {}
    return annotations_of(
        cls, "__annotations_cache__" if DEFERRED_ANNOTATIONS else "__annotations__"
    )


def __annotate__(cls: type, /) -> Any:
    from runtime.own_annotations import annotator_of

    _require_heap_type(cls, "__annotate__")
    return annotator_of(cls)


def __type_params__(cls: type, /) -> tuple[()]:
    return ()


def _require_heap_type(cls: type, field: str) -> None:
    if not _is_written_in_python(cls):
        raise AttributeError(f"type object '{cls.__name__}' has no attribute '{field}'")


def _is_written_in_python(cls: type) -> bool:
    return identity(cls) is not None and not (is_stand_in(cls) and cls.__module__ == "builtins")
