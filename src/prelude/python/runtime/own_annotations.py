"""The annotations of classes and modules, which may be made on demand."""

from __future__ import annotations

from _native import get_own, set_own
from runtime.versions import DEFERRED_ANNOTATIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_VALUE_FORMAT = 1


def annotator_of(holder: Any) -> Any:
    """For a holder that has not been given an `__annotate__`."""
    return get_own(holder, "__annotate_func__")


def annotations_of(holder: Any, cache: str) -> Any:
    """For a holder that has not been given `__annotations__`. It keeps them under `cache`."""
    found = get_own(holder, cache)
    if found is not None:
        return found
    annotate = holder.__annotate__ if DEFERRED_ANNOTATIONS else None
    found = annotate(_VALUE_FORMAT) if callable(annotate) else {}
    if not isinstance(found, dict):
        raise TypeError(f"__annotate__ returned non-dict of type '{type(found).__name__}'")
    set_own(holder, cache, found)
    return found
