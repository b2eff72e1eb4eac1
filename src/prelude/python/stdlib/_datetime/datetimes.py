"""`datetime`: an instant on the local clock, in microseconds. The local zone is UTC."""

from __future__ import annotations

from _native import date_of_ordinal, ordinal_of_date
from runtime.octets import open_below, to_str
from runtime.sequences import to_index
from runtime.versions import (
    ASTIMEZONE_PROBES_BOTH_FOLDS,
    DATES_AND_TIMES_HAVE_STRPTIME,
    DATES_DIFFER_FROM_DATETIMES,
    DATES_HAVE_DUNDER_REPLACE,
    NAIVE_UTC_IS_DEPRECATED,
    REPLACE_CALLS_THE_SUBCLASS,
)

from .dates import (
    ABSENT,
    EPOCH,
    LAST_ORDINAL,
    checked_date,
    date,
    days_between,
    given,
    instant_of,
    is_same_day,
    pickled_state,
    pickled_year,
    time_tuple,
    use_local_zone,
)
from .durations import DAY, HOUR, MINUTE, SECOND, lasting, timedelta
from .formats import fields_in_any_text
from .parsing import USUAL_TIMES, IsoReader
from .printing import (
    clock_arguments,
    ctime_text,
    date_text,
    offset_text,
    shown_name,
    time_text,
)
from .times import checked_clock, clock_state, is_end_of_day, since_midnight, time
from .zones import UTC, ask_name, ask_offset, checked_zone, timezone, zone_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

    from .times import Clock

_USUAL_FORMS = ("####-##-##", *[f"####-##-##?{form}" for form in USUAL_TIMES])
_date, _time = date, time  # methods of `datetime` hide these names


def _clock_of(instant: int) -> Clock:
    return (
        instant % DAY // HOUR,
        instant % HOUR // MINUTE,
        instant % MINUTE // SECOND,
        instant % SECOND,
    )


def _in_range(instant: int) -> int:
    if (instant < DAY) | (instant >= (LAST_ORDINAL + 1) * DAY):
        raise OverflowError("date value out of range")
    return instant


def _probed(instant: int, fold: int = 0) -> int:
    """CPython looks a day back or ahead for a change of the local zone's offset."""
    use_local_zone()
    if instant // DAY == (LAST_ORDINAL if fold else 1):
        raise ValueError(f"year {10000 if fold else 0} is out of range")
    return instant


def _now() -> int:
    from stdlib._world.clock import read_for_datetime

    return EPOCH + read_for_datetime()  # type: ignore[no-any-return]


def _deprecate(method: str) -> None:
    if NAIVE_UTC_IS_DEPRECATED:
        from warnings import warn

        warn(f"datetime.datetime.{method}() is deprecated", DeprecationWarning, stacklevel=1)


class datetime(date):
    __module__ = "datetime"
    __everypath_immutable__ = True
    __unmodelled__ = ()
    __slots__ = ("_fold_", "_given_clock_", "_instant_", "_zone_")
    _fold_: int
    _given_clock_: Clock | None
    _instant_: int
    _zone_: Any
    _HAS_CLOCK_ = True
    resolution = lasting(1)

    def __new__(
        cls,
        year: int,
        month: Any = ABSENT,
        day: int = ABSENT,
        hour: int = 0,
        minute: int = 0,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: Any = None,
        *,
        fold: int = 0,
    ) -> Self:
        if month is ABSENT or day is ABSENT:
            state = pickled_state(year, 10) if day is ABSENT else None
            if state is None or not 1 <= state[2] % 128 <= 12:
                raise TypeError("function missing required argument 'month' or 'day'")
            tzinfo = None if month is ABSENT else month
            year, microsecond = pickled_year(state), int.from_bytes(state[7:])
            (fold, month), (day, hour, minute, second) = divmod(state[2], 128), state[3:7]
        made = object.__new__(cls)
        made._given_ = checked_date(year, month, day)
        clock, made._fold_ = checked_clock(hour, minute, second, microsecond, fold)
        made._given_clock_, made._zone_ = clock, checked_zone(tzinfo)
        made._near_, made._ordinal_ = made._given_[0], ordinal_of_date(*made._given_)
        made._instant_ = made._ordinal_ * DAY + since_midnight(clock)
        return made

    @classmethod
    def _at_instant_(cls, instant: int, zone: Any, near: int | None = None) -> Any:
        if cls is not datetime:
            return cls(*date_of_ordinal(instant // DAY, near), *_clock_of(instant), zone)
        made = object.__new__(datetime)
        made._given_, made._given_clock_, made._near_ = None, None, near
        made._ordinal_, made._instant_, made._zone_, made._fold_ = instant // DAY, instant, zone, 0
        return made

    @classmethod
    def _from_utc_(cls, instant: int, zone: Any) -> Any:
        if zone is None:
            return cls._at_instant_(_probed(instant), None)
        return zone.fromutc(cls._at_instant_(instant, zone))

    @classmethod
    def _today_(cls, microseconds: int) -> Any:
        if cls is datetime:
            return cls._at_instant_(EPOCH + microseconds, None)
        return super()._today_(microseconds)

    @classmethod
    def now(cls, tz: Any = None) -> Any:
        checked_zone(tz)
        return cls._from_utc_(_now(), tz)

    @classmethod
    def utcnow(cls) -> Any:
        _deprecate("utcnow")
        return cls._at_instant_(_now(), None)

    @classmethod
    def fromtimestamp(cls, timestamp: float, tz: Any = None) -> Any:
        checked_zone(tz)
        return cls._from_utc_(instant_of(timestamp, False), tz)

    @classmethod
    def utcfromtimestamp(cls, timestamp: float, /) -> Any:
        _deprecate("utcfromtimestamp")
        return cls._at_instant_(instant_of(timestamp, False), None)

    @classmethod
    def combine(cls, date: Any, time: Any, tzinfo: Any = ABSENT) -> Self:
        if not isinstance(date, _date) or not isinstance(time, _time):
            raise TypeError("combine() takes a datetime.date and a datetime.time")
        zone = time._zone_ if tzinfo is ABSENT else tzinfo
        fold = {"fold": 1} if time._fold_ else {}
        if cls is datetime and date._given_ is None and not fold:
            instant = date._ordinal_ * DAY + since_midnight(time._given_)
            return cls._at_instant_(instant, checked_zone(zone), date._near_)  # type: ignore[no-any-return]
        return cls(*date._fields_(), *time._given_, zone, **fold)

    @classmethod
    def fromisoformat(cls, text: str, /) -> Any:
        reader = IsoReader(text)
        if reader.is_left_open(_USUAL_FORMS):
            ordinal = 1 + open_below(LAST_ORDINAL, "a date in a long text")
            clock, offset = reader.any_time()
            return cls._at_instant_(ordinal * DAY + since_midnight(tuple(clock)), zone_at(offset))  # type: ignore[arg-type]
        end = reader.end_of_date()
        day = reader.date(end)
        reader.at = end + 1
        clock, offset = reader.time() if len(text) > end else ([0, 0, 0, 0], None)
        fields = date_of_ordinal(day) if isinstance(day, int) else day
        if is_end_of_day(clock):
            fields, clock = (
                date_of_ordinal(ordinal_of_date(*checked_date(*fields)) + 1),
                [0, 0, 0, 0],
            )
        return cls(*fields, *clock, zone_at(offset))  # type: ignore[arg-type, call-arg]

    @classmethod
    def strptime(cls, text: str, format: str, /) -> Any:
        if (fields := fields_in_any_text(to_str(text), to_str(format))) is not None:
            return cls(*fields)
        import _strptime  # type: ignore[import-not-found]

        name = "_strptime_datetime" + "_datetime" * DATES_AND_TIMES_HAVE_STRPTIME
        return getattr(_strptime, name)(cls, to_str(text), to_str(format))

    def _clock_(self) -> Clock:
        return self._given_clock_ or _clock_of(self._instant_)

    def _into_day_(self) -> int:
        return self._instant_ - self._ordinal_ * DAY

    def _offset_(self) -> int | None:
        offset = ask_offset(self._zone_, "utcoffset", self)
        return None if offset is None else offset._total_

    def _zone_name_(self) -> str | None:
        return ask_name(self._zone_, self)

    def _later_(self, microseconds: int) -> Any:
        return self._at_instant_(_in_range(self._instant_ + microseconds), self._zone_, self._near_)

    def _with_(self, zone: Any, fold: int) -> Any:
        made = object.__new__(type(self))
        made._given_, made._given_clock_ = self._given_, self._given_clock_
        made._near_, made._ordinal_, made._instant_ = self._near_, self._ordinal_, self._instant_
        made._zone_, made._fold_ = zone, fold
        return made

    hour, minute, second, microsecond = _time.hour, _time.minute, _time.second, _time.microsecond
    tzinfo, fold = _time.tzinfo, _time.fold

    def date(self) -> Any:
        day = _date._at_ordinal_(self._ordinal_, self._near_)
        day._given_ = self._given_
        return day

    def time(self) -> Any:
        return _time(*self._clock_(), fold=self._fold_)

    def timetz(self) -> Any:
        return _time(*self._clock_(), self._zone_, fold=self._fold_)

    def utcoffset(self) -> Any:
        return ask_offset(self._zone_, "utcoffset", self)

    def dst(self) -> Any:
        return ask_offset(self._zone_, "dst", self)

    tzname = _zone_name_

    def timetuple(self) -> Any:
        saving = ask_offset(self._zone_, "dst", self)
        return time_tuple(self, self._clock_(), -1 if saving is None else int(bool(saving)))

    def utctimetuple(self) -> Any:
        offset = self._offset_()
        utc = (
            self
            if offset is None
            else datetime._at_instant_(_in_range(self._instant_ - offset), None)
        )
        return time_tuple(utc, utc._clock_(), 0)

    def timestamp(self) -> float:
        if self._zone_ is not None:
            return timedelta.total_seconds(datetime.__sub__(self, _UTC_EPOCH))
        seconds, microseconds = divmod(_probed(self._instant_, self._fold_) - EPOCH, SECOND)
        return seconds + microseconds / 1e6

    def astimezone(self, tz: Any = None) -> Any:
        if checked_zone(tz) is not None and tz is self._zone_:
            return self
        offset = self._offset_()
        if offset is None and ASTIMEZONE_PROBES_BOTH_FOLDS:
            _probed(self._instant_, 1 - self._fold_)
        instant = (
            _probed(self._instant_, self._fold_) if offset is None else self._instant_ - offset
        )
        if tz is None:
            use_local_zone()
        zone = timezone(lasting(0), "UTC") if tz is None else tz
        return zone.fromutc(
            self._at_instant_(_in_range(instant), self._zone_, self._near_)._with_(zone, 0)
        )

    def replace(
        self,
        year: int = ABSENT,
        month: int = ABSENT,
        day: int = ABSENT,
        hour: int = ABSENT,
        minute: int = ABSENT,
        second: int = ABSENT,
        microsecond: int = ABSENT,
        tzinfo: Any = ABSENT,
        *,
        fold: int = ABSENT,
    ) -> Any:
        zone, fold = given((tzinfo, fold), (self._zone_, self._fold_))
        wanted = (hour, minute, second, microsecond)
        if type(self) is datetime and year is ABSENT and month is ABSENT and day is ABSENT:
            # The calendar stays out of it.
            clock, fold = checked_clock(*given(wanted, self._clock_()), fold)
            made = self._with_(checked_zone(zone), fold)
            if wanted != (ABSENT,) * 4:
                made._given_clock_ = clock
                made._instant_ = self._ordinal_ * DAY + since_midnight(clock)
            return made
        fields = given((year, month, day, *wanted), (*self._fields_(), *self._clock_()))
        if REPLACE_CALLS_THE_SUBCLASS:
            return type(self)(*fields, zone, **({"fold": fold} if fold else {}))  # type: ignore[call-arg]
        return datetime.__new__(type(self), *fields, zone, fold=fold)  # type: ignore[misc]

    if DATES_HAVE_DUNDER_REPLACE:
        __replace__ = replace

    def isoformat(self, sep: str = "T", timespec: str = "auto") -> str:
        if not isinstance(sep, str) or len(sep) != 1:
            raise TypeError("isoformat() argument 1 must be a unicode character")
        text = date_text(*self._fields_()) + sep + time_text(self._clock_(), timespec)
        return text + offset_text(self._offset_())

    def ctime(self) -> str:
        return ctime_text(self, self._clock_())

    def __str__(self) -> str:
        return self.isoformat(" ")

    def __repr__(self) -> str:
        year, month, day = self._fields_()
        zone = "" if self._zone_ is None else f", tzinfo={self._zone_!r}"
        clock = clock_arguments(self._clock_()) + ", fold=1" * self._fold_
        return f"{shown_name(self)}({year}, {month}, {day}, {clock}{zone})"

    def __hash__(self) -> int:
        offset = self._with_(self._zone_, 0)._offset_()
        return hash(
            ("datetime", self._instant_) if offset is None else lasting(self._instant_ - offset)
        )

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        year, month, day = self._fields_()
        month += 128 * self._fold_ * (to_index(protocol) > 3)
        state = bytes([year // 256, year % 256, month, day]) + clock_state(self._clock_())
        return type(self), (state,) if self._zone_ is None else (state, self._zone_)

    def __reduce__(self) -> Any:
        return datetime.__reduce_ex__(self, 2)

    def _difference_(self, other: datetime) -> int | None:
        """None if just one of them is naive."""
        difference = days_between(self, other) * DAY + self._into_day_() - other._into_day_()
        if self._zone_ is other._zone_:
            return difference
        mine, theirs = self._offset_(), other._offset_()
        if mine is None or theirs is None:
            return difference if mine is theirs else None
        return difference - mine + theirs

    def _is_ambiguous_(self) -> bool:
        return self._offset_() != self._with_(self._zone_, 1 - self._fold_)._offset_()  # type: ignore[no-any-return]

    def _lead_over_(self, other: object) -> int | None:
        if isinstance(other, datetime):
            lead = self._difference_(other)
            if lead is None:
                raise TypeError("can't compare offset-naive and offset-aware datetimes")
            return lead
        if isinstance(other, _date) and not DATES_DIFFER_FROM_DATETIMES:
            raise TypeError("can't compare datetime.datetime to datetime.date")
        return None

    def __eq__(self, other: object, /) -> Any:
        if not isinstance(other, datetime):
            is_settled = isinstance(other, _date) and not DATES_DIFFER_FROM_DATETIMES
            return False if is_settled else NotImplemented
        if self._zone_ is other._zone_:
            return is_same_day(self, other) & (self._into_day_() == other._into_day_())
        # By PEP 495, a time whose offset depends on its fold equals none in another zone.
        return self._difference_(other) == 0 and not (
            self._is_ambiguous_() or other._is_ambiguous_()
        )

    def __ne__(self, other: object, /) -> Any:
        is_equal = datetime.__eq__(self, other)
        return is_equal if is_equal is NotImplemented else not is_equal

    __lt__, __le__, __gt__, __ge__ = _time.__lt__, _time.__le__, _time.__gt__, _time.__ge__

    def __add__(self, other: Any, /) -> Any:
        return self._later_(other._total_) if isinstance(other, timedelta) else NotImplemented

    __radd__ = __add__

    def __sub__(self, other: Any, /) -> Any:
        if not isinstance(other, datetime):
            return self._later_(-other._total_) if isinstance(other, timedelta) else NotImplemented
        difference = self._difference_(other)
        if difference is None:
            raise TypeError("can't subtract offset-naive and offset-aware datetimes")
        return lasting(difference)


datetime.min = datetime(1, 1, 1)
datetime.max = datetime(9999, 12, 31, 23, 59, 59, SECOND - 1)
_UTC_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
