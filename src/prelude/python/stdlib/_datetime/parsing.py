"""ISO 8601, as leniently as CPython reads it. Symbolic text forks by its layout alone."""

from __future__ import annotations

from _native import append_digit, as_str, concrete, find_any, is_short, ordinal_of_date, select
from runtime.octets import open_below
from runtime.templates import form_of
from runtime.versions import ISO_OFFSETS_MAY_BE_TINY, ISO_TIMES_MAY_BE_24

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_DIGITS = "0123456789"
USUAL_TIMES = ("##:##:##", "##:##:##+##:##", "##:##:##.######")


def first_monday(year: int) -> int:
    """The ordinal of the day on which week 1 starts."""
    fourth = ordinal_of_date(year, 1, 4)
    return fourth - (fourth - 1) % 7


def week_fault(year: int, week: int, weekday: int) -> str:
    if (year < 1) | (year > 9999):
        return f"Year is out of range: {year}"
    if (week < 1) | (first_monday(year) + 7 * week > first_monday(year + 1)):
        return f"Invalid week: {week}"
    return f"Invalid day: {weekday} (range is [1, 7])" if (weekday < 1) | (weekday > 7) else ""


class IsoReader:
    __slots__ = ("at", "text")

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError("fromisoformat: argument must be str")
        self.text, self.at = as_str(text), 0

    def refuse(self) -> NoReturn:
        raise ValueError(f"Invalid isoformat string: {self.text!r}")

    def _code(self, at: int) -> int:
        """0 past the end, as in C."""
        return ord((self.text + "\0")[min(at, len(self.text))])

    def _is_digit(self, at: int) -> bool:
        return (self._code(at) >= 48) & (self._code(at) <= 57)

    def skips(self, letter: str) -> bool:
        if self._code(self.at) != ord(letter):
            return False
        self.at += 1
        return True

    def _number(self, count: int) -> int:
        number, is_valid = 0, True
        for at in range(count):
            number = append_digit(number, 10, self._code(self.at + at) - 48)
            is_valid &= self._is_digit(self.at + at)
        if not is_valid:
            self.refuse()
        self.at += count
        return number

    def _end_of_digits(self, start: int) -> int:
        return len(self.text) - len(self.text[start:].lstrip(_DIGITS))

    def is_left_open(self, usual_forms: tuple[str, ...]) -> bool:
        """A text of any length is read exactly in its usual forms. Else it may mean anything."""
        if not is_short(len(self.text)) and form_of(self.text, usual_forms) is None:
            if open_below(2, "whether a long text is in ISO format") == 0:
                self.refuse()
            return True
        self.text = self.text[: concrete(len(self.text))]
        return False

    def any_time(self) -> tuple[list[int], int | None]:
        what, day = "a time in a long text", 86400 * 10**6
        clock = [open_below(limit, what) for limit in (24, 60, 60, 10**6)]
        return clock, open_below(2 * day - 1, what) - day + 1 if open_below(2, what) else None

    def size_of_lone_date(self) -> int:
        """In UTF-8. CPython does not look at what follows the day, if the size is right."""
        if (len(self.text) < 7) | (len(self.text) > 10):
            self.refuse()
        self.text = self.text[: concrete(len(self.text))]
        size = len(self.text) + sum(
            [(letter > "\x7f") + (letter > "\u07ff") for letter in self.text[8:]]
        )
        if (size == 9) | (size > 10):
            self.refuse()
        return concrete(size)

    def end_of_date(self) -> int:
        """Where the time's separator is, which may be any character."""
        size = len(self.text)
        if size < 7:
            self.refuse()
        if size == 7:
            return 7
        if self.text.startswith("-W", 4):
            has_weekday = self.text.startswith("-", 8)
            return 10 if has_weekday and not self._is_digit(10) else 8
        if self.text[4] != "W":
            return 10 if self.text[4] == "-" else 8
        end = self._end_of_digits(7)
        return 7 if (end == 7) | ((end > 8) & (end % 2 == 0)) else 8

    def date(self, end: int) -> tuple[int, int, int] | int:
        """The year, month and day, or the ordinal."""
        year = self._number(4)
        has_dashes = self.skips("-")
        has_week = self.skips("W")
        middle, day = self._number(2), 1
        if not has_week or self.at < end:
            if has_dashes and not self.skips("-"):
                self.refuse()
            day = self._number(1 if has_week else 2)
        if not has_week:
            return year, middle, day
        if week_fault(year, middle, day):
            self.refuse()
        return first_monday(year) + 7 * (middle - 1) + day - 1

    def _clock(self, end: int) -> tuple[list[int], bool]:
        """Its four fields, and whether anything follows."""
        fields, has_colons = [0, 0, 0, 0], False
        for place in range(3):
            fields[place] = self._number(2)
            mark = self._code(self.at)
            if mark > 127:
                self.refuse()
            is_point = (mark == ord(".")) | (mark == ord(","))
            if ISO_TIMES_MAY_BE_24 and is_point and (place < 2 or self.at + 1 >= end):
                self.refuse()
            if self.at + 1 >= end:
                return fields, mark != 0
            has_colons = self.text[self.at] == ":" if place == 0 else has_colons
            if is_point:
                self.at += 1
                break
            if has_colons and (not self.skips(":") or (ISO_TIMES_MAY_BE_24 and place == 2)):
                self.refuse()
        last = self._end_of_digits(self.at)
        if last < min(self.at + 6, end):
            self.refuse()
        for at in range(6):
            digit = select(self.at + at < end, self._code(self.at + at) - 48, 0)
            fields[3] = 10 * fields[3] + digit
        return fields, self._code(last) != 0

    def time(self) -> tuple[list[int], int | None]:
        """The clock's four fields, and the offset from UTC in microseconds."""
        zone_at = find_any(self.text, "Z+-", min(self.at, len(self.text)))
        clock, has_more = self._clock(zone_at)
        offset = None
        if zone_at < len(self.text):
            self.at = zone_at + 1
            offset, has_more = 0, self._code(self.at) != 0
            if self.text[zone_at] != "Z":
                (hours, minutes, seconds, fraction), has_more = self._clock(len(self.text))
                seconds += 60 * (60 * hours + minutes)
                offset = select(
                    (seconds == 0) & (not ISO_OFFSETS_MAY_BE_TINY), 0, 10**6 * seconds + fraction
                )
                offset = select(self.text[zone_at] == "-", -offset, offset)
        if has_more:
            self.refuse()
        return clock, offset
