"""Pydantic 2, whose real validation is a compiled extension."""

import os
import sys

from _native import unknown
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
from stdlib.pydantic_core import ValidationError

__all__ = [
    "AfterValidator", "BaseModel", "BeforeValidator", "ConfigDict", "Field", "PlainValidator",
    "PrivateAttr", "TypeAdapter", "ValidationError", "ValidationInfo", "computed_field",
    "field_serializer", "field_validator", "model_validator",
]  # fmt: skip


def _is_version_1(folder: str) -> bool:
    def has(name: str) -> bool:
        return os.path.isfile(f"{folder}/pydantic/{name}.py")

    return has("main") and not has("functional_validators")


if any([_is_version_1(folder) for folder in sys.path]):
    globals().update(dict.fromkeys(__all__, unknown("pydantic 1 is not modelled")))
