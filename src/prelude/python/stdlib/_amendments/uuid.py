"""A symbolic text is no UUID, or any. One made of pieces is read exactly, if it is usual."""

from __future__ import annotations

import uuid
from functools import wraps

from _native import (
    append_digit,
    has_one_source,
    is_constant_number,
    is_constant_text,
    select,
    suggest_text,
)
from runtime.octets import open_below
from runtime.templates import form_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_UUID: Any = uuid.UUID
_initialize, _to_text = _UUID.__init__, _UUID.__str__
_FORM = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
_PLACES = [at for at, mark in enumerate(_FORM) if mark == "x"]
_WHAT = "the UUID in a symbolic text"


def _written(number: int) -> str:
    values = [number // 16**place % 16 for place in range(len(_PLACES))]
    digits = [chr(value + select(value < 10, ord("0"), ord("a") - 10)) for value in values]
    return "".join([digits.pop() if mark == "x" else mark for mark in _FORM])


def _number_in(text: str) -> int:
    if has_one_source(text) or form_of(text, (_FORM,)) is None:
        if (len(text) < len(_PLACES)) | (open_below(2, _WHAT) == 1):
            raise ValueError("badly formed hexadecimal UUID string")
        number = open_below(2**128, _WHAT)
        suggest_text(text, _written(number))
        return number
    number = 0
    for at in _PLACES:
        code = ord(text[at])
        number = append_digit(
            number, 16, select(code <= ord("9"), code - ord("0"), code - ord("a") + 10)
        )
    return number


@wraps(_initialize)
def _init(self: Any, hex: Any = None, *others: Any, **options: Any) -> None:
    if type(hex) is not str or is_constant_text(hex) or others or set(options) - {"version"}:
        return _initialize(self, hex, *others, **options)  # type: ignore[no-any-return]
    return _initialize(self, int=_number_in(hex), **options)  # type: ignore[no-any-return]


@wraps(_to_text)
def _str(self: Any) -> Any:
    return _to_text(self) if is_constant_number(self.int) else _written(self.int)


_UUID.__init__, _UUID.__str__ = _init, _str
