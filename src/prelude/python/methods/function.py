"""Methods and fields of functions."""

from __future__ import annotations

from _native import (
    annotation_texts,
    annotator_of,
    bind,
    cells_of,
    code_of,
    globals_of,
    import_module,
    is_stand_in,
    parameters,
    rebuild_function,
    store_field,
    stored_field,
)
from runtime.versions import DEFERRED_ANNOTATIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_UNSET: Any = object()
_KEYWORD_ONLY = 3
_VALUE_FORMAT = 1


def __get__(self: Any, instance: object, owner: object = None, /) -> Any:
    return self if instance is None else bind(self, instance)


def __repr__(self: Any, /) -> str:
    if is_stand_in(self):
        return f"<built-in function {self.__name__}>"
    return f"<function {self.__qualname__} at {id(self):#x}>"


def construct(
    code: Any,
    globals: Any,
    name: str | None = None,
    argdefs: tuple[Any, ...] | None = None,
    closure: tuple[Any, ...] | None = None,
    kwdefaults: dict[str, Any] | None = None,
) -> Any:
    from runtime.evaluation import make_function

    function = make_function(code, globals, closure)
    if name is not None:
        function.__name__ = name
    function.__defaults__ = argdefs
    function.__kwdefaults__ = kwdefaults
    return function


def _require_python(self: Any, field: str) -> None:
    if is_stand_in(self):
        raise AttributeError(f"'builtin_function_or_method' object has no attribute '{field}'")


def _is_frozen(self: Any) -> bool:
    return bool(self.__module__ and self.__module__.startswith(("runtime.", "methods.")))


def _missing(field: str) -> AttributeError:
    return AttributeError(f"'function' object has no attribute '{field}'")


def __code__(self: Any) -> Any:
    _require_python(self, "__code__")
    return code_of(self)


def set___code__(self: Any, code: Any = None) -> None:
    if type(code) is not type(code_of(self)):
        raise TypeError("__code__ must be set to a code object")
    if len(code.co_freevars) != len(cells_of(self)):
        raise ValueError(
            f"{self.__name__}() requires a code object with {len(cells_of(self))} free vars, "
            f"not {len(code.co_freevars)}"
        )
    _rebuild(self, code, self.__defaults__)


def _rebuild(self: Any, code: Any, defaults: Any) -> None:
    # These are otherwise read from the code.
    store_field(self, "__kwdefaults__", self.__kwdefaults__)
    store_field(self, "__doc__", self.__doc__)
    if annotator_of(self) is None:
        store_field(self, "__annotations__", self.__annotations__)
    rebuild_function(self, code, defaults)


def __globals__(self: Any) -> Any:
    _require_python(self, "__globals__")
    return globals_of(self)


def __builtins__(self: Any) -> Any:  # type: ignore[no-redef]
    _require_python(self, "__builtins__")
    given = __globals__(self).get("__builtins__")
    return vars(import_module("builtins")) if given is None else given


def __closure__(self: Any) -> Any:
    _require_python(self, "__closure__")
    return cells_of(self) or None


def _read_only(self: Any, value: object = None) -> None:
    raise AttributeError("readonly attribute")


set___globals__ = set___builtins__ = set___closure__ = _read_only


def __defaults__(self: Any) -> Any:
    _require_python(self, "__defaults__")
    described = parameters(self) or ()
    return tuple([each[2] for each in described if each[1] < _KEYWORD_ONLY and each[2:]]) or None


def set___defaults__(self: Any, defaults: Any = None) -> None:
    if defaults is not None and not isinstance(defaults, tuple):
        raise TypeError("__defaults__ must be set to a tuple object")
    _rebuild(self, code_of(self), defaults)


def __kwdefaults__(self: Any) -> Any:
    _require_python(self, "__kwdefaults__")
    described = parameters(self) or ()
    found = {each[0]: each[2] for each in described if each[1] == _KEYWORD_ONLY and each[2:]}
    return store_field(self, "__kwdefaults__", found) if found else None


def set___kwdefaults__(self: Any, defaults: Any = None) -> None:
    if defaults is not None and not isinstance(defaults, dict):
        raise TypeError("__kwdefaults__ must be set to a dict object")
    store_field(self, "__kwdefaults__", defaults)


def __annotations__(self: Any) -> Any:  # type: ignore[no-redef]
    if is_stand_in(self):
        raise _missing("__annotations__")
    if _is_frozen(self):
        return {}
    annotate = stored_field(self, "__annotate__", annotator_of(self))
    found = dict(annotation_texts(self)) if annotate is None else annotate(_VALUE_FORMAT)
    if not isinstance(found, dict):
        raise TypeError(f"__annotate__ returned non-dict of type '{type(found).__name__}'")
    return store_field(self, "__annotations__", found)


def set___annotations__(self: Any, annotations: Any = None) -> None:
    if annotations is not None and not isinstance(annotations, dict):
        raise TypeError("__annotations__ must be set to a dict object")
    store_field(self, "__annotations__", {} if annotations is None else annotations)
    if DEFERRED_ANNOTATIONS:
        store_field(self, "__annotate__", None)


def __annotate__(self: Any) -> Any:
    if is_stand_in(self):
        raise _missing("__annotate__")
    texts = () if _is_frozen(self) else annotation_texts(self)
    return (
        (lambda format, /: {name: _requoted(text) for name, text in texts})
        if texts
        else annotator_of(self)
    )


def _requoted(source: str) -> str:
    """CPython prefers single quotes."""
    return source if "'" in source or "\\" in source else source.replace('"', "'")


def set___annotate__(self: Any, annotate: Any = _UNSET) -> None:
    if annotate is _UNSET:
        raise TypeError("__annotate__ cannot be deleted")
    if annotate is not None:
        if not callable(annotate):
            raise TypeError("__annotate__ must be callable or None")
        store_field(self, "__annotations__")
    store_field(self, "__annotate__", annotate)


def __type_params__(self: Any) -> Any:
    if is_stand_in(self):
        raise _missing("__type_params__")
    return ()


def set___type_params__(self: Any, given: Any = None) -> None:
    if not isinstance(given, tuple):
        raise TypeError("__type_params__ must be set to a tuple")
    store_field(self, "__type_params__", given)
