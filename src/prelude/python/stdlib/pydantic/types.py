"""Types with constraints."""

from __future__ import annotations

from typing import Annotated, Any

from stdlib.pydantic.fields import Constraints as StringConstraints

__all__ = [
    "FiniteFloat", "NegativeFloat", "NegativeInt", "NonNegativeFloat", "NonNegativeInt",
    "NonPositiveFloat", "NonPositiveInt", "PositiveFloat", "PositiveInt", "StrictBool",
    "StrictBytes", "StrictFloat", "StrictInt", "StrictStr", "StringConstraints", "conbytes",
    "condecimal", "confloat", "conint", "conlist", "conset", "constr",
]  # fmt: skip


def _limited(annotation: Any, **limits: Any) -> Any:
    return Annotated[annotation, StringConstraints(**limits)]


def conint(**limits: Any) -> Any:
    return _limited(int, **limits)


def confloat(**limits: Any) -> Any:
    return _limited(float, **limits)


def constr(**limits: Any) -> Any:
    return _limited(str, **limits)


def conbytes(**limits: Any) -> Any:
    return _limited(bytes, **limits)


def condecimal(**limits: Any) -> Any:
    from decimal import Decimal

    return _limited(Decimal, **limits)


def conlist(item_type: Any, **limits: Any) -> Any:
    return _limited(list[item_type], **limits)


def conset(item_type: Any, **limits: Any) -> Any:
    return _limited(set[item_type], **limits)


PositiveInt, NonNegativeInt = conint(gt=0), conint(ge=0)
NegativeInt, NonPositiveInt = conint(lt=0), conint(le=0)
PositiveFloat, NonNegativeFloat = confloat(gt=0), confloat(ge=0)
NegativeFloat, NonPositiveFloat = confloat(lt=0), confloat(le=0)
FiniteFloat = confloat(allow_inf_nan=False)
StrictInt, StrictFloat, StrictStr = conint(strict=True), confloat(strict=True), constr(strict=True)
StrictBool, StrictBytes = _limited(bool, strict=True), conbytes(strict=True)
