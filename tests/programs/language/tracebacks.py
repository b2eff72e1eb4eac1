#: run chained => return None
#: run walked => return None
#: run groups => return None
#: check sorted_out => bug ExceptionGroup
"""Tracebacks, chains of exceptions, exception groups and `except*`."""

import sys


def _fail():
    raise KeyError("k")


def chained():
    class Reason(Exception): ...

    try:
        try:
            _fail()
        except KeyError as first:
            assert sys.exc_info() == (KeyError, first, first.__traceback__)
            raise ValueError from Reason
    except ValueError as error:
        assert type(error.__context__) is KeyError and type(error.__cause__) is Reason
        assert error.__suppress_context__ and vars(error) == {}
    assert sys.exc_info() == (None, None, None)


def walked():
    try:
        try:
            _fail()
        finally:
            pass
    except KeyError as error:
        outer = error.__traceback__
    inner = outer.tb_next
    assert (outer.tb_frame, inner.tb_next) == (sys._getframe(), None)
    assert (inner.tb_frame.f_code.co_name, inner.tb_lineno) == ("_fail", 11)


def groups():
    caught = []
    try:
        try:
            raise ExceptionGroup("all", [KeyError(1), ExceptionGroup("in", [OSError(), TypeError()])])
        except* KeyError as part:
            caught.append(part.exceptions[0].args)
        except* OSError:
            raise
    except Exception as rest:
        assert repr(rest) == "ExceptionGroup('all', [ExceptionGroup('in', [OSError(), TypeError()])])"
    try:
        raise ValueError(2)
    except* ValueError as wrapped:
        caught.append(str(wrapped))
    assert caught == [(1,), " (1 sub-exception)"]
    assert type(BaseExceptionGroup("", [KeyboardInterrupt()])) is BaseExceptionGroup


def sorted_out(n: int) -> None:
    try:
        raise ExceptionGroup("both", [KeyError(), OSError()])
    except* KeyError:
        n = 1 // n
    except* OSError:
        n = 1 // n
