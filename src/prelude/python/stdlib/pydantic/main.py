"""`BaseModel`."""

from __future__ import annotations

from copy import deepcopy

from _native import definition, get_own, set_own, under_approximate, unsupported
from stdlib.pydantic._classes import ModelMetaclass, complete
from stdlib.pydantic._dumping import Dumper, to_json
from stdlib.pydantic._instances import fill, keys_of, run_final_validators, store
from stdlib.pydantic._problems import InvalidError, invalid
from stdlib.pydantic.functional_validators import ValidationInfo
from stdlib.pydantic.type_adapter import validate
from stdlib.pydantic_core import ValidationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_BOOKKEEPING = ("__pydantic_extra__", "__pydantic_fields_set__", "__pydantic_private__")


def _held(model: Any, name: str) -> Any:
    """A part of the bookkeeping, or None before it is stored."""
    try:
        return object.__getattribute__(model, name)
    except AttributeError:
        return None


def _refuse_if_frozen(model: Any, name: str, value: object) -> None:
    cls = type(model)
    is_frozen = cls.model_config.get("frozen")
    if is_frozen or (name in cls.model_fields and cls.model_fields[name].frozen):
        kind = "frozen_instance" if is_frozen else "frozen_field"
        raise ValidationError(cls.__name__, invalid(kind, value).inside(name))


def _assign_validated(model: Any, name: str, value: Any, info: Any) -> None:
    others = {key: held for key, held in vars(model).items() if key != name}
    if any(
        [
            hook.role == "model" and hook.mode == "before"
            for hook in model.__everypath_hooks__.values()
        ]
    ):
        unsupported("a validator that runs before an assignment is not modelled")
    try:
        set_own(model, name, complete(type(model))[name](value, info._at(name, others)))
    except InvalidError as error:
        raise InvalidError(error.inside(name)) from None
    model.__pydantic_fields_set__.add(name)
    run_final_validators(model, model, info)


class BaseModel(metaclass=ModelMetaclass):
    __slots__ = ("__dict__", *_BOOKKEEPING)
    __unmodelled__ = (
        "construct", "from_orm", "model_json_schema", "model_validate_strings", "parse_file",
        "parse_raw", "schema", "schema_json", "update_forward_refs", "validate", "__fields__",
        "__fields_set__", "__pydantic_core_schema__", "__pydantic_validator__", "__signature__",
    )  # fmt: skip

    if TYPE_CHECKING:
        model_config: Any
        model_computed_fields: Any
        __pydantic_extra__: Any
        __pydantic_fields_set__: Any
        __pydantic_private__: Any

    def __init__(self, /, **data: Any) -> None:
        info = ValidationInfo(None, None, "python")
        validate(type(self).__name__, lambda given, run: fill(self, given, run), data, info)

    def __class_getitem__(cls, key: object) -> Any:
        unsupported("a generic model of pydantic is not modelled")

    @classmethod
    def __everypath_check__(cls, value: Any, info: Any, from_attributes: Any = None) -> Any:
        if isinstance(value, cls):
            return run_final_validators(value, value, info)
        if definition(cls, "__init__") is not BaseModel.__init__ and isinstance(value, dict):
            try:
                return cls(**value)
            except ValidationError as error:
                raise InvalidError(error.__everypath_problems__) from None
        return fill(cls.__new__(cls), value, info, from_attributes)

    @classmethod
    def __everypath_recipes__(cls) -> Any:
        from stdlib.pydantic._recipes import recipes_for

        return recipes_for(cls)

    @classmethod
    def model_validate(
        cls, obj: Any, *, strict: Any = None, from_attributes: Any = None, context: Any = None
    ) -> Any:
        def check(value: Any, info: Any) -> Any:
            return cls.__everypath_check__(value, info, from_attributes)

        return validate(cls.__name__, check, obj, ValidationInfo(strict, context, "python"))

    @classmethod
    def model_validate_json(cls, json_data: Any, *, strict: Any = None, context: Any = None) -> Any:
        info = ValidationInfo(strict, context, "json")
        return validate(cls.__name__, cls.__everypath_check__, json_data, info)

    @classmethod
    def model_construct(cls, _fields_set: Any = None, **values: Any) -> Any:
        model, found, given = cls.__new__(cls), {}, []
        for name, field in cls.model_fields.items():
            keys = [key for key in (*keys_of(cls, name, field), name) if key in values]
            if keys:
                found[name] = values.pop(keys[0])
                given.append(name)
            elif not field.is_required():
                found[name] = field.get_default(call_default_factory=True, validated_data=found)
        extra = values if cls.model_config.get("extra") == "allow" else None
        store(model, found, given if _fields_set is None else _fields_set, extra)
        model.model_post_init(None)
        return model

    @classmethod
    def model_rebuild(cls, **options: Any) -> None:
        complete(cls)

    def model_post_init(self, context: Any, /) -> None:
        pass

    @property
    def model_fields_set(self) -> Any:
        cls = type(self)
        if get_own(cls, "__everypath_lacks_mixes__"):
            under_approximate(f"not every mix of the defaults of {cls.__name__} is tried")
        return self.__pydantic_fields_set__

    @property
    def model_extra(self) -> Any:
        return self.__pydantic_extra__

    def model_dump(self, *, include: Any = None, exclude: Any = None, **options: Any) -> Any:
        return Dumper(**options).dump_model(self, type(self), include, exclude)

    def model_dump_json(self, *, indent: int | None = None, **options: Any) -> str:
        return to_json(BaseModel.model_dump(self, mode="json", **options), indent)

    def model_copy(self, *, update: Any = None, deep: bool = False) -> Any:
        twin = self.__deepcopy__() if deep else self.__copy__()
        for name, value in (update or {}).items():
            is_extra = twin.__pydantic_extra__ is not None and name not in type(self).model_fields
            (twin.__pydantic_extra__ if is_extra else vars(twin))[name] = value
            twin.__pydantic_fields_set__.add(name)
        return twin

    def __copy__(self) -> Any:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self))
        for name in _BOOKKEEPING:
            held = getattr(self, name)
            set_own(twin, name, None if held is None else held.copy())
        return twin

    def __deepcopy__(self, memo: Any = None) -> Any:
        twin = self.__copy__()
        for name in (*vars(self), "__pydantic_extra__", "__pydantic_private__"):
            set_own(twin, name, deepcopy(getattr(self, name), memo))
        return twin

    def __getattr__(self, name: str) -> Any:
        if name == "model_fields":
            return type(self).model_fields
        if name in BaseModel.__unmodelled__:
            unsupported(f"BaseModel.{name} is not modelled")
        if name in _FORMER_NAMES:
            return getattr(self, _FORMER_NAMES[name])
        for table in (_held(self, "__pydantic_private__"), _held(self, "__pydantic_extra__")):
            if table is not None and name in table:
                return table[name]
        if definition(type(self), name) is not None:  # a property has raised
            return object.__getattribute__(self, name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        cls = type(self)
        if name.startswith("__"):
            object.__setattr__(self, name, value)
            return
        if name.startswith("_"):
            private = self.__pydantic_private__ or {}
            set_own(self, "__pydantic_private__", private | {name: value})
            return
        _refuse_if_frozen(self, name, value)
        is_validated = cls.model_config.get("validate_assignment")
        if isinstance(definition(cls, name), property):
            object.__setattr__(self, name, value)
        elif name in cls.model_fields and is_validated:
            info = ValidationInfo(None, None, "python")
            validate(
                cls.__name__, lambda new, run: _assign_validated(self, name, new, run), value, info
            )
        elif name in cls.model_fields:
            set_own(self, name, value)
            self.__pydantic_fields_set__.add(name)
        elif self.__pydantic_extra__ is not None:
            self.__pydantic_extra__[name] = value
            self.__pydantic_fields_set__.add(name)
        elif is_validated:
            raise ValidationError(cls.__name__, invalid("no_such_attribute", value).inside(name))
        else:
            raise ValueError(f'"{cls.__name__}" object has no field "{name}"')

    def __delattr__(self, name: str) -> None:
        _refuse_if_frozen(self, name, None)
        if name not in type(self).model_fields:
            unsupported("deleting from a model what is no field is not modelled")
        object.__delattr__(self, name)

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, BaseModel):
            return NotImplemented
        return type(self) is type(other) and all(
            [
                self.__pydantic_private__ == other.__pydantic_private__,
                dict(BaseModel.__iter__(self)) == dict(BaseModel.__iter__(other)),
            ]
        )

    def __iter__(self) -> Iterator[tuple[str, Any]]:
        fields = type(self).model_fields
        yield from [(name, value) for name, value in vars(self).items() if name in fields]
        yield from (self.__pydantic_extra__ or {}).items()

    def __everypath_shown__(self) -> list[str]:
        cls = type(self)
        described = cls.model_fields | cls.model_computed_fields
        computed = [(name, getattr(self, name)) for name in cls.model_computed_fields]
        pairs = [*BaseModel.__iter__(self), *computed]
        return [
            f"{name}={value!r}"
            for name, value in pairs
            if name not in described or described[name].repr
        ]

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(self.__everypath_shown__())})"

    def __str__(self) -> str:
        return " ".join(self.__everypath_shown__())

    @classmethod
    def parse_obj(cls, obj: Any) -> Any:
        return cls.model_validate(obj)


# Those of version 1, which version 2 still answers to.
_FORMER_NAMES = {"copy": "model_copy", "dict": "model_dump", "json": "model_dump_json"}
