"""Making and relinking tracebacks."""

from __future__ import annotations

from _native import make_instance, set_own, traceback_type, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_UNSET: Any = object()


def construct(tb_next: Any, tb_frame: Any, tb_lasti: int, tb_lineno: int) -> Any:
    if type_name(tb_frame) != "frame":
        raise TypeError(f"traceback() argument 'tb_frame' must be frame, not {type_name(tb_frame)}")
    if not isinstance(tb_lasti, int) or not isinstance(tb_lineno, int):
        raise TypeError("traceback() takes integers for 'tb_lasti' and 'tb_lineno'")
    made = make_instance(traceback_type())
    set_own(made, "tb_frame", tb_frame)
    set_own(made, "tb_lasti", tb_lasti)
    set_own(made, "tb_lineno", tb_lineno)
    set_tb_next(made, tb_next)
    return made


def set_tb_next(self: Any, following: Any = _UNSET) -> None:
    if following is _UNSET:
        raise TypeError("can't delete tb_next attribute")
    if following is not None and type(following) is not traceback_type():
        raise TypeError(f"expected traceback object, got '{type_name(following)}'")
    link = following
    while link is not None:
        if link is self:
            raise ValueError("traceback loop detected")
        link = link.tb_next
    set_own(self, "tb_next", following)


def __dir__(self: Any, /) -> list[str]:
    return ["tb_frame", "tb_next", "tb_lasti", "tb_lineno"]
