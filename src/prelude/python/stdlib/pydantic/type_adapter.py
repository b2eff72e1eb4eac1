"""Validation against a bare annotation, and the way in for all validation."""

from __future__ import annotations

from stdlib.pydantic._checks import check_for
from stdlib.pydantic._dumping import Dumper, to_json
from stdlib.pydantic._problems import InvalidError, invalid
from stdlib.pydantic._scalars import has_no_surrogate
from stdlib.pydantic.config import checked
from stdlib.pydantic.functional_validators import ValidationInfo
from stdlib.pydantic_core import ValidationError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _parsed(text: Any) -> Any:
    import json

    if not isinstance(text, (str, bytes, bytearray)):
        raise invalid("json_type", text)
    if isinstance(text, str) and not has_no_surrogate(text):
        raise invalid("string_unicode", text)
    try:
        return json.loads(text if isinstance(text, str) else text.decode())
    except (RecursionError, ValueError):
        raise invalid("json_invalid", text) from None


def validate(title: str, check: Any, value: Any, info: ValidationInfo) -> Any:
    try:
        return check(_parsed(value) if info.mode == "json" else value, info)
    except InvalidError as error:
        problems = error.problems
    raise ValidationError(title, problems)


class TypeAdapter:
    def __init__(self, type: Any, *, config: Any = None) -> None:
        self._annotation = type
        self._title = str(getattr(type, "__name__", "value"))
        self._check = check_for(type, checked(config or {}))

    def __class_getitem__(cls, key: object) -> Any:
        return cls

    def validate_python(self, value: Any, /, *, strict: Any = None, context: Any = None) -> Any:
        return validate(self._title, self._check, value, ValidationInfo(strict, context, "python"))

    def validate_json(self, data: Any, /, *, strict: Any = None, context: Any = None) -> Any:
        return validate(self._title, self._check, data, ValidationInfo(strict, context, "json"))

    def dump_python(self, instance: Any, /, **options: Any) -> Any:
        return Dumper(**options).dump(instance, self._annotation)

    def dump_json(self, instance: Any, /, *, indent: int | None = None, **options: Any) -> bytes:
        return to_json(self.dump_python(instance, mode="json", **options), indent).encode()
