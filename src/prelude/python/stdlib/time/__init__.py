"""The module `time`. The clocks are inputs, and the local zone is UTC."""

from __future__ import annotations

from _native import date_of_ordinal, ordinal_of_date, type_name, unsupported
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.octets import to_c_string
from runtime.sequences import to_c_int, to_index
from runtime.struct_sequences import struct_sequence
from stdlib._world import clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

timezone = altzone = daylight = 0
tzname = ("UTC", "UTC")
CLOCK_REALTIME, CLOCK_MONOTONIC, CLOCK_PROCESS_CPUTIME_ID, CLOCK_THREAD_CPUTIME_ID = 0, 1, 2, 3
CLOCK_MONOTONIC_RAW, CLOCK_BOOTTIME, CLOCK_TAI = 4, 7, 11
_STRUCT_TM_ITEMS = 11
struct_time = struct_sequence(
    "time.struct_time",
    "tm_year tm_mon tm_mday tm_hour tm_min tm_sec tm_wday tm_yday tm_isdst",
    hidden="tm_zone tm_gmtoff",
)
add_globals(
    __name__,
    missing_functions(
        "time",
        "clock_getres clock_gettime clock_gettime_ns clock_settime clock_settime_ns "
        "pthread_getcpuclockid",
    ),
)
__everypath_complete__ = True

_DAY = 86_400
_EPOCH = 719_163  # the ordinal of 1970-01-01
_DAYS_IN_400_YEARS = 146_097
_NOW: Any = ...


def time() -> Any:
    return clock.wall.read("time.time", clock.SECONDS)


def time_ns() -> Any:
    return clock.wall.read("time.time_ns", clock.NANOSECONDS)


def monotonic() -> Any:
    return clock.steady.read("time.monotonic", clock.SECONDS)


def monotonic_ns() -> Any:
    return clock.steady.read("time.monotonic_ns", clock.NANOSECONDS)


def perf_counter() -> Any:
    return clock.steady.read("time.perf_counter", clock.SECONDS)


def perf_counter_ns() -> Any:
    return clock.steady.read("time.perf_counter_ns", clock.NANOSECONDS)


def process_time() -> Any:
    return clock.processor.read("time.process_time", clock.SECONDS)


def process_time_ns() -> Any:
    return clock.processor.read("time.process_time_ns", clock.NANOSECONDS)


def thread_time() -> Any:
    return clock.processor.read("time.thread_time", clock.SECONDS)


def thread_time_ns() -> Any:
    return clock.processor.read("time.thread_time_ns", clock.NANOSECONDS)


def get_clock_info(name: str, /) -> Any:
    from types import SimpleNamespace

    source = {
        "time": "REALTIME",
        "monotonic": "MONOTONIC",
        "perf_counter": "MONOTONIC",
        "process_time": "PROCESS_CPUTIME_ID",
        "thread_time": "THREAD_CPUTIME_ID",
    }.get(to_c_string(name))
    if source is None:
        raise ValueError("unknown clock")
    return SimpleNamespace(
        adjustable=name == "time",
        implementation=f"clock_gettime(CLOCK_{source})",
        monotonic=name != "time",
        resolution=1e-09,
    )


def _real(seconds: Any) -> float:
    if not isinstance(seconds, float):
        return to_index(seconds)
    if seconds != seconds:
        raise ValueError("Invalid value NaN (not a number)")
    return seconds


def sleep(seconds: float, /) -> None:
    seconds = _real(seconds)
    if not -9_223_372_037 < seconds < 9_223_372_037:
        raise OverflowError("timestamp too large to convert to C _PyTime_t")
    if seconds < 0:
        raise ValueError("sleep length must be non-negative")
    clock.sleep(seconds)


def tzset() -> None:
    from stdlib._world.variables import assigned

    if assigned("TZ") not in (None, "UTC", "UTC0", "UTC+0"):
        unsupported("a local time zone other than UTC is not modelled")


def _ordinal(year: int, month: int, day: int) -> int:
    """In any year, where a day may lie outside its month."""
    eras, year_of_era = divmod(year - 1, 400)
    return eras * _DAYS_IN_400_YEARS + ordinal_of_date(year_of_era + 1, month, 1) + day - 1


def _broken_down(function: str, given: Any, zone: str) -> Any:
    if given is None:
        seconds = clock.wall.read(function, clock.NANOSECONDS) // clock.NANOSECONDS
    else:
        given = _real(given)
        if not -(2**63) <= given < 2**63:
            raise OverflowError("timestamp out of range for platform time_t")
        seconds = int(given // 1)
    days, second = divmod(seconds, _DAY)
    ordinal = days + _EPOCH
    if 1 <= ordinal <= 3_652_059:
        year, month, day = date_of_ordinal(ordinal)
        day_of_year = ordinal - ordinal_of_date(year, 1, 1) + 1
    else:
        eras, day_of_era = divmod(ordinal - 1, _DAYS_IN_400_YEARS)
        year, month, day = date_of_ordinal(day_of_era + 1)
        day_of_year = day_of_era - ordinal_of_date(year, 1, 1) + 2
        year += 400 * eras
        if not -(2**31) <= year - 1900 < 2**31:
            raise OSError(75, "Value too large for defined data type")
    hour, minute, weekday = second // 3600, second // 60 % 60, (ordinal + 6) % 7
    return struct_time(
        (year, month, day, hour, minute, second % 60, weekday, day_of_year, 0, zone, 0)
    )


def gmtime(seconds: float | None = None, /) -> Any:
    return _broken_down("time.gmtime", seconds, "GMT")


def localtime(seconds: float | None = None, /) -> Any:
    clock.note_local_time()
    return _broken_down("time.localtime", seconds, "UTC")


def _fields(function: str, moment: Any) -> list[int]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{function}(): illegal time tuple argument")
    fields = [to_c_int(field) for field in moment]
    if fields[0] < 1900 - 2**31:
        raise OverflowError("year out of range")
    return fields


def mktime(moment: Any, /) -> float:
    year, month, day, hour, minute, second, _, _, is_summer = _fields("mktime", moment)
    if is_summer > 0:
        unsupported("mktime() of summer time is not modelled")
    clock.note_local_time()
    days = _ordinal(year + (month - 1) // 12, (month - 1) % 12 + 1, day) - _EPOCH
    return float(days * _DAY + hour * 3600 + minute * 60 + second)


def strftime(format: str, moment: Any = _NOW, /) -> str:
    from stdlib.time.formatting import checked, formatted

    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type_name(format)}")
    if moment is _NOW:
        clock.note_local_time()
        moment = _broken_down("time.strftime", None, "UTC")
    zone, offset = getattr(moment, "tm_zone", None), getattr(moment, "tm_gmtoff", None)
    return formatted(format, checked(_fields("strftime", moment)), zone, offset or 0)


def asctime(moment: Any = _NOW, /) -> str:
    if moment is _NOW:
        return ctime()
    return strftime("%c", tuple(_fields("asctime", moment)))


def ctime(seconds: float | None = None, /) -> str:
    clock.note_local_time()
    return strftime("%c", _broken_down("time.ctime", seconds, "UTC"))


def strptime(*arguments: Any) -> Any:
    import _strptime  # type: ignore[import-not-found]

    return _strptime._strptime_time(*arguments)
