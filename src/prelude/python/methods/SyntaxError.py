"""Methods and fields of SyntaxError. The fields come from its arguments until they are set."""

from __future__ import annotations

from _native import get_own, under_approximate
from runtime.exception_fields import unset

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


print_file_and_line = _metadata = unset


def _doubt(self: Any) -> None:
    if get_own(self, "__everypath_is_reworded__"):
        under_approximate("CPython may word and place a syntax error otherwise")


def _detail(position: int) -> Any:
    def read(self: Any, /) -> Any:
        if position > 1:
            _doubt(self)
        arguments = get_own(self, "args")
        details = tuple(arguments[1]) if len(arguments) == 2 else ()
        return details[position] if position < len(details) else None

    return read


filename, lineno, offset, text, end_lineno, end_offset = [_detail(at) for at in range(6)]


def msg(self: Any, /) -> Any:
    _doubt(self)
    return self.args[0] if self.args else None


def __str__(self: Any, /) -> str:
    place = [self.filename.rpartition("/")[2]] if isinstance(self.filename, str) else []
    if type(self.lineno) is int:
        place.append(f"line {self.lineno}")
    return f"{self.msg} ({', '.join(place)})" if place else str(self.msg)
