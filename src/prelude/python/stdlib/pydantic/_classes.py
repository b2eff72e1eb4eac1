"""Makes a model of a class statement."""

from __future__ import annotations

from abc import ABCMeta
from typing import Any, ClassVar, get_origin, get_type_hints

from _native import get_own, set_own, unsupported
from stdlib.pydantic._checks import check_for
from stdlib.pydantic.config import checked, is_setting
from stdlib.pydantic.fields import (
    ComputedField,
    FieldInfo,
    ModelPrivateAttr,
    PrivateAttr,
    declare_field,
)
from stdlib.pydantic.functional_validators import VALIDATORS, Hook
from stdlib.pydantic_core import PydanticUndefined


def _inherited(bases: tuple[type, ...], name: str) -> dict[str, Any]:
    merged: dict[str, Any] = {}
    for base in reversed(bases):
        merged.update(getattr(base, name, {}))
    return merged


def _is_private(name: str, value: Any) -> bool:
    is_code = callable(value) or isinstance(value, (property, classmethod, staticmethod, Hook))
    is_hidden = name.startswith("_") and not name.startswith("__")
    return isinstance(value, ModelPrivateAttr) or (is_hidden and not is_code)


def _take_config(
    bases: tuple[type, ...], namespace: dict[str, Any], keywords: dict[str, Any]
) -> Any:
    config = _inherited(bases, "model_config") | namespace.get("model_config", {})
    if "Config" in namespace:
        written = vars(namespace["Config"])
        config |= {name: value for name, value in written.items() if not name.startswith("__")}
    config |= {name: keywords.pop(name) for name in list(keywords) if is_setting(name)}
    return checked(config)


def _hash_of_fields(self: Any) -> int:
    return hash(tuple([getattr(self, name) for name in type(self).model_fields]))


class ModelMetaclass(ABCMeta):
    __unmodelled__ = ()

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
        config = _take_config(bases, namespace, keywords)
        hooks = _inherited(bases, "__everypath_hooks__")
        computed = _inherited(bases, "model_computed_fields")
        private = _inherited(bases, "__private_attributes__")
        body = {}
        for key, value in namespace.items():
            if isinstance(value, Hook):
                hooks[key], body[key] = value, value.method
            elif isinstance(value, ComputedField):
                computed[key], body[key] = value, value.descriptor
            else:
                body[key] = value
        if config.get("frozen") and "__hash__" not in body:
            body["__hash__"] = _hash_of_fields
        body["model_config"], body["model_computed_fields"] = config, computed
        body["__everypath_hooks__"], body["__private_attributes__"] = hooks, private
        cls = super().__new__(mcls, name, bases, body, **keywords)
        set_own(cls, "__everypath_assigned__", {})
        set_own(cls, "__everypath_checks__", None)
        try:  # noqa: SIM105 (`suppress` would load a module)
            complete(cls)
        except NameError:
            pass  # an annotation names a class that comes later
        return cls

    @property
    def model_fields(cls) -> dict[str, FieldInfo]:
        complete(cls)
        return get_own(cls, "__pydantic_fields__")  # type: ignore[no-any-return]


def complete(cls: Any) -> dict[str, Any]:
    """Reads the fields of a model, unless that is done, and gives the check of each."""
    if (checks := get_own(cls, "__everypath_checks__")) is not None:
        return checks  # type: ignore[no-any-return]
    hints = get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    shared = [name for name, hint in hints.items() if ClassVar in (hint, get_origin(hint))]
    for name, value in list(vars(cls).items()):
        if _is_private(name, value) and name not in shared and name != "_abc_impl":
            is_declared = isinstance(value, ModelPrivateAttr)
            cls.__private_attributes__[name] = value if is_declared else PrivateAttr(value)
            set_own(cls, name)
    fields = {}
    for name, hint in hints.items():
        if name not in shared and not name.startswith("_") and name != "model_config":
            fields[name] = _with_alias(declare_field(hint, _assigned(cls, name)), name, cls)
    checks = {name: _check_of_field(cls, name, field) for name, field in fields.items()}
    set_own(cls, "__pydantic_fields__", fields)
    set_own(cls, "__everypath_checks__", checks)
    return checks


def _assigned(cls: Any, name: str) -> Any:
    """What stands after the annotation, in the nearest class that has one. It leaves the class."""
    for ancestor in cls.__mro__:
        is_model = isinstance(ancestor, ModelMetaclass)
        if is_model and ancestor is not cls:
            complete(ancestor)
        kept = get_own(ancestor, "__everypath_assigned__", {})
        if name in vars(ancestor):
            kept[name] = vars(ancestor)[name]
            if is_model:
                set_own(ancestor, name)
        if name in kept or name in getattr(ancestor, "__annotations__", ()):
            return kept.get(name, PydanticUndefined)
    return PydanticUndefined


def _with_alias(field: FieldInfo, name: str, cls: Any) -> FieldInfo:
    generate = cls.model_config.get("alias_generator")
    if generate is not None and field.alias is None:
        field.alias = generate(name)
        field.validation_alias = field.validation_alias or field.alias
        field.serialization_alias = field.serialization_alias or field.alias
    if not isinstance(field.validation_alias, (str, type(None))):
        unsupported("an alias of pydantic that is no str is not modelled")
    return field


def _check_of_field(cls: Any, name: str, field: FieldInfo) -> Any:
    validators = [
        VALIDATORS[hook.mode](getattr(cls, method))
        for method, hook in cls.__everypath_hooks__.items()
        if hook.role == "field" and hook.applies_to(name)
    ]
    return check_for(field.annotation, cls.model_config, [*field._rules, *validators])
