"""`pow` with keywords, or with a modulus and operands that are not all ints."""

from __future__ import annotations

from runtime.numbers import modular_power

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def pow(base: Any, exp: Any, mod: Any = None) -> Any:
    if mod is None:
        return base**exp
    kind = type(base)
    result = kind.__pow__(base, exp, mod) if hasattr(kind, "__pow__") else NotImplemented
    if result is NotImplemented:
        result = modular_power(base, exp, mod)
    if result is NotImplemented:
        names = ", ".join([f"'{type(operand).__name__}'" for operand in (base, exp, mod)])
        raise TypeError(f"unsupported operand type(s) for ** or pow(): {names}")
    return result
