"""Dates and times as text."""

from __future__ import annotations

from _native import is_stand_in, select
from runtime.octets import to_c_string, to_str, up_to_nul
from runtime.versions import STRFTIME_HAS_COLON_Z, STRFTIME_PADS_YEARS, STRFTIME_TAKES_ANY_TEXT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TIMESPECS = {"hours": 2, "minutes": 5, "seconds": 8, "milliseconds": 12, "microseconds": 15}


def digits(number: int, count: int) -> str:
    """Its last so many digits. The text has a constant length, and nothing forks."""
    return "".join([chr(48 + number // 10**place % 10) for place in range(count - 1, -1, -1)])


def shown_name(value: object) -> str:
    cls = type(value)
    return f"datetime.{cls.__name__}" if is_stand_in(cls) else cls.__name__


def date_text(year: int, month: int, day: int) -> str:
    return f"{digits(year, 4)}-{digits(month, 2)}-{digits(day, 2)}"


def time_text(clock: tuple[int, int, int, int], timespec: str = "auto") -> str:
    hour, minute, second, microsecond = clock
    text = f"{digits(hour, 2)}:{digits(minute, 2)}:{digits(second, 2)}.{digits(microsecond, 6)}"
    if to_c_string(timespec) == "auto":
        return text[: select(microsecond == 0, 8, 15)]
    if timespec not in _TIMESPECS:
        raise ValueError("Unknown timespec value")
    return text[: _TIMESPECS[timespec]]


def offset_text(microseconds: int | None, separator: str = ":") -> str:
    if microseconds is None:
        return ""
    seconds, fraction = divmod(abs(microseconds), 10**6)
    text = select(microseconds < 0, "-", "+") + digits(seconds // 3600, 2)
    text += separator + digits(seconds // 60 % 60, 2)
    if (seconds % 60 != 0) | (fraction != 0):
        text += separator + digits(seconds % 60, 2)
    return f"{text}.{digits(fraction, 6)}" if fraction else text


def clock_arguments(clock: tuple[int, int, int, int]) -> str:
    """As a repr lists them: without the zeros that it can leave out."""
    count = 4 if clock[3] else 3 if clock[2] else 2
    return ", ".join([str(part) for part in clock[:count]])


def ctime_text(day: Any, clock: tuple[int, int, int, int]) -> str:
    year, month, number = day._fields_()
    weekday = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")[(day._ordinal_ - 1) % 7]
    name = "JanFebMarAprMayJunJulAugSepOctNovDec"[3 * month - 3 : 3 * month]
    return f"{weekday} {name} {number:2} {time_text(clock, 'seconds')} {digits(year, 4)}"


def strftime(moment: Any, format: str, fields: Any) -> str:
    """It fills in what the C library does not know, and leaves the rest to that."""
    import time

    read = to_str if STRFTIME_TAKES_ANY_TEXT else up_to_nul
    rest, filled = read(format), ""
    while (at := rest.find("%")) >= 0:
        has_colon = STRFTIME_HAS_COLON_Z and rest.startswith(":z", at + 1)
        end = at + 2 + has_colon
        filled += rest[:at] + _directive(moment, rest[at:end], fields)
        rest = rest[end:]
    filled += rest
    return time.strftime(read(filled) if "%Z" in to_str(format) else filled, fields)


def _directive(moment: Any, code: str, fields: Any) -> str:
    has_clock = hasattr(type(moment), "_clock_")
    if code == "%f":
        return digits(moment._clock_()[3] if has_clock else 0, 6)
    if code in ("%z", "%:z"):
        return offset_text(moment._offset_() if has_clock else None, code[1:-1])
    if code == "%Z":
        return ((moment._zone_name_() if has_clock else None) or "").replace("%", "%%")
    if STRFTIME_PADS_YEARS and code in ("%Y", "%G", "%F", "%C") and fields[0] <= 1000:
        import time

        return time.strftime(code, fields).zfill({"%F": 10, "%C": 2}.get(code, 4))
    return code


def formatted(moment: Any, specification: str) -> Any:
    return moment.strftime(specification) if to_str(specification) else str(moment)
