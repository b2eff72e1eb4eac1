"""`tzinfo` and `timezone`."""

from __future__ import annotations

from _native import definition
from runtime.octets import to_str

from .durations import DAY, lasting, timedelta
from .printing import offset_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar


def checked_zone(zone: Any) -> Any:
    if zone is not None and not isinstance(zone, tzinfo):
        kind = type(zone).__name__
        raise TypeError(f"tzinfo argument must be None or of a tzinfo subclass, not type '{kind}'")
    return zone


def _checked_offset(offset: timedelta) -> timedelta:
    if abs(offset._total_) >= DAY:
        raise ValueError("offset must be a timedelta strictly between -24 hours and 24 hours")
    return offset


def ask_offset(zone: Any, method: str, moment: Any) -> Any:
    """What `utcoffset` or `dst` of a zone, which may be None, says."""
    offset = None if zone is None else getattr(zone, method)(moment)
    if offset is None:
        return None
    if not isinstance(offset, timedelta):
        kind = type(offset).__name__
        raise TypeError(f"tzinfo.{method}() must return None or timedelta, not '{kind}'")
    return _checked_offset(offset)


def ask_name(zone: Any, moment: Any) -> str | None:
    name = None if zone is None else zone.tzname(moment)
    if name is not None and not isinstance(name, str):
        raise TypeError(
            f"tzinfo.tzname() must return None or a string, not '{type(name).__name__}'"
        )
    return name


def _is_datetime(value: object) -> bool:
    return definition(type(value), "_HAS_CLOCK_") is True


def _check_is_in(zone: tzinfo, moment: Any) -> None:
    if not _is_datetime(moment):
        raise TypeError("fromutc: argument must be a datetime")
    if moment._zone_ is not zone:
        raise ValueError("fromutc: dt.tzinfo is not self")


def _required(zone: tzinfo, method: str, moment: Any) -> int:
    offset = ask_offset(zone, method, moment)
    if offset is None:
        raise ValueError(f"fromutc: non-None {method}() result required")
    return offset._total_  # type: ignore[no-any-return]


class tzinfo:
    __module__ = "datetime"
    __unmodelled__ = ()
    __slots__ = ()

    def __new__(cls, *arguments: Any, **keywords: Any) -> Any:
        return object.__new__(cls)

    def tzname(self, moment: Any, /) -> str | None:
        raise NotImplementedError("a tzinfo subclass must implement tzname()")

    def utcoffset(self, moment: Any, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement utcoffset()")

    def dst(self, moment: Any, /) -> timedelta | None:
        raise NotImplementedError("a tzinfo subclass must implement dst()")

    def fromutc(self, moment: Any, /) -> Any:
        _check_is_in(self, moment)
        standard = moment._later_(
            _required(self, "utcoffset", moment) - _required(self, "dst", moment)
        )
        saving = _required(self, "dst", standard)
        return standard._later_(saving) if saving else standard

    def __reduce__(self) -> Any:
        arguments = self.__getinitargs__() if hasattr(self, "__getinitargs__") else ()
        return type(self), arguments, self.__getstate__()


class timezone(tzinfo):
    __module__ = "datetime"
    __unmodelled__ = ()
    __slots__ = ("_name_", "_offset_")
    _name_: str | None
    _offset_: timedelta
    utc: ClassVar[timezone]
    min: ClassVar[timezone]
    max: ClassVar[timezone]

    def __new__(cls, offset: timedelta, name: Any = ...) -> Any:
        if not isinstance(offset, timedelta):
            kind = type(offset).__name__
            raise TypeError(f"timezone() argument 1 must be datetime.timedelta, not {kind}")
        if name is ...:
            return _fixed(_checked_offset(offset), None) if offset._total_ else UTC
        to_str(name)
        return _fixed(_checked_offset(offset), name)

    def __init_subclass__(cls) -> None:
        raise TypeError("type 'datetime.timezone' is not an acceptable base type")

    def __getinitargs__(self) -> tuple[Any, ...]:
        return (self._offset_,) if self._name_ is None else (self._offset_, self._name_)

    def __repr__(self) -> str:
        arguments = ", ".join([repr(argument) for argument in self.__getinitargs__()])
        return "datetime.timezone.utc" if self is UTC else f"datetime.timezone({arguments})"

    def __str__(self) -> str:
        if self._name_ is not None:
            return self._name_
        return "UTC" + offset_text(self._offset_._total_) if self._offset_ else "UTC"

    def __eq__(self, other: object, /) -> bool:
        if not isinstance(other, timezone):
            return NotImplemented
        return self._offset_._total_ == other._offset_._total_

    def __hash__(self) -> int:
        return timedelta.__hash__(self._offset_)

    def _answer_(self, moment: Any, answer: Any) -> Any:
        if moment is not None and not _is_datetime(moment):
            kind = type(moment).__name__
            raise TypeError(f"argument must be a datetime instance or None, not {kind}")
        return answer

    def tzname(self, moment: Any, /) -> Any:
        return self._answer_(moment, str(self))

    def utcoffset(self, moment: Any, /) -> Any:
        return self._answer_(moment, self._offset_)

    def dst(self, moment: Any, /) -> Any:
        return self._answer_(moment, None)

    def fromutc(self, moment: Any, /) -> Any:
        _check_is_in(self, moment)
        return moment._later_(self._offset_._total_)


def _fixed(offset: timedelta, name: str | None) -> timezone:
    made = object.__new__(timezone)
    made._offset_, made._name_ = offset, name
    return made


def zone_at(offset: int | None) -> timezone | None:
    return None if offset is None else timezone(lasting(offset))


UTC = timezone.utc = _fixed(lasting(0), None)
timezone.max = timezone(timedelta(hours=23, minutes=59))
timezone.min = timezone(-timedelta(hours=23, minutes=59))
