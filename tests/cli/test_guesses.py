"""The evidence for the types of parameters without annotations."""

import pytest

CALLER = "def f(x):\n    return x\n"


@pytest.mark.parametrize(
    ("source", "guessed"),
    [
        ('def f(x):\n    """:param bytes x: data"""\n    return x', "bytes"),
        ('def f(x):\n    """:type x: list of strings"""\n    return x', "list[str]"),
        (
            'def f(x):\n    """Args:\n        x (int or None): a\n    """\n    return x',
            "int | None",
        ),
        ('def f(x):\n    """Parameters\n    ---\n    x : bool\n    """\n    return x', "bool"),
        ('def f(x):\n    """:param x: The name (a string)."""\n    return x', "str"),
        (CALLER + "def g(): return f([1, 2])", "list[int]"),
        (CALLER + "def g(name: str): return f(name)", "str"),
        (CALLER + "def g():\n    for word in 'a b'.split(): f(word)", "str"),
        ("def f(x): return x.strip()", "str"),
        ("def f(x): return x - 1", "int"),
        ("def f(x: tuple): return x[:1]", "tuple[int, ...]"),
        ("def f(x): return x.get('a', '')", "dict[str, Any]"),
        ("def f(x):\n    for a, b in x:\n        return a.strip(), -b", "list[tuple[str, int]]"),
        ("def f(x): return g(x)\ndef g(y: bytes): return y", "bytes"),
        ("def f(x): return x.size\nclass Box:\n    size = 1", "Box"),
    ],
)
def test_a_proof_names_the_type_that_the_evidence_points_to(cli, source, guessed):
    cli.write("a.py", source)
    [result] = cli.json("check", "a.py::f")["results"]
    assert result["verdict"] == "proved"
    assert f"x: {guessed}" in result["explanation"]


def test_tests_are_evidence_unless_they_expect_an_exception(cli):
    cli.write("src/shop/__init__.py", CALLER)
    test = "from shop import f\nf(b'')\nwith pytest.raises(TypeError):\n    f(1)\n"
    cli.write("tests/test_shop.py", test)
    [result] = cli.json("check", "shop.f")["results"]
    assert result["explanation"] == "for x: bytes"


def test_an_int_is_tried_where_a_decimal_is_guessed(cli):
    source = "from decimal import Decimal\ndef f(x): assert x != 7 or isinstance(x, Decimal)\n"
    cli.write("a.py", source + "def g(): return f(Decimal(1))")
    [result] = cli.json("check", "a.py::f", "--timeout=5")["results"]
    assert {"x": "7"} in [finding["inputs"] for finding in result["findings"]]
