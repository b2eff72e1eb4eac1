"""`time`, and the clock that it shares with `datetime`."""

from __future__ import annotations

from runtime.octets import to_str
from runtime.sequences import to_c_int, to_index
from runtime.versions import (
    DATES_AND_TIMES_HAVE_STRPTIME,
    DATES_HAVE_DUNDER_REPLACE,
    ISO_TIMES_MAY_BE_24,
    REPLACE_CALLS_THE_SUBCLASS,
)

from .dates import ABSENT, given, pickled_state
from .durations import HOUR, MINUTE, SECOND, lasting
from .parsing import USUAL_TIMES, IsoReader
from .printing import (
    clock_arguments,
    formatted,
    offset_text,
    shown_name,
    strftime,
    time_text,
)
from .zones import ask_name, ask_offset, checked_zone, zone_at

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar, Self

    Clock = tuple[int, int, int, int]

_LIMITS = (("hour", 24), ("minute", 60), ("second", 60), ("microsecond", SECOND), ("fold", 2))


def checked_clock(*fields: Any) -> tuple[Clock, int]:
    """Of an hour, minute, second, microsecond and fold: the first four, and the last."""
    numbers = [to_index(field) for field in fields]
    faults = [(number < 0) | (number >= limit) for number, (_, limit) in zip(numbers, _LIMITS)]
    if faults[0] | faults[1] | faults[2] | faults[3] | faults[4]:
        for number in numbers:
            to_c_int(number)
        name, limit = _LIMITS[faults.index(True)]
        raise ValueError(f"{name} must be in 0..{limit - 1}")
    return (numbers[0], numbers[1], numbers[2], numbers[3]), numbers[4]


def since_midnight(clock: Clock) -> int:
    return clock[0] * HOUR + clock[1] * MINUTE + clock[2] * SECOND + clock[3]


def clock_state(clock: Clock) -> bytes:
    return bytes(clock[:3]) + clock[3].to_bytes(3)


def is_end_of_day(clock: list[int]) -> bool:
    """Whether an ISO time is 24:00, where that is allowed."""
    return ISO_TIMES_MAY_BE_24 and clock == [24, 0, 0, 0]


class time:
    __module__ = "datetime"
    __everypath_immutable__ = True
    __unmodelled__ = ()
    __slots__ = ("_fold_", "_given_", "_zone_")
    _fold_: int
    _given_: Clock
    _zone_: Any
    min: ClassVar[time]
    max: ClassVar[time]
    resolution = lasting(1)

    def __new__(
        cls,
        hour: int = 0,
        minute: Any = ABSENT,
        second: int = 0,
        microsecond: int = 0,
        tzinfo: Any = None,
        *,
        fold: int = 0,
    ) -> Self:
        state = pickled_state(hour, 6)
        if state is not None and state[0] % 128 < 24:
            tzinfo = None if minute is ABSENT else minute
            (fold, hour), minute, second = divmod(state[0], 128), state[1], state[2]
            microsecond = int.from_bytes(state[3:])
        made = object.__new__(cls)
        minute = 0 if minute is ABSENT else minute
        made._given_, made._fold_ = checked_clock(hour, minute, second, microsecond, fold)
        made._zone_ = checked_zone(tzinfo)
        return made

    @classmethod
    def fromisoformat(cls, text: str, /) -> Self:
        reader = IsoReader(text)
        if reader.is_left_open(USUAL_TIMES):
            clock, offset = reader.any_time()
        else:
            reader.skips("T")
            clock, offset = reader.time()
        return cls(*([0] * 4 if is_end_of_day(clock) else clock), zone_at(offset))  # type: ignore[arg-type, call-arg]

    if DATES_AND_TIMES_HAVE_STRPTIME:

        @classmethod
        def strptime(cls, text: str, format: str, /) -> Any:
            import _strptime  # type: ignore[import-not-found]

            return _strptime._strptime_datetime_time(cls, to_str(text), to_str(format))

    def _clock_(self) -> Clock:
        return self._given_

    def _offset_(self) -> int | None:
        offset = ask_offset(self._zone_, "utcoffset", None)
        return None if offset is None else offset._total_

    def _zone_name_(self) -> str | None:
        return ask_name(self._zone_, None)

    @property
    def hour(self) -> int:
        return self._clock_()[0]

    @property
    def minute(self) -> int:
        return self._clock_()[1]

    @property
    def second(self) -> int:
        return self._clock_()[2]

    @property
    def microsecond(self) -> int:
        return self._clock_()[3]

    @property
    def tzinfo(self) -> Any:
        return self._zone_

    @property
    def fold(self) -> int:
        return self._fold_

    def utcoffset(self) -> Any:
        return ask_offset(self._zone_, "utcoffset", None)

    def dst(self) -> Any:
        return ask_offset(self._zone_, "dst", None)

    tzname = _zone_name_

    def replace(
        self,
        hour: int = ABSENT,
        minute: int = ABSENT,
        second: int = ABSENT,
        microsecond: int = ABSENT,
        tzinfo: Any = ABSENT,
        *,
        fold: int = ABSENT,
    ) -> Any:
        wanted = (hour, minute, second, microsecond, tzinfo, fold)
        *fields, fold = given(wanted, (*self._given_, self._zone_, self._fold_))
        if REPLACE_CALLS_THE_SUBCLASS:
            return type(self)(*fields, **({"fold": fold} if fold else {}))
        return time.__new__(type(self), *fields, fold=fold)

    if DATES_HAVE_DUNDER_REPLACE:
        __replace__ = replace

    def isoformat(self, timespec: str = "auto") -> str:
        return time_text(self._given_, timespec) + offset_text(self._offset_())

    def strftime(self, format: str) -> str:
        return strftime(self, format, (1900, 1, 1, *self._given_[:3], 0, 1, -1))

    def __format__(self, specification: str, /) -> Any:
        return formatted(self, specification)

    def __str__(self) -> str:
        return self.isoformat()

    def __repr__(self) -> str:
        zone = "" if self._zone_ is None else f", tzinfo={self._zone_!r}"
        return (
            f"{shown_name(self)}({clock_arguments(self._given_)}{zone}{', fold=1' * self._fold_})"
        )

    def __hash__(self) -> int:
        offset, total = self._offset_(), since_midnight(self._given_)
        return hash(("time", total) if offset is None else lasting(total - offset))

    def __reduce_ex__(self, protocol: Any, /) -> Any:
        hour, *rest = self._given_
        state = clock_state((hour + 128 * self._fold_ * (to_index(protocol) > 3), *rest))  # type: ignore[arg-type]
        return type(self), (state,) if self._zone_ is None else (state, self._zone_)

    def __reduce__(self) -> Any:
        return time.__reduce_ex__(self, 2)

    def _difference_(self, other: time) -> int | None:
        """None if just one of them is naive."""
        difference = since_midnight(self._given_) - since_midnight(other._given_)
        if self._zone_ is other._zone_:
            return difference
        mine, theirs = self._offset_(), other._offset_()
        if mine is None or theirs is None:
            return difference if mine is theirs else None
        if mine == theirs:
            return difference
        # CPython drops the microseconds of the offsets here.
        return difference - (mine // SECOND - theirs // SECOND) * SECOND

    def _lead_over_(self, other: object) -> int | None:
        if not isinstance(other, time):
            return None
        lead = self._difference_(other)
        if lead is None:
            raise TypeError("can't compare offset-naive and offset-aware times")
        return lead

    def __eq__(self, other: object, /) -> bool:
        return self._difference_(other) == 0 if isinstance(other, time) else NotImplemented

    def __ne__(self, other: object, /) -> bool:
        return self._difference_(other) != 0 if isinstance(other, time) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        lead = self._lead_over_(other)
        return NotImplemented if lead is None else lead < 0

    def __le__(self, other: Any, /) -> Any:
        lead = self._lead_over_(other)
        return NotImplemented if lead is None else lead <= 0

    def __gt__(self, other: Any, /) -> Any:
        lead = self._lead_over_(other)
        return NotImplemented if lead is None else lead > 0

    def __ge__(self, other: Any, /) -> Any:
        lead = self._lead_over_(other)
        return NotImplemented if lead is None else lead >= 0


time.min = time()
time.max = time(23, 59, 59, SECOND - 1)
