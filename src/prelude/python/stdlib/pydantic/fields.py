"""What a model knows about each of its fields."""

from __future__ import annotations

from copy import deepcopy
from typing import Annotated, Any, get_args, get_origin

from _native import parameters, unsupported
from stdlib.pydantic_core import PydanticUndefined

CONSTRAINTS = (
    "gt", "ge", "lt", "le", "multiple_of", "min_length", "max_length", "pattern", "strict",
    "allow_inf_nan", "max_digits", "decimal_places", "strip_whitespace", "to_lower", "to_upper",
)  # fmt: skip
_SETTINGS = (
    "alias", "default_factory", "description", "examples", "exclude", "frozen",
    "json_schema_extra", "serialization_alias", "title", "validate_default", "validation_alias",
)  # fmt: skip


class Constraints:
    """An item of `Annotated`'s metadata."""

    def __init__(self, **limits: Any) -> None:
        self.limits = {name: limit for name, limit in limits.items() if limit is not None}


class FieldInfo:
    __unmodelled__ = ("asdict", "deprecated", "discriminator", "from_annotation", "metadata")
    annotation: Any = None
    alias: Any = None
    validation_alias: Any = None
    serialization_alias: Any = None
    default: Any = PydanticUndefined
    default_factory: Any = None
    title = description = examples = json_schema_extra = None
    exclude = frozen = validate_default = None
    repr = True

    def __init__(self, settings: dict[str, Any], rules: tuple[Any, ...]) -> None:
        self._settings = settings  # those that were given
        self._rules = rules  # constraints and validators, as `Annotated` would hold them
        vars(self).update(settings)

    def is_required(self) -> bool:
        return self.default is PydanticUndefined and self.default_factory is None

    def get_default(self, *, call_default_factory: bool = False, validated_data: Any = None) -> Any:
        if self.default_factory is None:
            return deepcopy(self.default)
        if not call_default_factory:
            return None
        taken = parameters(self.default_factory) or ()
        takes_data = len(taken) == 1 and len(taken[0]) == 2 and taken[0][1] <= 1
        return self.default_factory(validated_data) if takes_data else self.default_factory()


def Field(default: Any = PydanticUndefined, **options: Any) -> Any:
    settings = {} if default is PydanticUndefined or default is ... else {"default": default}
    limits = {}
    for name, value in options.items():
        if name in CONSTRAINTS:
            limits[name] = value
        elif name in _SETTINGS or name == "repr":
            settings[name] = value
        elif name not in ("example", "kw_only"):
            unsupported(f"the option {name} of pydantic's Field is not modelled")
    if "default" in settings and settings.get("default_factory") is not None:
        raise TypeError("cannot specify both default and default_factory")
    if settings.get("alias") is not None:
        settings.setdefault("validation_alias", settings["alias"])
        settings.setdefault("serialization_alias", settings["alias"])
    return FieldInfo(settings, (Constraints(**limits),) if limits else ())


def declare_field(annotation: Any, assigned: Any) -> FieldInfo:
    """Joins what the annotation and the assigned value say."""
    parts = get_args(annotation) if get_origin(annotation) is Annotated else (annotation,)
    given = assigned if isinstance(assigned, FieldInfo) else Field(assigned)
    settings: dict[str, Any] = {"annotation": parts[0]}
    rules = given._rules
    for item in parts[1:]:
        if isinstance(item, FieldInfo):
            settings.update(item._settings)
        rules += item._rules if isinstance(item, FieldInfo) else (item,)
    return FieldInfo(settings | given._settings, rules)


class ModelPrivateAttr(FieldInfo):
    pass


def PrivateAttr(
    default: Any = PydanticUndefined, *, default_factory: Any = None, init: bool = False
) -> Any:
    return ModelPrivateAttr({"default": default, "default_factory": default_factory}, ())


class ComputedField:
    def __init__(self, descriptor: Any, alias: str | None, is_shown: bool) -> None:
        is_descriptor = not callable(descriptor)
        self.descriptor = descriptor if is_descriptor else property(descriptor)
        self.alias = alias
        self.repr = is_shown


def computed_field(
    func: Any = None, /, *, alias: str | None = None, repr: bool = True, **of_schema: Any
) -> Any:
    if func is None:
        return lambda found: ComputedField(found, alias, repr)
    return ComputedField(func, alias, repr)
