"""The clocks. Each reading is any time that is no earlier than the last."""

from __future__ import annotations

from _native import assume, count_choices, importer, is_constant_number, rest_on, unknown
from runtime.reproducer import Script, contribute
from stdlib._world import usual_import
from stdlib._world.choices import fact
from stdlib._world.mocks import endless, giving, names_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SECONDS, MICROSECONDS, NANOSECONDS = 1, 10**6, 10**9
EARLIEST, LATEST = 1_577_836_800, 4_102_444_800  # the starts of 2020 and 2100

# For each function that reads the clock where it is given no time, what stands in for it.
_WITH_SECONDS = "lambda at=None, {held}: real(next(readings) if at is None else at)"
_DEFAULTING = {
    "time.gmtime": _WITH_SECONDS,
    "time.localtime": _WITH_SECONDS,
    "time.ctime": _WITH_SECONDS,
    "time.strftime": "lambda form, at=None, {held}: real(form, at or time.gmtime(next(readings)))",
}
_FIXED_CLASS = """\
class Fixed{title}(datetime.{name}, metaclass=LikeBase):
{methods}"""
_LIKE_BASE = """\
class LikeBase(type):
    def __instancecheck__(cls, value):
        return isinstance(value, cls.__base__)"""
_METHODS = {
    "date": "    today = classmethod(lambda cls: now(None).date())",
    "datetime": """\
    now = today = classmethod(lambda cls, tz=None: now(tz))
    utcnow = classmethod(lambda cls: now(None))""",
}
_NOW = """\
def now(zone, real=datetime.datetime, readings={readings}):
    moment = real.fromtimestamp(0, datetime.UTC) + datetime.timedelta(microseconds=next(readings))
    return moment.astimezone(zone) if zone else moment.replace(tzinfo=None)"""


class Clock:
    def __init__(self, earliest: int) -> None:
        self._earliest = earliest
        self._last: float = earliest
        self._last_unit = SECONDS
        self._has_been_read = False

    def read(self, function: str, unit: int) -> Any:
        """A float of seconds, or an int of a smaller unit. `function` is what a mock replaces."""
        least = self._in_unit(unit)
        if importer() == "project":
            if usual_import.is_outcome_open() or function in ("datetime", *_DEFAULTING):
                return unknown("an import reads the clock, which is unknown")
            usual_import.pin(function, repr(least))
            return least
        choices = count_choices()
        reading = fact(float if unit == SECONDS else int, least, "the clock")
        if self._has_been_read and count_choices() == choices and not is_constant_number(reading):
            # An input is made when it is first used, but was made before the call.
            assume((self._earliest * unit <= reading) & (reading < LATEST * unit))
        elif not importer():
            rest_on("the clock shows a year from 2020 to 2099, and never goes back")
            assume(
                (least <= reading) & (self._earliest * unit <= reading) & (reading < LATEST * unit)
            )
            self._last, self._last_unit, self._has_been_read = reading, unit, True
            if is_constant_number(reading):
                _readings.setdefault(function, []).append(reading)
                contribute(_set_up)
        return abs(reading) if unit == SECONDS and not self._earliest else reading  # never -0.0

    def advance(self, seconds: float) -> None:
        """The next reading is at least that much later, if there has been one to compare with."""
        if self._has_been_read:
            unit = self._last_unit
            self._last += seconds if unit == SECONDS else int(seconds * unit)

    def _in_unit(self, unit: int) -> float:
        if unit == SECONDS:
            return self._last / self._last_unit if self._last_unit > 1 else float(self._last)
        if self._last_unit == SECONDS:
            return int(self._last) * unit
        return self._last * unit // self._last_unit


wall = Clock(EARLIEST)
steady = Clock(0)
processor = Clock(0)
_readings: dict[str, list[float]] = {}  # of a replay


def read_for_datetime() -> Any:
    """Microseconds since the epoch. CPython's `datetime` does not go through `time.time`."""
    rest_on("the local time zone is UTC")
    return wall.read("datetime", MICROSECONDS)


def sleep(seconds: float) -> None:
    wall.advance(seconds)
    steady.advance(seconds)
    contribute(_skip_sleep)


def _skip_sleep(script: Script) -> None:
    for name in names_of("time.sleep"):
        script.enter(f"mock.patch({name!r})")


def note_local_time() -> None:
    if importer():
        return
    rest_on("the local time zone is UTC")
    contribute(_set_up_zone)


def _set_up_zone(script: Script) -> None:
    script.imports("contextlib", "os", "time")
    script.enter("contextlib.ExitStack() as patches")
    script.run("patches.callback(time.tzset)")
    script.enter("mock.patch.dict(os.environ)")
    script.run("os.environ['TZ'] = 'UTC'")
    script.run("time.tzset()")


def _set_up(script: Script) -> None:
    for function, readings in _readings.items():
        if function == "datetime":
            _set_up_datetime(script, readings)
            continue
        if function in _DEFAULTING:
            _set_up_default(script, function, [each // NANOSECONDS for each in readings])
            continue
        for name in names_of(function):
            script.enter(f"mock.patch({name!r}, {giving(script, readings)})")


def _set_up_default(script: Script, function: str, seconds: list[float]) -> None:
    script.imports("time")
    held = f"real={function}, readings={endless(script, seconds)}"
    for name in names_of(function):
        script.enter(f"mock.patch({name!r}, {_DEFAULTING[function].format(held=held)})")


def _set_up_datetime(script: Script, readings: list[float]) -> None:
    script.imports("contextlib", "datetime", "unittest.mock")
    script.enter("contextlib.ExitStack() as patches")
    script.run(_NOW.format(readings=endless(script, readings)))
    script.run(_LIKE_BASE)
    for name, methods in _METHODS.items():
        script.run(_FIXED_CLASS.format(title=name.title(), name=name, methods=methods))
        for each in names_of(f"datetime.{name}"):
            script.run(f"patches.enter_context(mock.patch({each!r}, Fixed{name.title()}))")
