"""`pow` with keywords, or with a modulus and operands that are not all ints."""

from __future__ import annotations

from _native import overrides
from runtime.numbers import modular_power
from runtime.versions import POW_TRIES_RPOW

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    kind = type(base)
    other = type(exp)
    reflects = POW_TRIES_RPOW and other is not kind and overrides(other, "__rpow__")
    result = NotImplemented
    if reflects and issubclass(other, kind) and other.__rpow__ != getattr(kind, "__rpow__", None):
        result, reflects = other.__rpow__(exp, base, mod), False
    if result is NotImplemented and hasattr(kind, "__pow__"):
        result = kind.__pow__(base, exp, mod)
    if result is NotImplemented and reflects:
        result = other.__rpow__(exp, base, mod)
    if result is NotImplemented:
        result = modular_power(base, exp, mod)
    if result is NotImplemented:
        names = ", ".join([f"'{type(operand).__name__}'" for operand in (base, exp, mod)])
        raise TypeError(f"unsupported operand type(s) for ** or pow(): {names}")
    return result
