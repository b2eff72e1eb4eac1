"""`timedelta`: a number of microseconds."""

from __future__ import annotations

from _native import define, is_constant_float, open_int, payload, select

from .printing import digits, shown_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

SECOND = 10**6
MINUTE = 60 * SECOND
HOUR = 60 * MINUTE
DAY = 24 * HOUR
MOST_DAYS = 999_999_999


def _checked(microseconds: int) -> int:
    if (microseconds < -MOST_DAYS * DAY) | (microseconds >= (MOST_DAYS + 1) * DAY):
        raise OverflowError(f"days must have magnitude <= {MOST_DAYS}")
    return microseconds


def lasting(microseconds: int) -> timedelta:
    made = object.__new__(timedelta)
    made._total_ = _checked(microseconds)
    return made


def _nearest_quotient(dividend: int, divisor: int) -> int:
    """A tie goes to the even one."""
    quotient, rest = divmod(dividend, divisor)
    return quotient + (abs(2 * rest) + quotient % 2 > abs(divisor))


def _float_in_microseconds(amount: float, unit: int) -> tuple[int, float]:
    """The whole ones, and the fraction of one that is left."""
    whole = int(amount)
    if not is_constant_float(amount):
        part = open_int("the fraction in a symbolic float")
        define((part >= -unit * (amount < 0)) & (part <= unit * (amount > 0)))
        return whole * unit + part, 0.0
    rest = (amount - whole) * unit
    return whole * unit + int(rest), rest - int(rest)


def _scaled(total: int, factor: float, is_division: bool) -> timedelta:
    if is_constant_float(payload(factor)):
        numerator, denominator = factor.as_integer_ratio()
        if is_division:
            numerator, denominator = denominator, numerator
        return lasting(_nearest_quotient(total * numerator, denominator))
    int(factor)  # it raises for a NaN or an infinity
    if is_division and factor == 0:
        raise ZeroDivisionError("integer division or modulo by zero")
    result = open_int("scaling a timedelta by a symbolic float")
    shrinks = abs(factor) >= 1 if is_division else abs(factor) <= 1
    define((abs(result) <= abs(total)) | (not shrinks))
    define(select((total >= 0) == (factor >= 0), result >= 0, result <= 0))
    return lasting(result)


class timedelta:
    __module__ = "datetime"
    __everypath_immutable__ = True
    __unmodelled__ = ()
    __slots__ = ("_total_",)
    _total_: int
    min: ClassVar[timedelta]
    max: ClassVar[timedelta]
    resolution: ClassVar[timedelta]

    def __new__(
        cls,
        days: float = 0,
        seconds: float = 0,
        microseconds: float = 0,
        milliseconds: float = 0,
        minutes: float = 0,
        hours: float = 0,
        weeks: float = 0,
    ) -> Self:
        total, left = 0, 0.0
        amounts = (microseconds, milliseconds, seconds, minutes, hours, days, weeks)
        for amount, unit in zip(amounts, (1, 1000, SECOND, MINUTE, HOUR, DAY, 7 * DAY)):
            if isinstance(amount, int):
                total += payload(amount) * unit
            elif isinstance(amount, float):
                whole, fraction = _float_in_microseconds(payload(amount), unit)
                total, left = total + whole, left + fraction
            else:
                raise TypeError(
                    f"unsupported type for timedelta component: {type(amount).__name__}"
                )
        if left:
            is_tie = abs(left - int(left)) == 0.5
            total += round(left + total % 2) - total % 2 if is_tie else round(left)
        made = object.__new__(cls)
        made._total_ = _checked(total)
        return made

    @property
    def days(self) -> int:
        return self._total_ // DAY

    @property
    def seconds(self) -> int:
        return self._total_ % DAY // SECOND

    @property
    def microseconds(self) -> int:
        return self._total_ % SECOND

    def total_seconds(self) -> float:
        return self._total_ / SECOND

    def _parts_(self) -> tuple[int, int, int]:
        return self._total_ // DAY, self._total_ % DAY // SECOND, self._total_ % SECOND

    def __repr__(self) -> str:
        parts = zip(("days", "seconds", "microseconds"), self._parts_())
        arguments = ", ".join([f"{name}={amount}" for name, amount in parts if amount])
        return f"{shown_name(self)}({arguments or 0})"

    def __str__(self) -> str:
        days, seconds, microseconds = self._parts_()
        text = f"{seconds // 3600}:{digits(seconds // 60 % 60, 2)}:{digits(seconds % 60, 2)}"
        if days:
            text = f"{days} day{'s' * (abs(days) != 1)}, {text}"
        return f"{text}.{digits(microseconds, 6)}" if microseconds else text

    def __bool__(self) -> bool:
        return self._total_ != 0

    def __hash__(self) -> int:
        return hash(self._parts_())

    def __reduce__(self) -> Any:
        return type(self), self._parts_()

    def __eq__(self, other: object, /) -> bool:
        return self._total_ == other._total_ if isinstance(other, timedelta) else NotImplemented

    def __ne__(self, other: object, /) -> bool:
        return self._total_ != other._total_ if isinstance(other, timedelta) else NotImplemented

    def __lt__(self, other: Any, /) -> bool:
        return self._total_ < other._total_ if isinstance(other, timedelta) else NotImplemented

    def __le__(self, other: Any, /) -> bool:
        return self._total_ <= other._total_ if isinstance(other, timedelta) else NotImplemented

    def __gt__(self, other: Any, /) -> bool:
        return self._total_ > other._total_ if isinstance(other, timedelta) else NotImplemented

    def __ge__(self, other: Any, /) -> bool:
        return self._total_ >= other._total_ if isinstance(other, timedelta) else NotImplemented

    def __neg__(self) -> timedelta:
        return lasting(-self._total_)

    def __pos__(self) -> timedelta:
        return lasting(self._total_)

    def __abs__(self) -> timedelta:
        return lasting(abs(self._total_))

    def __add__(self, other: Any, /) -> timedelta:
        if not isinstance(other, timedelta):
            return NotImplemented
        return lasting(self._total_ + other._total_)

    __radd__ = __add__

    def __sub__(self, other: Any, /) -> timedelta:
        if not isinstance(other, timedelta):
            return NotImplemented
        return lasting(self._total_ - other._total_)

    def __rsub__(self, other: Any, /) -> timedelta:
        return timedelta.__sub__(other, self) if isinstance(other, timedelta) else NotImplemented

    def __mul__(self, other: Any, /) -> timedelta:
        if isinstance(other, int):
            return lasting(self._total_ * payload(other))
        return _scaled(self._total_, other, False) if isinstance(other, float) else NotImplemented

    __rmul__ = __mul__

    def __truediv__(self, other: Any, /) -> Any:
        if isinstance(other, timedelta):
            return self._total_ / other._total_
        if isinstance(other, int):
            return lasting(_nearest_quotient(self._total_, payload(other)))
        return _scaled(self._total_, other, True) if isinstance(other, float) else NotImplemented

    def __floordiv__(self, other: Any, /) -> Any:
        if isinstance(other, timedelta):
            return self._total_ // other._total_
        return lasting(self._total_ // payload(other)) if isinstance(other, int) else NotImplemented

    def __mod__(self, other: Any, /) -> timedelta:
        if not isinstance(other, timedelta):
            return NotImplemented
        return lasting(self._total_ % other._total_)

    def __divmod__(self, other: Any, /) -> tuple[int, timedelta]:
        if not isinstance(other, timedelta):
            return NotImplemented
        return self._total_ // other._total_, lasting(self._total_ % other._total_)


timedelta.min = lasting(-MOST_DAYS * DAY)
timedelta.max = lasting((MOST_DAYS + 1) * DAY - 1)
timedelta.resolution = lasting(1)
