"""Methods and fields of AttributeError."""

from __future__ import annotations

from runtime.exception_fields import initialize, unset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_FIELDS = ("name", "obj")
name = obj = unset


def __init__(self: Any, /, *arguments: object, **keywords: object) -> None:
    initialize(self, "AttributeError", _FIELDS, arguments, keywords)
