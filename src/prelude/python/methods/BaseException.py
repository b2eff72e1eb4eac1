"""Methods of all exceptions."""

from __future__ import annotations

from _native import set_own, traceback_type, unsupported


def __str__(self: BaseException, /) -> str:
    if len(self.args) == 1:
        return str(self.args[0])
    if self.args and isinstance(self, UnicodeError):
        unsupported(f"the text of this {type(self).__name__} is not modelled")
    return str(self.args) if self.args else ""


def __repr__(self: BaseException, /) -> str:
    if len(self.args) == 1:
        return f"{type(self).__name__}({self.args[0]!r})"
    return f"{type(self).__name__}{self.args!r}"


def add_note(self: BaseException, note: str, /) -> None:
    if not isinstance(note, str):
        raise TypeError(f"note must be a str, not '{type(note).__name__}'")
    if not hasattr(self, "__notes__"):
        self.__notes__ = []
    if not isinstance(self.__notes__, list):
        raise TypeError("Cannot add note: __notes__ is not a list")
    self.__notes__.append(note)


def __reduce__(self: BaseException, /) -> tuple[object, ...]:
    state = dict(self.__dict__)
    return (type(self), self.args, state) if state else (type(self), self.args)


def __setstate__(self: BaseException, state: object, /) -> None:
    if state is None:
        return
    if not isinstance(state, dict):
        raise TypeError("state is not a dictionary")
    for name, value in state.items():
        setattr(self, name, value)


def with_traceback(self: BaseException, traceback: object, /) -> BaseException:
    set___traceback__(self, traceback)
    return self


def _store_link(self: BaseException, role: str, key: str, given: tuple[object, ...]) -> None:
    if not given:
        raise TypeError(f"__{role}__ may not be deleted")
    if given[0] is not None and not isinstance(given[0], BaseException):
        raise TypeError(f"exception {role} must be None or derive from BaseException")
    set_own(self, key, given[0])


def set___cause__(self: BaseException, *given: object) -> None:
    _store_link(self, "cause", "__cause__", given)
    set_own(self, "__suppress_context__", True)


def set___context__(self: BaseException, *given: object) -> None:
    _store_link(self, "context", "__everypath_context__", given)


def set___traceback__(self: BaseException, *given: object) -> None:
    if not given:
        raise TypeError("__traceback__ may not be deleted")
    if given[0] is not None and type(given[0]) is not traceback_type():
        raise TypeError("__traceback__ must be a traceback or None")
    set_own(self, "__everypath_traceback__", given[0])
