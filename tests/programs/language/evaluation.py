#: run namespaces => return None
#: run own_variables => return None
#: run faults => return None
#: run frames => return None
#: check formula => bug ZeroDivisionError
#: check template => proved
"""`exec`, `eval` and `compile` of concrete text, `globals`, `locals` and frames."""

import sys

rate = 2


def namespaces():
    names = {"x": 1}
    exec("def bump():\n    global x\n    x += 1\nclass C:\n    y: int = x\nbump()", names)
    assert (names["x"], names["C"].y, names["C"].__module__) == (2, 1, "builtins")
    names["x"] = 10
    names["bump"]()
    own = {"x": 0}
    exec("z = x + 5", names, own)
    assert own == {"x": 0, "z": 5} and names["x"] == 11
    assert eval(compile("[x * k for k in (1, 2)]", "here", "eval"), names) == [11, 22]
    exec("global added; added = rate + 1")
    assert globals()["added"] == 3 and eval(" rate") == 2
    try:
        eval("len('')", {"__builtins__": {}})
    except NameError as error:
        assert error.name == "len"
    else:
        raise AssertionError


def own_variables(a=1):
    b = 2
    assert locals() == {"a": 1, "b": 2} == vars()
    exec("c = a + b")
    assert eval("c") == 3
    assert [eval("k") for k in range(2)] == [0, 1]
    del b
    assert "b" not in locals()


def faults():
    for text, kind in [("x = = 1", SyntaxError), ("if x:\npass", IndentationError)]:
        try:
            compile(text, "here", "exec")
        except SyntaxError as error:
            assert type(error) is kind and error.filename == "here"
        else:
            raise AssertionError
    assert str(SyntaxError("bad", ("a/b.py", 3, 1, ""))) == "bad (b.py, line 3)"
    assert ImportError("no", name="m").name == "m"


def frames():
    def caller():
        return sys._getframe(1)

    seen = 5
    frame = caller()
    assert frame is sys._getframe() and frame.f_code.co_name == "frames"
    assert frame.f_locals["seen"] == seen and frame.f_globals["rate"] == 2
    assert frame.f_lineno == frames.__code__.co_firstlineno + 8


def formula(n: int) -> int:
    return eval("100 // (n - 7)")


def template(n: int) -> None:
    sign = 1 if n > 0 else -1
    assert eval("sign * n") >= 0
