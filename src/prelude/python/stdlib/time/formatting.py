"""`strftime` as glibc has it in the C locale."""

from __future__ import annotations

from _native import unsupported
from runtime.versions import STRFTIME_TAKES_ANY_TEXT

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
COMPOUNDS = {
    "c": "%a %b %e %H:%M:%S %Y",
    "D": "%m/%d/%y",
    "x": "%m/%d/%y",
    "F": "%Y-%m-%d",
    "T": "%H:%M:%S",
    "X": "%H:%M:%S",
    "R": "%H:%M",
    "r": "%I:%M:%S %p",
}
_LITERALS = {"%": "%", "n": "\n", "t": "\t"}
_WIDTHS = {"Y": 1, "G": 1, "C": 1, "u": 1, "w": 1, "j": 3}
_LIMITS = (
    (1, 0, 12, "month"),
    (2, 0, 31, "day of month"),
    (3, 0, 23, "hour"),
    (4, 0, 59, "minute"),
    (5, 0, 61, "seconds"),
    (7, 0, 366, "day of year"),
)


def checked(fields: list[int]) -> list[int]:
    """A month or a day of zero stands for the first."""
    for at, lowest, highest, name in _LIMITS:
        if (fields[at] < lowest) | (fields[at] > highest):
            raise ValueError(f"{name} out of range")
    if fields[6] < -1 and (fields[6] + 1) % 7:
        raise ValueError("day of week out of range")
    fields[6] %= 7
    for at in (1, 2, 7):
        fields[at] += fields[at] == 0
    return fields


def _days_in(year: int) -> int:
    return 365 + ((year % 4 == 0) & ((year % 100 != 0) | (year % 400 == 0)))


def _iso_week(year: int, weekday: int, day_of_year: int) -> tuple[int, int]:
    """A week belongs to the year of its Thursday."""
    thursday = day_of_year - weekday + 3
    if thursday < 1:
        year, thursday = year - 1, thursday + _days_in(year - 1)
    elif thursday > _days_in(year):
        year, thursday = year + 1, thursday - _days_in(year)
    return year, (thursday + 6) // 7


def _number(code: str, fields: list[int]) -> int | None:
    year, month, day, hour, minute, second, weekday, day_of_year, _ = fields
    if code in "GgV":
        iso_year, week = _iso_week(year, weekday, day_of_year)
        return week if code == "V" else iso_year if code == "G" else iso_year % 100
    plain = {"Y": year, "m": month, "d": day, "e": day, "H": hour, "k": hour, "M": minute}
    if code in plain:
        return plain[code]
    return {
        "S": second,
        "j": day_of_year,
        "y": year % 100,
        "C": year // 100,
        "I": (hour + 11) % 12 + 1,
        "l": (hour + 11) % 12 + 1,
        "u": weekday + 1,
        "w": (weekday + 1) % 7,
        "U": (day_of_year + 6 - (weekday + 1) % 7) // 7,
        "W": (day_of_year + 6 - weekday) // 7,
    }.get(code)


def _words(code: str, fields: list[int], zone: str | None, offset: int) -> str | None:
    if code in "aA":
        return DAYS[fields[6]][: 3 if code == "a" else None]
    if code in "bhB":
        return MONTHS[fields[1] - 1][: None if code == "B" else 3]
    if code in "pP":
        half = "AM" if fields[3] < 12 else "PM"
        return half if code == "p" else half.lower()
    if code in "zZ" and fields[8] < 0 and (code == "z" or not zone):
        return ""
    if code == "z":
        minutes = abs(offset) // 60
        return f"{'-' if offset < 0 else '+'}{minutes // 60:02}{minutes % 60:02}"
    if code == "Z":
        return zone or "UTC"
    if code in COMPOUNDS:
        return formatted(COMPOUNDS[code], fields, zone, offset)
    return _LITERALS.get(code)


def _field(flag: str, code: str, fields: list[int], zone: str | None, offset: int) -> str:
    words = _words(code, fields, zone, offset)
    if words is not None and (flag in ("", "^") or code not in "z%"):
        return words.upper() if flag == "^" and code != "P" else words
    number = _number(code, fields)
    if number is None:
        if flag or code in "s#EO+0123456789-_^":
            unsupported(f"the directive %{flag}{code} of strftime() is not modelled")
        return "%" + code
    if flag == "-" or _WIDTHS.get(code) == 1:
        return str(number)
    fill = " " if flag == "_" or (code in "ekl" and flag != "0") else "0"
    return format(number, f"{fill}>{_WIDTHS.get(code, 2)}")


def formatted(pattern: str, fields: list[int], zone: str | None, offset: int) -> str:
    if not STRFTIME_TAKES_ANY_TEXT and "\0" in pattern:
        raise ValueError("embedded null character")
    text, rest = "", pattern
    while (at := rest.find("%")) >= 0 and at + 1 < len(rest):
        if rest.startswith(("%OB", "%Ob"), at):  # in the C locale a month has one form
            rest = rest[: at + 1] + rest[at + 2 :]
        has_flag = rest[at + 1] in "-_0^" and at + 2 < len(rest)
        flag, code = (rest[at + 1], rest[at + 2]) if has_flag else ("", rest[at + 1])
        text += rest[:at] + _field(flag, code, fields, zone, offset)
        rest = rest[at + 2 + len(flag) :]
    return text + rest
