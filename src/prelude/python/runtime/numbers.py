"""What ints, floats and `math` share."""

from __future__ import annotations

from runtime.sequences import to_index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def to_float(number: Any) -> float | None:
    """By `__float__`, else by `__index__`; None if it has neither."""
    kind = type(number)
    if hasattr(kind, "__float__"):
        result = kind.__float__(number)
        if not isinstance(result, float):
            returned = type(result).__name__
            raise TypeError(f"{kind.__name__}.__float__ returned non-float (type {returned})")
        return float.__float__(result)
    return float(to_index(number)) if hasattr(kind, "__index__") else None


def to_real(number: Any) -> float:
    """An argument for which CPython takes a C `double`."""
    if type(number) is float or type(number) is int:
        return float(number)
    result = float.__float__(number) if isinstance(number, float) else to_float(number)
    if result is None:
        raise TypeError(f"must be real number, not {type(number).__name__}")
    return result


def modular_power(base: Any, exponent: Any, modulus: Any) -> Any:
    """As the built-in numbers see it, whatever their subclasses define."""
    operands = (base, exponent, modulus)
    if any(isinstance(operand, float) for operand in operands):
        raise TypeError("pow() 3rd argument not allowed unless all arguments are integers")
    if not all(isinstance(operand, int) for operand in operands):
        return NotImplemented
    return pow(int.__int__(base), int.__int__(exponent), int.__int__(modulus))
