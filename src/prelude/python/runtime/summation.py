"""`sum` where it keeps the rounding errors of floats apart, and adds them last.

CPython goes from ints to floats to complex numbers to other objects, and never back.
"""

from __future__ import annotations

from _native import select
from runtime.versions import SUM_COMPENSATES_EVERY_NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


def compensated_sum(iterable: Iterable[Any], start: Any) -> Any:
    total = start
    error: Any = None  # what the total has lost, once it has lost anything
    is_fast = type(start) is int or type(start) is float or _is_complex(start)
    for item in iterable:
        if not is_fast or (type(total) is int and (type(item) is int or type(item) is bool)):
            total = total + item
        elif type(total) is float and _joins_floats(item):
            if type(item) is float or SUM_COMPENSATES_EVERY_NUMBER:
                total, error = _added(
                    total, error, float(int.__int__(item)) if isinstance(item, int) else item
                )
            else:
                total += float(int.__int__(item))
        elif _is_complex(total) and (_is_complex(item) or isinstance(item, (int, float))):
            total, error = _added_to_complex(total, error, item)
        else:
            earlier = type(total)
            is_fast = earlier is not int or _fits_long(total)
            total, error = _settled(total, error) + item, None
            is_fast = is_fast and (
                (type(total) is float and earlier is int)
                or (_is_complex(total) and earlier is not complex)
            )
    return _settled(total, error)


def _fits_long(number: int) -> bool:
    return (number >= -(2**63)) & (number < 2**63)


def _is_complex(value: object) -> bool:
    return (
        SUM_COMPENSATES_EVERY_NUMBER
        and type(value).__name__ == "complex"
        and type(value) is complex
    )


def _joins_floats(item: object) -> bool:
    if isinstance(item, int):
        return SUM_COMPENSATES_EVERY_NUMBER or _fits_long(int.__int__(item))
    return type(item) is float


def _added(total: float, error: float | None, item: float) -> tuple[float, float]:
    rounded = total + item
    lost = select(abs(total) >= abs(item), (total - rounded) + item, (item - rounded) + total)
    return rounded, lost if error is None else error + lost


def _added_to_complex(total: complex, errors: Any, item: Any) -> tuple[complex, Any]:
    real_error, imag_error = errors or (None, None)
    real, real_error = _added(total.real, real_error, float(item.real))
    imag = total.imag
    if _is_complex(item):
        imag, imag_error = _added(imag, imag_error, item.imag)
    return complex(real, imag), (real_error, imag_error)


def _settled(total: Any, error: Any) -> Any:
    if error is None:
        return total
    if type(error) is tuple:
        return complex(_settled(total.real, error[0]), _settled(total.imag, error[1]))
    # A zero would cost -0.0 its sign, and after an overflow the error means nothing.
    return select((error != 0) & (abs(error) < 1e999), total + error, total)
