"""Each kind of field on each kind of value. The real pydantic must print the same."""

#: run - => normal

import enum
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, StrictInt, TypeAdapter, ValidationError, conlist, constr


class Level(enum.IntEnum):
    LOW = 1


class Colour(enum.Enum):
    RED = "yes"


SCALARS = [None, True, 0, 1, -7, 10**30, 1.0, 2.5, "", "1", " 12 ", "1_0", "3.00", "yes", "x", "é"]
CONTAINERS = [None, "ab", [], [1, "2"], (1, "x", 3), {1}, {"a": "1", 2: None}]
MOMENTS = [
    None, [], True, 86400, 10**15, "", "x", "2024-02-29", "2023-02-29", "2024-01-02T03:04",
    "2024-01-02 03:04:05.25+01:00", "2024-01-02T00:00:00Z", "2024-01-02T25:00", date(2024, 1, 2),
    datetime(2024, 1, 2), datetime(2024, 1, 2, 3),
]  # fmt: skip


def show(annotation, values):
    adapter = TypeAdapter(annotation)
    for value in values:
        try:
            made = adapter.validate_python(value)
        except ValidationError as error:
            made = [(each["type"], each["loc"]) for each in error.errors()]
        print(repr(value), made.isoformat() if isinstance(made, (date, time)) else repr(made))


for scalar in (int, float, bool, str, bytes, Decimal, Any, Level, Colour, StrictInt, int | None):
    show(scalar, [*SCALARS, b"5", []])
for scalar in (
    int | str, float | bool, Literal["x", None], Annotated[int, Field(gt=0, le=12, multiple_of=2)],
    constr(strip_whitespace=True, min_length=1, max_length=3, pattern=r"^\d+$"),
):  # fmt: skip
    show(scalar, [*SCALARS, "1\n2", "\ud800"])
for container in (
    list[int], tuple[int, ...], tuple[int, str], set[int], dict[str, int], Sequence[int], list,
    conlist(int, min_length=1, max_length=2),
):  # fmt: skip
    show(container, CONTAINERS)
show(date, MOMENTS)
show(datetime, MOMENTS)
show(time, [None, "03:04", "03:04:05.5Z", "3:04", time(1)])
show(timedelta, [None, 90, timedelta(1)])
