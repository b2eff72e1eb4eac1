"""Methods of all exceptions."""

from __future__ import annotations

from _native import unsupported


def __str__(self: BaseException, /) -> str:
    if len(self.args) == 1:
        return str(self.args[0])
    if self.args and isinstance(self, (SyntaxError, UnicodeError)):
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
    self.__notes__.append(note)


def with_traceback(self: BaseException, traceback: object, /) -> BaseException:
    if traceback is not None:
        unsupported("tracebacks are not modelled")
    return self
