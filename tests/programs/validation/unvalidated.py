#: check share --timeout 0.5 => unknown
"""The project makes a model that has not passed its validation."""

from pydantic import BaseModel, Field


class Split(BaseModel):
    parts: int = Field(gt=0)


def emptied(split: Split):
    return split.model_copy(update={"parts": 0})


def share(split: Split):
    return 1 // split.parts
