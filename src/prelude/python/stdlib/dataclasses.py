"""Data classes. Their methods are closures over the fields, in runtime/dataclass_methods.py."""

from __future__ import annotations

from _native import (
    alias_parts,
    class_body,
    definition,
    is_stand_in,
    is_unknown,
    library_global,
    own_attributes,
    set_class_body,
    set_own,
    slots,
    special,
)
from runtime.dataclass_methods import (
    MISSING,
    FrozenInstanceError,  # noqa: F401
    make_comparison,
    make_guard,
    make_hash,
    make_init,
    make_repr,
)
from runtime.gaps import GENERATED_DOC, Gap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


KW_ONLY = object()
_PARAMS = Gap("__dataclass_params__")


class InitVar:
    def __init__(self, type: object) -> None:
        self.type = type

    def __class_getitem__(cls, type: object) -> InitVar:
        return InitVar(type)


class Field:
    name: str
    role: str  # "field", "ClassVar" or "InitVar"

    def __init__(
        self,
        *,
        default: Any = MISSING,
        default_factory: Any = MISSING,
        init: bool = True,
        repr: bool = True,
        hash: bool | None = None,
        compare: bool = True,
        metadata: Any = None,
        kw_only: Any = MISSING,
    ) -> None:
        if default is not MISSING and default_factory is not MISSING:
            raise ValueError("cannot specify both default and default_factory")
        self.default = default
        self.default_factory = default_factory
        self.init = init
        self.repr = repr
        self.hash = hash
        self.compare = compare
        self._metadata = {} if metadata is None else metadata
        self.kw_only = kw_only

    @property
    def metadata(self) -> Any:
        from types import MappingProxyType

        return MappingProxyType(self._metadata)


field = Field


def _role_of_value(value: Any) -> str | None:
    if value is KW_ONLY:
        return "KW_ONLY"
    if value is InitVar or type(value) is InitVar:
        return "InitVar"
    parts = alias_parts(value)
    form = value if parts is None else parts[0]
    is_form = (
        not isinstance(form, type) and type(form).__name__ == "_Form" and is_stand_in(type(form))
    )
    return "ClassVar" if is_form and form.__name__ == "ClassVar" else None


def _role(cls: type, annotation: Any) -> str:
    """What an annotation declares, by the global that its source text starts with, or its name."""
    if not isinstance(annotation, str):
        return (not is_unknown(annotation) and _role_of_value(annotation)) or "field"
    head = annotation.strip("'\"").partition("[")[0]
    body = class_body(cls)
    value = None if body is None else library_global(body, head)
    role = (value is not None and _role_of_value(value)) or head.rpartition(".")[2]
    return role if role in ("ClassVar", "InitVar", "KW_ONLY") else "field"


def _declare_field(cls: type, name: str, role: str, kw_only: bool) -> Field:
    default = MISSING if name in slots(cls) else getattr(cls, name, MISSING)
    declared = default if isinstance(default, Field) else Field(default=default)
    declared.name = name
    declared.role = role
    if declared.kw_only is MISSING:
        declared.kw_only = kw_only
    if role == "field" and definition(type(declared.default), "__hash__") is None:
        raise ValueError(
            f"mutable default {type(declared.default)} for field {name} is not allowed: "
            "use default_factory"
        )
    if role != "field" and declared.default_factory is not MISSING:
        raise TypeError(f"field {name} cannot have a default factory")
    if declared is default:
        if (set_name := special(declared.default, "__set_name__")) is not None:
            set_name(cls, name)
        set_own(cls, name, *(() if declared.default is MISSING else (declared.default,)))
    return declared


def _collect_fields(cls: type, kw_only: bool) -> dict[str, Field]:
    found: dict[str, Field] = {}
    for ancestor in cls.__mro__[:0:-1]:
        found.update(definition(ancestor, "__dataclass_fields__", {}))
    for name, annotation in cls.__annotations__.items():
        role = _role(cls, annotation)
        if role == "KW_ONLY":
            kw_only = True
        else:
            found[name] = _declare_field(cls, name, role, kw_only)
    for name, value in own_attributes(cls).items():
        if isinstance(value, Field):
            raise TypeError(f"{name!r} is a field but has no type annotation")
    return found


def _add(cls: type, name: str, value: object, *, must: bool = False) -> None:
    if name not in own_attributes(cls):
        set_own(cls, name, value)
    elif must:
        raise TypeError(f"Cannot overwrite attribute {name} in class {cls.__name__}")


def _add_hash(cls: type, real: list[Field], eq: bool, frozen: bool, unsafe_hash: bool) -> None:
    own = own_attributes(cls)
    is_explicit = "__hash__" in own and not (own["__hash__"] is None and "__eq__" in own)
    if is_explicit and unsafe_hash:
        raise TypeError(f"Cannot overwrite attribute __hash__ in class {cls.__name__}")
    if is_explicit or not (eq or unsafe_hash):
        return
    hashed = [each.name for each in real if (each.compare if each.hash is None else each.hash)]
    set_own(cls, "__hash__", make_hash(hashed) if frozen or unsafe_hash else None)


def _check_frozen_bases(cls: type, frozen: bool) -> None:
    inherited = [definition(base, "__everypath_frozen__") for base in cls.__mro__[1:]]
    if True in inherited and not frozen:
        raise TypeError("cannot inherit non-frozen dataclass from a frozen one")
    if frozen and False in inherited and True not in inherited:
        raise TypeError("cannot inherit frozen dataclass from a non-frozen one")


def _with_slots(cls: Any, names: list[str]) -> Any:
    own = own_attributes(cls)
    if "__slots__" in own:
        raise TypeError(f"{cls.__name__} already specifies __slots__")
    namespace = {
        name: value
        for name, value in own.items()
        if name not in (*names, "__dict__", "__weakref__")
    }
    namespace["__slots__"] = tuple([name for name in names if name not in slots(cls)])
    namespace["__qualname__"] = cls.__qualname__
    if own["__everypath_frozen__"]:
        namespace["__everypath_sets_state__"] = True  # `copy` goes past its `__setattr__`
    remade = type(cls)(cls.__name__, cls.__bases__, namespace)
    set_class_body(remade, class_body(cls))
    return remade


def dataclass(
    cls: Any = None,
    /,
    *,
    init: bool = True,
    repr: bool = True,
    eq: bool = True,
    order: bool = False,
    unsafe_hash: bool = False,
    frozen: bool = False,
    match_args: bool = True,
    kw_only: bool = False,
    slots: bool = False,
    weakref_slot: bool = False,
) -> Any:
    def decorate(cls: Any) -> Any:
        if order and not eq:
            raise ValueError("eq must be true if order is true")
        if weakref_slot and not slots:
            raise TypeError("weakref_slot is True but slots is False")
        _check_frozen_bases(cls, frozen)
        declared = _collect_fields(cls, kw_only)
        set_own(cls, "__dataclass_fields__", declared)
        set_own(cls, "__dataclass_params__", _PARAMS)
        set_own(cls, "__everypath_frozen__", bool(frozen))
        if not definition(cls, "__doc__"):
            set_own(cls, "__doc__", GENERATED_DOC)
        taken = [each for each in declared.values() if each.role != "ClassVar"]
        real = [each for each in taken if each.role == "field"]
        compared = [each.name for each in real if each.compare]
        _add_hash(cls, real, eq, frozen, unsafe_hash)
        if init:
            _add(cls, "__init__", make_init(cls, taken, frozen, slots))
        if repr:
            _add(cls, "__repr__", make_repr([each.name for each in real if each.repr]))
        if eq:
            _add(cls, "__eq__", make_comparison("__eq__", compared))
        for name in ("__lt__", "__le__", "__gt__", "__ge__") if order else ():
            _add(cls, name, make_comparison(name, compared), must=True)
        for name in ("__setattr__", "__delattr__") if frozen else ():
            _add(cls, name, make_guard(cls, name, [each.name for each in real]), must=True)
        if match_args:
            positional = [each.name for each in taken if each.init and not each.kw_only]
            _add(cls, "__match_args__", tuple(positional))
        if slots:
            cls = _with_slots(cls, [each.name for each in real])
        if own_attributes(cls).get("__abstractmethods__"):
            from abc import update_abstractmethods

            update_abstractmethods(cls)
        return cls

    return decorate if cls is None else decorate(cls)


def _declared_fields(value: object) -> Any:
    return definition(value if isinstance(value, type) else type(value), "__dataclass_fields__")


def is_dataclass(obj: object) -> bool:
    return _declared_fields(obj) is not None


def fields(class_or_instance: object) -> tuple[Field, ...]:
    declared = _declared_fields(class_or_instance)
    if declared is None:
        raise TypeError("must be called with a dataclass type or instance")
    return tuple([each for each in declared.values() if each.role == "field"])


def _require_instance(value: object, caller: str) -> None:
    if isinstance(value, type) or not is_dataclass(value):
        raise TypeError(f"{caller}() should be called on dataclass instances")


def _unpack(value: Any, build: Callable[[list[tuple[str, Any]]], Any]) -> Any:
    if is_dataclass(value) and not isinstance(value, type):
        names = [each.name for each in fields(value)]
        return build([(name, _unpack(getattr(value, name), build)) for name in names])
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return type(value)(*[_unpack(item, build) for item in value])
    if isinstance(value, (list, tuple)):
        return type(value)([_unpack(item, build) for item in value])
    if isinstance(value, dict):
        return type(value)([(_unpack(k, build), _unpack(v, build)) for k, v in value.items()])
    from copy import deepcopy

    return deepcopy(value)


def asdict(obj: object, *, dict_factory: Any = dict) -> Any:
    _require_instance(obj, "asdict")
    return _unpack(obj, dict_factory)


def astuple(obj: object, *, tuple_factory: Any = tuple) -> Any:
    _require_instance(obj, "astuple")
    return _unpack(obj, lambda pairs: tuple_factory([value for _, value in pairs]))


def replace(obj: object, /, **changes: Any) -> Any:
    _require_instance(obj, "replace")
    for name, each in _declared_fields(obj).items():
        if each.role == "ClassVar":
            continue
        if not each.init:
            if name in changes:
                raise ValueError(
                    f"field {name} is declared with init=False, "
                    "it cannot be specified with replace()"
                )
        elif name not in changes:
            if each.role == "InitVar" and each.default is MISSING:
                raise ValueError(f"InitVar {name!r} must be specified with replace()")
            changes[name] = getattr(obj, name)
    return type(obj)(**changes)
