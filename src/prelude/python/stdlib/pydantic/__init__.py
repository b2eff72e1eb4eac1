"""Pydantic 2, whose real validation is a compiled extension."""

from stdlib.pydantic_core import ValidationError

from stdlib.pydantic.config import ConfigDict
from stdlib.pydantic.fields import Field, PrivateAttr, computed_field
from stdlib.pydantic.functional_validators import (
    AfterValidator,
    BeforeValidator,
    PlainValidator,
    ValidationInfo,
    field_serializer,
    field_validator,
    model_validator,
)
from stdlib.pydantic.main import BaseModel
from stdlib.pydantic.type_adapter import TypeAdapter
from stdlib.pydantic.types import *  # noqa: F403

__all__ = [
    "AfterValidator", "BaseModel", "BeforeValidator", "ConfigDict", "Field", "PlainValidator",
    "PrivateAttr", "TypeAdapter", "ValidationError", "ValidationInfo", "computed_field",
    "field_serializer", "field_validator", "model_validator",
]  # fmt: skip
