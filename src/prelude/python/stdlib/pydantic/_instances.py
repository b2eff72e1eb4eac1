"""Fills an instance of a model from what a caller gives."""

from __future__ import annotations

from collections.abc import Mapping

from _native import set_own
from stdlib.pydantic._checks import run_validator
from stdlib.pydantic._classes import complete
from stdlib.pydantic._problems import InvalidError, invalid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_ABSENT: Any = object()


def _model_validators(cls: Any, mode: str) -> list[Any]:
    hooks = cls.__everypath_hooks__.items()
    return [getattr(cls, name) for name, hook in hooks if (hook.role, hook.mode) == ("model", mode)]


def run_final_validators(model: Any, given: Any, info: Any) -> Any:
    for validator in _model_validators(type(model), "after"):
        model = run_validator(validator, model, given, info._at(None, None))
    return model


def keys_of(cls: Any, name: str, field: Any) -> tuple[str, ...]:
    """Under which keys a caller may give the field."""
    if field.validation_alias is None:
        return (name,)
    by_name = cls.model_config.get("populate_by_name") or cls.model_config.get("validate_by_name")
    return (field.validation_alias, name) if by_name else (field.validation_alias,)


def _reader_of(cls: Any, source: Any, reads_attributes: bool) -> Any:
    if isinstance(source, (dict, Mapping)):
        return lambda key: source.get(key, _ABSENT)
    if not reads_attributes:
        raise invalid("model_type", source, class_name=cls.__name__)
    if type(source).__module__ in ("builtins", "collections", "datetime"):
        raise invalid("model_attributes_type", source)
    return lambda key: getattr(source, key, _ABSENT)


def _read_fields(cls: Any, source: Any, info: Any, reads_attributes: bool) -> tuple[Any, ...]:
    """The values of the fields, the names of those that were given, and the extra values."""
    checks, read = complete(cls), _reader_of(cls, source, reads_attributes)
    values: dict[str, Any] = {}
    given, used, problems = [], [], []
    for name, field in cls.model_fields.items():
        keys = keys_of(cls, name, field)
        key, value = keys[0], read(keys[0])
        if value is _ABSENT and len(keys) > 1 and read(name) is not _ABSENT:
            key, value = name, read(name)
        try:
            if value is not _ABSENT:
                given.append(name)
                used.append(key)
            elif field.is_required():
                raise invalid("missing", source)
            else:
                value = field.get_default(call_default_factory=True, validated_data=values)
                if not (field.validate_default or cls.model_config.get("validate_default")):
                    values[name] = value
                    continue
            values[name] = checks[name](value, info._at(name, values))
        except InvalidError as error:
            problems += error.inside(key)
    policy = cls.model_config.get("extra")
    extra: Any = {} if policy == "allow" else None
    if policy in ("allow", "forbid") and isinstance(source, (dict, Mapping)):
        for key, value in source.items():
            if not isinstance(key, str):
                problems += invalid("invalid_key", key).inside(key)
            elif key not in used and extra is None:
                problems += invalid("extra_forbidden", value).inside(key)
            elif key not in used and extra is not None:
                extra[key] = value
    if problems:
        raise InvalidError(problems)
    return values, given, extra


def store(model: Any, values: dict[str, Any], given: Any, extra: Any) -> None:
    for name, value in values.items():
        set_own(model, name, value)
    set_own(model, "__pydantic_fields_set__", {*given, *(extra or ())})
    set_own(model, "__pydantic_extra__", extra)
    private = {
        name: declared.get_default(call_default_factory=True)
        for name, declared in type(model).__private_attributes__.items()
        if not declared.is_required()
    }
    set_own(model, "__pydantic_private__", private or None)


def fill(model: Any, given: Any, info: Any, from_attributes: bool | None = None) -> Any:
    cls, source = type(model), given
    for validator in reversed(_model_validators(cls, "before")):
        source = run_validator(validator, source, source, info._at(None, None))
    if from_attributes is None:
        from_attributes = cls.model_config.get("from_attributes")
    store(model, *_read_fields(cls, source, info, bool(from_attributes)))
    run_validator(lambda made: made.model_post_init(info.context), model, given, info)
    return run_final_validators(model, given, info)
