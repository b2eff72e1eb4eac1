"""Methods of code objects."""

from __future__ import annotations

from _native import code_with_fields, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_LABELS = ("co_name", "co_qualname", "co_filename")
_INERT_FLAGS = 0x100  # that of `types.coroutine`


def __repr__(self: Any, /) -> str:
    unsupported("the address in the repr of a code object is not modelled")


def replace(self: Any, /, **fields: Any) -> Any:
    for name, value in fields.items():
        if not name.startswith("co_"):
            raise TypeError(f"'{name}' is an invalid keyword argument for replace()")
        if name in _LABELS:
            if not isinstance(value, str):
                raise TypeError(f"replace() argument '{name}' must be str")
        elif value != getattr(self, name) and (
            name != "co_flags" or (value ^ self.co_flags) & ~_INERT_FLAGS
        ):
            unsupported(f"replacing {name} of a code object is not modelled")
    return code_with_fields(self, fields)


__replace__ = replace
