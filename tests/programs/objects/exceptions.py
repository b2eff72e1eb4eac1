#: run - => normal
"""Exceptions and generators as objects."""


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


class Refused(ValueError):
    def __init__(self, code, *, why="no"):
        super().__init__(f"{code}: {why}")
        self.code = code


def check_exceptions():
    error = Refused(4, why="late")
    assert (str(error), repr(error), error.args) == ("4: late", "Refused('4: late')", ("4: late",))
    assert (
        str(KeyError("k")) == "'k'" and str(Exception()) == "" and str(TypeError(1, 2)) == "(1, 2)"
    )
    assert StopIteration(3).value == 3 and StopIteration().value is None and SystemExit(2).code == 2
    assert issubclass(FileNotFoundError, OSError) and IOError is OSError
    assert raises(TypeError, ValueError, why=1) and vars(error) == {"code": 4}
    try:
        try:
            {}[1]
        except LookupError as inner:
            raise error from inner
    except (TypeError, ValueError) as outer:
        assert outer is error and outer.__cause__.args == (1,) and outer.__suppress_context__
    error.add_note("note")
    assert error.__notes__ == ["note"] and ValueError().__cause__ is None


def echo(trail):
    try:
        while (got := (yield len(trail))) is not None:
            trail.append(got)
    except KeyError:
        yield "caught"
    finally:
        trail.append("end")
    return "done"


def check_generators():
    trail = []
    source = echo(trail)
    assert raises(TypeError, source.send, 1) and next(source) == 0 and source.send("a") == 1
    assert source.throw(KeyError) == "caught"
    try:
        next(source)
    except StopIteration as stop:
        assert stop.value == "done"
    assert trail == ["a", "end"] and next(source, 5) == 5
    source = echo(trail)
    next(source)
    source.close()
    assert trail[-2:] == ["end", "end"] and raises(ValueError, echo([]).throw, ValueError("x"))


def check_delegation():
    def outer():
        result = yield from echo([])
        yield result

    assert list(outer()) == [0, "done"]


check_exceptions()
check_generators()
check_delegation()
