"""`date`: an ordinal, with its year, month and day where it was made from those."""

from __future__ import annotations

from _native import (
    date_of_ordinal,
    days_in_month,
    define,
    is_constant_float,
    is_constant_number,
    open_int,
    ordinal_of_date,
    payload,
    select,
    unsupported,
)
from runtime.octets import to_str
from runtime.sequences import to_c_int, to_index
from runtime.versions import (
    DATES_AND_TIMES_HAVE_STRPTIME,
    DATES_DIFFER_FROM_DATETIMES,
    DATES_HAVE_DUNDER_REPLACE,
    ISO_WEEKS_OVERFLOW,
    REPLACE_CALLS_THE_SUBCLASS,
)

from .durations import DAY, SECOND, lasting, timedelta
from .parsing import IsoReader, first_monday, week_fault
from .printing import ctime_text, date_text, formatted, shown_name, strftime

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

MINYEAR, MAXYEAR = 1, 9999
LAST_ORDINAL = ordinal_of_date(MAXYEAR, 12, 31)
EPOCH = ordinal_of_date(1970, 1, 1) * DAY
ABSENT: Any = ...


def checked_date(year: Any, month: Any, day: Any) -> tuple[int, int, int]:
    year, month, day = to_index(year), to_index(month), to_index(day)
    is_bad_year, is_bad_month = (year < MINYEAR) | (year > MAXYEAR), (month < 1) | (month > 12)
    if is_bad_year | is_bad_month | (day < 1) | (day > days_in_month(year, month)):
        for field in (year, month, day):
            to_c_int(field)
        if is_bad_year:
            raise ValueError(f"year {year} is out of range")
        raise ValueError(
            "month must be in 1..12" if is_bad_month else "day is out of range for month"
        )
    return year, month, day


def days_between(later: date, earlier: date) -> int:
    lead = later._ordinal_ - earlier._ordinal_
    if later._given_ and earlier._given_ and not is_constant_number(lead):
        # A solver hardly sees that two ordinals are in the order of their fields.
        years, months, days = [mine - other for mine, other in zip(later._given_, earlier._given_)]
        order = select(years != 0, years, select(months != 0, months, days))
        define(((lead < 0) == (order < 0)) & ((lead > 0) == (order > 0)))
    return lead


def is_same_day(left: date, right: date) -> bool:
    if left._given_ and right._given_:
        return left._given_ == right._given_
    return left._ordinal_ == right._ordinal_


def given(fields: tuple[Any, ...], current: tuple[Any, ...]) -> list[Any]:
    """The arguments of a `replace`, with the current value for each that was left out."""
    return [old if new is ABSENT else new for new, old in zip(fields, current)]


def pickled_year(state: bytes) -> int:
    year = int.from_bytes(state[:2])
    if not 1 <= year <= 9999:  # CPython does not check it
        unsupported("unpickling a date whose year is out of range is not modelled")
    return year


def pickled_state(value: Any, size: int) -> bytes | None:
    """The first argument of a constructor as `__reduce__` gives it, if it has that form."""
    if isinstance(value, (bytes, str)) and len(value) == size:
        return value.encode("latin-1") if isinstance(value, str) else value
    return None


def instant_of(timestamp: Any, rounds_down: bool) -> int:
    """Seconds since 1970 as microseconds since the day before the year 1."""
    if not isinstance(timestamp, float):
        seconds, fraction = to_index(timestamp), 0
    elif is_constant_float(payload(timestamp)):
        seconds = int(payload(timestamp))
        rest = (payload(timestamp) - seconds) * SECOND
        fraction = int(rest // 1) if rounds_down else round(rest)
    else:
        seconds, fraction = int(payload(timestamp)), open_int("the fraction in a timestamp")
        define((fraction >= -SECOND * (timestamp < 0)) & (fraction <= SECOND * (timestamp > 0)))
    instant = EPOCH + seconds * SECOND + fraction
    if (instant < DAY) | (instant >= (LAST_ORDINAL + 1) * DAY):
        if (seconds < -(2**63)) | (seconds >= 2**63):
            raise OverflowError("timestamp out of range for platform time_t")
        # C's `struct tm` counts years since 1900 in an int.
        low, high = ordinal_of_date(1900 - 2**31, 1, 1), ordinal_of_date(1900 + 2**31, 1, 1)
        if (instant < low * DAY) | (instant >= high * DAY):
            raise OSError(75, "Value too large for defined data type")
        raise ValueError("year is out of range")
    return instant


def use_local_zone() -> None:
    """It is UTC. A proof lists that assumption, and a reproducer makes it true."""
    from stdlib._world.clock import note_local_time

    note_local_time()


def time_tuple(day: date, clock: tuple[int, ...], is_dst: int) -> Any:
    from time import struct_time

    fields = day._fields_()
    day_of_year = day._ordinal_ - ordinal_of_date(fields[0], 1, 0)
    return struct_time((*fields, *clock[:3], (day._ordinal_ - 1) % 7, day_of_year, is_dst))


class IsoCalendarDate(tuple[int, int, int]):
    __module__ = "datetime"
    __unmodelled__ = ()
    __slots__ = ()

    @property
    def year(self) -> int:
        return self[0]

    @property
    def week(self) -> int:
        return self[1]

    @property
    def weekday(self) -> int:
        return self[2]

    def __repr__(self) -> str:
        return f"datetime.IsoCalendarDate(year={self[0]}, week={self[1]}, weekday={self[2]})"

    def __reduce__(self) -> Any:
        return tuple, (tuple(self),)


def _compares(other: object) -> bool:
    return isinstance(other, date) and not (DATES_DIFFER_FROM_DATETIMES and other._HAS_CLOCK_)


class date:
    __module__ = "datetime"
    __everypath_immutable__ = True
    __unmodelled__ = ()
    __slots__ = ("_given_", "_near_", "_ordinal_")
    _given_: tuple[int, int, int] | None
    _near_: int | None  # the year of the date that it was worked out from
    _ordinal_: int
    _HAS_CLOCK_ = False
    min: ClassVar[date]
    max: ClassVar[date]
    resolution = lasting(DAY)

    def __new__(cls, year: int, month: int = ABSENT, day: int = ABSENT) -> Self:
        if month is ABSENT or day is ABSENT:
            state = pickled_state(year, 4) if month is day else None
            if state is None or not 1 <= state[2] <= 12:
                raise TypeError("function missing required argument 'month' or 'day'")
            year, month, day = pickled_year(state), state[2], state[3]
        made = object.__new__(cls)
        made._given_ = checked_date(year, month, day)
        made._near_, made._ordinal_ = made._given_[0], ordinal_of_date(*made._given_)
        return made

    def _fields_(self) -> tuple[int, int, int]:
        return self._given_ or date_of_ordinal(self._ordinal_, self._near_)

    @classmethod
    def _at_ordinal_(cls, ordinal: int, near: int | None = None) -> Any:
        if (ordinal < 1) | (ordinal > LAST_ORDINAL):
            raise ValueError("ordinal must be >= 1" if ordinal < 1 else "year is out of range")
        if cls is not date:
            return cls(*date_of_ordinal(ordinal, near))
        made = object.__new__(date)
        made._given_, made._near_, made._ordinal_ = None, near, ordinal
        return made

    @classmethod
    def today(cls) -> Any:
        from stdlib._world.clock import read_for_datetime

        now = read_for_datetime()
        return cls._at_ordinal_((EPOCH + now) // DAY) if cls is date else cls._today_(now)

    @classmethod
    def _today_(cls, microseconds: int) -> Any:
        return cls.fromtimestamp(microseconds / SECOND)

    @classmethod
    def fromtimestamp(cls, timestamp: float, /) -> Any:
        use_local_zone()
        return cls._at_ordinal_(instant_of(timestamp, True) // DAY)

    @classmethod
    def fromordinal(cls, ordinal: int, /) -> Any:
        return cls._at_ordinal_(to_c_int(ordinal))

    @classmethod
    def fromisocalendar(cls, year: int, week: int, day: int) -> Any:
        year, week, day = map(to_c_int if ISO_WEEKS_OVERFLOW else to_index, (year, week, day))
        if fault := week_fault(year, week, day):
            raise ValueError(fault)
        return cls._at_ordinal_(first_monday(year) + 7 * (week - 1) + day - 1, year)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        reader = IsoReader(text)
        day = reader.date(reader.size_of_lone_date())
        return cls._at_ordinal_(day) if isinstance(day, int) else cls(*day)

    if DATES_AND_TIMES_HAVE_STRPTIME:

        @classmethod
        def strptime(cls, text: str, format: str, /) -> Any:
            import _strptime  # type: ignore[import-not-found]

            return _strptime._strptime_datetime_date(cls, to_str(text), to_str(format))

    @property
    def year(self) -> int:
        return self._fields_()[0]

    @property
    def month(self) -> int:
        return self._fields_()[1]

    @property
    def day(self) -> int:
        return self._fields_()[2]

    def toordinal(self) -> int:
        return self._ordinal_

    def weekday(self) -> int:
        return (self._ordinal_ - 1) % 7

    def isoweekday(self) -> int:
        return (self._ordinal_ - 1) % 7 + 1

    def isocalendar(self) -> IsoCalendarDate:
        year, ordinal = self._fields_()[0], self._ordinal_
        last, this, following = [first_monday(year + shift) for shift in (-1, 0, 1)]
        start = select(ordinal < this, last, select(ordinal < following, this, following))
        year += (ordinal >= following) - (ordinal < this)
        week = (ordinal - start) // 7 + 1
        define((week >= 1) & (week <= 53))
        return IsoCalendarDate((year, week, (ordinal - 1) % 7 + 1))

    def timetuple(self) -> Any:
        return time_tuple(self, (0, 0, 0), -1)

    def replace(self, year: int = ABSENT, month: int = ABSENT, day: int = ABSENT) -> Any:
        fields = given((year, month, day), self._fields_())
        if REPLACE_CALLS_THE_SUBCLASS:
            return type(self)(*fields)
        return date.__new__(type(self), *fields)

    if DATES_HAVE_DUNDER_REPLACE:
        __replace__ = replace

    def isoformat(self) -> str:
        return date_text(*self._fields_())

    def ctime(self) -> str:
        return ctime_text(self, (0, 0, 0, 0))

    def strftime(self, format: str) -> str:
        return strftime(self, format, self.timetuple())

    def __format__(self, specification: str, /) -> Any:
        return formatted(self, specification)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        year, month, day = self._fields_()
        return f"{shown_name(self)}({year}, {month}, {day})"

    def __hash__(self) -> int:
        # CPython hashes bytes, so the number differs from run to run, as that of a str does.
        return hash(("date", self._ordinal_))

    def __reduce__(self) -> Any:
        year, month, day = self._fields_()
        return type(self), (bytes([year // 256, year % 256, month, day]),)

    def __eq__(self, other: Any, /) -> Any:
        return is_same_day(self, other) if _compares(other) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return not is_same_day(self, other) if _compares(other) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return days_between(self, other) < 0 if _compares(other) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return days_between(self, other) <= 0 if _compares(other) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return days_between(self, other) > 0 if _compares(other) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return days_between(self, other) >= 0 if _compares(other) else NotImplemented

    def _days_later_(self, days: int) -> Any:
        ordinal = self._ordinal_ + days
        if (ordinal < 1) | (ordinal > LAST_ORDINAL):
            raise OverflowError("date value out of range")
        return self._at_ordinal_(ordinal, self._near_)

    def __add__(self, other: Any, /) -> Any:
        if not isinstance(other, timedelta) or self._HAS_CLOCK_:
            return NotImplemented
        return self._days_later_(other._total_ // DAY)

    __radd__ = __add__

    def __sub__(self, other: Any, /) -> Any:
        if isinstance(other, date) and not (self._HAS_CLOCK_ or other._HAS_CLOCK_):
            return lasting(days_between(self, other) * DAY)
        if not isinstance(other, timedelta) or self._HAS_CLOCK_:
            return NotImplemented
        return self._days_later_(-(other._total_ // DAY))


date.min = date(MINYEAR, 1, 1)
date.max = date(MAXYEAR, 12, 31)
