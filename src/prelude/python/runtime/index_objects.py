"""Starts an operation over with an int in place of an object that has `__index__`."""

from __future__ import annotations

from _native import class_of, unsupported
from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def _replaced(operands: tuple[Any, ...], wanted: object) -> list[Any] | None:
    """A later operand may be the same object, as an item and not as an index."""
    for at, operand in enumerate(operands):
        if operand is wanted:
            return [*operands[:at], to_index(wanted), *operands[at + 1 :]]
        if class_of(operand) is slice:
            bounds = _replaced((operand.start, operand.stop, operand.step), wanted)
            if bounds is not None:
                return [*operands[:at], slice(*bounds), *operands[at + 1 :]]
    return None


def start_over(wanted: object, operation: Any, /, *operands: Any) -> Any:
    replaced = _replaced(operands, wanted)
    if replaced is None:
        unsupported("an object with __index__ is not modelled as an index here")
    return operation(*replaced)


def get_item(whole: Any, key: Any) -> Any:
    return whole[key]


def set_item(whole: Any, key: Any, item: Any) -> None:
    whole[key] = item


def delete_item(whole: Any, key: Any) -> None:
    del whole[key]


def repeat(sequence: Any, count: Any) -> Any:
    return sequence * to_index(count)
