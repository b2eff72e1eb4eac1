"""Most functions in C have a signature, which their models do not know."""

import inspect

from _native import importer, is_stand_in, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_original = inspect._signature_from_builtin  # type: ignore[attr-defined]


def _signature_from_builtin(cls: Any, func: Any, *arguments: Any, **keywords: Any) -> Any:
    # A library that asks as it is imported is prepared for a function without one.
    if is_stand_in(func) and importer() != "library":
        unsupported(f"the signature of {func.__name__} is not modelled")
    return _original(cls, func, *arguments, **keywords)


inspect._signature_from_builtin = _signature_from_builtin  # type: ignore[attr-defined]
