#: check given_fields --timeout 0.5 => unknown|bug
#: check converted_before --timeout 0.5 => unknown|bug
#: check own_constructor --timeout 0.5 => unknown|bug
"""Models whose instances are not all tried, so that nothing is proved of them."""

from pydantic import BaseModel, field_validator


class Patch(BaseModel):
    low: int | None = None
    high: int | None = None


def given_fields(patch: Patch):
    given = patch.model_dump(exclude_unset=True)
    if "low" in given:
        return given["high"]


class Port(BaseModel):
    number: int

    @field_validator("number", mode="before")
    @classmethod
    def at_least_one(cls, value):
        return max(value, 1) if isinstance(value, int) else value


def converted_before(port: Port):
    return 1 // port.number


class Share(BaseModel):
    parts: int

    def __init__(self, count: int = 1, **others):
        super().__init__(parts=count)


def own_constructor(share: Share):
    return 1 // share.parts
