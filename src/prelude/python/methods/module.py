"""Fields of modules."""

from __future__ import annotations

from runtime.own_annotations import annotations_of, annotator_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


__annotate__ = annotator_of


def __annotations__(module: Any, /) -> Any:  # type: ignore[no-redef]
    return annotations_of(module, "__annotations__")
