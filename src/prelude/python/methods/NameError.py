"""Methods and fields of NameError."""

from __future__ import annotations

from runtime.exception_fields import initialize, unset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_FIELDS = ("name",)
name = unset


def __init__(self: Any, /, *arguments: object, **keywords: object) -> None:
    initialize(self, "NameError", _FIELDS, arguments, keywords)
