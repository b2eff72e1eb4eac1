#: check minutes_of => bug TypeError
#: check hours_of => unknown
#: check first_hit => bug AttributeError
#: check unit_of => unsupported
"""A match that is an input comes from a pattern of the project."""

import re
from typing import Pattern  # noqa: UP035

SPAN = re.compile(r"(?P<hours>[0-9]{1,2})h(?P<minutes>[0-9]{2})?")
WORD = re.compile(r"(\w+)")


def minutes_of(found: re.Match[str]) -> int:
    return int(found["minutes"])


def hours_of(found: re.Match[str]) -> int:
    return int(found["hours"])


def first_hit(pattern: Pattern[str], text: str) -> int:
    return pattern.search(text).start()


def unit_of(found: re.Match[str]) -> str:
    return found["unit"]
