#: run fields => return None
#: run rebuilt => return None
#: run annotations => return None
#: run wrong_calls => return None
#: check scaled => bug ZeroDivisionError
"""Code objects, defaults, closures and annotations can be read, and replaced."""

import contextlib

limit: int = 3
Function = type(lambda: None)


def fields():
    def outer(a, b=2, /, c=3, *rest, d, e=5, **more):
        kept = a

        def inner():
            return kept, b

        return inner

    code = outer.__code__
    assert code is outer.__code__
    assert code.co_varnames == ("a", "b", "c", "d", "e", "rest", "more", "inner")
    assert (code.co_argcount, code.co_posonlyargcount, code.co_kwonlyargcount) == (3, 2, 2)
    assert (code.co_flags, code.co_cellvars, code.co_name) == (0x1F, ("b", "kept"), "outer")
    assert (outer.__defaults__, outer.__kwdefaults__) == ((2, 3), {"e": 5})
    assert outer.__globals__["limit"] == 3 and outer.__closure__ is None
    inner = outer(1, d=0)
    assert [cell.cell_contents for cell in inner.__closure__] == [2, 1]
    inner.__closure__[0].cell_contents = 7
    assert inner() == (1, 7)
    inner.__name__, inner.__doc__ = "other", "text"
    assert inner.__dict__ == {} and inner.__name__ == "other"


def rebuilt():
    def pair(a, b=1, *, c=2):
        return a, b, c, limit

    pair.__defaults__ = (8, 9)
    pair.__kwdefaults__["c"] = 0
    assert pair() == (8, 9, 0, 3)
    copy = Function(pair.__code__, {"limit": 4}, "copy", (5,))
    assert copy(1, c=2) == (1, 5, 2, 4) and copy.__module__ is None
    pair.__code__ = (lambda x, y: x + y).__code__
    assert pair() == 17


def annotations():
    number = float

    def typed(a: number, *b: "later") -> list[int]: ...  # noqa: F821

    class Record:
        size: number = 1
        name: str

    class Derived(Record): ...

    assert typed.__annotations__ == {"a": float, "b": "later", "return": list[int]}
    assert Record.__annotations__ == {"size": float, "name": str}
    assert Derived.__annotations__ == {} and __annotations__ == {"limit": int}
    with contextlib.suppress(NameError):

        def broken(a: missing): ...  # noqa: F821

        raise AssertionError


def wrong_calls():
    def some(a, /, b, c=1, *, d): ...

    for arguments, keywords in [((), {}), ((1, 2), {}), ((1, 2, 3, 4), {"d": 0}), ((), {"a": 1})]:
        with contextlib.suppress(TypeError):
            some(*arguments, **keywords)
            raise AssertionError


def scaled(n: int) -> int:
    def divide(by=1):
        return 10 // by

    divide.__defaults__ = (n,)
    return divide()
