"""The program's own validators and serializers."""

from __future__ import annotations

from _native import parameters, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_POSITIONAL_OR_KEYWORD = 1


class ValidationInfo:
    """One run of validation, as it stands at a field."""

    __unmodelled__ = ("config",)

    def __init__(self, strict: bool | None, context: Any, mode: str) -> None:
        self._strict = strict
        self.context = context
        self.mode = mode
        self.data: Any = None
        self.field_name: str | None = None

    def _at(self, name: str | None, data: Any) -> ValidationInfo:
        moved = ValidationInfo(self._strict, self.context, self.mode)
        moved.field_name, moved.data = name, data
        return moved

    def _strictly(self) -> ValidationInfo:
        moved = self._at(self.field_name, self.data)
        moved._strict = True
        return moved


def count_required(function: Any) -> int:
    """How many positional arguments it wants. The first counts even if it has a default."""
    if type(function).__name__ == "method":
        return count_required(function.__func__) - 1
    if hasattr(function, "__wrapped__"):
        return count_required(function.__wrapped__)
    taken = [each for each in parameters(function) or () if each[1] <= _POSITIONAL_OR_KEYWORD]
    return 1 + len([each for each in taken[1:] if len(each) == 2])


class Validator:
    """An item of `Annotated`'s metadata."""

    mode = ""

    def __init__(self, func: Any) -> None:
        self.func = func


class AfterValidator(Validator):
    mode = "after"


class BeforeValidator(Validator):
    mode = "before"


class PlainValidator(Validator):
    mode = "plain"


VALIDATORS = {each.mode: each for each in (AfterValidator, BeforeValidator, PlainValidator)}


class Hook:
    """A decorated method, until its class is made. `role` is "field", "model" or "serializer"."""

    def __init__(self, role: str, mode: str, fields: tuple[str, ...], method: Any) -> None:
        self.role = role
        self.mode = mode
        self.fields = fields
        taken = parameters(method)
        self.method = classmethod(method) if taken and taken[0][0] == "cls" else method

    def applies_to(self, name: str) -> bool:
        return name in self.fields or "*" in self.fields


def field_validator(
    field: str, /, *fields: str, mode: str = "after", check_fields: bool | None = None
) -> Any:
    if mode not in VALIDATORS or not isinstance(field, str):
        unsupported("this form of field_validator is not modelled")
    return lambda method: Hook("field", mode, (field, *fields), method)


def model_validator(*, mode: str) -> Any:
    if mode not in ("before", "after"):
        unsupported("this form of model_validator is not modelled")
    return lambda method: Hook("model", mode, (), method)


def field_serializer(field: str, /, *fields: str, when_used: str = "always", **others: Any) -> Any:
    if others.get("mode", "plain") != "plain":
        unsupported("this form of field_serializer is not modelled")
    return lambda method: Hook("serializer", when_used, (field, *fields), method)
