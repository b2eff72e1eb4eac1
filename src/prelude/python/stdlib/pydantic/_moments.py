"""Converts a value to a date, a time or a duration. Text is read in the forms of RFC 3339."""

from __future__ import annotations

from datetime import UTC, date, datetime, time, timedelta, timezone

from _native import unsupported
from stdlib.pydantic._problems import invalid

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# A timestamp beyond this counts milliseconds.
_MOST_SECONDS = 2 * 10**10


def _number(text: str, start: int, length: int) -> int:
    digits = text[start : start + length]
    if len(digits) != length or not (digits.isascii() and digits.isdigit()):
        raise ValueError
    return int(digits)


def _expect(text: str, at: int, letters: str) -> None:
    if len(text) <= at or text[at] not in letters:
        raise ValueError


def _read_zone(text: str) -> Any:
    if not text or text in ("Z", "z"):
        return UTC if text else None
    _expect(text, 0, "+-\N{MINUS SIGN}")
    minutes_at = 4 if text[3:4] == ":" else 3
    hours, minutes = _number(text, 1, 2), _number(text, minutes_at, 2)
    if len(text) != minutes_at + 2 or minutes > 59:
        raise ValueError
    offset = timedelta(hours=hours, minutes=minutes)
    return timezone(offset if text[0] == "+" else -offset)


def _read_time(text: str) -> time:
    _expect(text, 2, ":")
    hour, minute, second, microsecond, rest = (
        _number(text, 0, 2),
        _number(text, 3, 2),
        0,
        0,
        text[5:],
    )
    if rest.startswith(":"):
        second, rest = _number(rest, 1, 2), rest[3:]
        if rest.startswith((".", ",")):
            after = rest[1:].lstrip("0123456789")
            digits, rest = rest[1 : len(rest) - len(after)], after
            microsecond = _number(digits[:6].ljust(6, "0") if digits else "", 0, 6)
    return time(hour, minute, second, microsecond, _read_zone(rest))


def _read_moment(text: str) -> datetime:
    _expect(text, 4, "-")
    _expect(text, 7, "-")
    day = date(_number(text, 0, 4), _number(text, 5, 2), _number(text, 8, 2))
    if len(text) == 10:
        return datetime.combine(day, time())
    _expect(text, 10, "Tt_ ")
    return datetime.combine(day, _read_time(text[11:]))


def _from_timestamp(stamp: int) -> datetime:
    span = (
        timedelta(seconds=stamp) if abs(stamp) <= _MOST_SECONDS else timedelta(milliseconds=stamp)
    )
    return datetime(1970, 1, 1, tzinfo=UTC) + span


def _moment_in(value: Any, kind: str, parsing: str) -> datetime:
    if isinstance(value, bool) or not isinstance(value, (str, int)):
        if not isinstance(value, bool) and (
            isinstance(value, bytes) or hasattr(value, "__float__")
        ):
            unsupported(f"pydantic's conversion of a {type(value).__name__} is not modelled")
        raise invalid(f"{kind}_type", value)
    try:
        return _read_moment(value) if isinstance(value, str) else _from_timestamp(value)
    except (OverflowError, ValueError):
        if isinstance(value, int):
            raise invalid(parsing if kind == "date" else "datetime_parsing", value) from None
        if value and not value.lstrip("+-").strip("0123456789.eE"):
            unsupported("pydantic's reading of a timestamp in text is not modelled")
        raise invalid(parsing, value) from None


def to_datetime(value: Any, strict: bool) -> datetime:
    if isinstance(value, datetime):
        return value
    if strict:
        raise invalid("datetime_type", value)
    if isinstance(value, date):
        return datetime.combine(value, time())
    return _moment_in(value, "datetime", "datetime_from_date_parsing")


def to_date(value: Any, strict: bool) -> date:
    if isinstance(value, date) and not isinstance(value, datetime):
        return value
    if strict:
        raise invalid("date_type", value)
    is_moment = isinstance(value, datetime)
    moment = value if is_moment else _moment_in(value, "date", "date_from_datetime_parsing")
    if moment.time() != time():
        raise invalid("date_from_datetime_inexact", value)
    return moment.date()


def to_time(value: Any, strict: bool) -> time:
    if isinstance(value, time):
        return value
    if not strict and isinstance(value, (int, float, bytes)):
        unsupported(f"pydantic's conversion of a {type(value).__name__} is not modelled")
    if strict or not isinstance(value, str):
        raise invalid("time_type", value)
    try:
        return _read_time(value)
    except ValueError:
        raise invalid("time_parsing", value) from None


def to_timedelta(value: Any, strict: bool) -> timedelta:
    if isinstance(value, timedelta):
        return value
    if not strict and type(value) is int and abs(value) < _MOST_SECONDS:
        return timedelta(seconds=value)
    if not strict and isinstance(value, (int, float, str, bytes)):
        unsupported(f"pydantic's conversion of this {type(value).__name__} is not modelled")
    raise invalid("time_delta_type", value)


CONVERTERS = {"date": to_date, "datetime": to_datetime, "time": to_time, "timedelta": to_timedelta}
