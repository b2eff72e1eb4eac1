"""However a contract is laid out, no part of it is passed over in silence."""

import pytest

# In each, only the last part fails, and only at 3.
SPELLINGS = {
    "one line": "post: _ != 3",
    "no space": "post:_ != 3",
    "beside the quotes": "pre: n > 0\n    post: _ != 3\n    ",
    "at the margin": "\npost: _ != 3\n",
    "indented deeply": "Gives n.\n\n            post: _ != 3\n    ",
    "indented unevenly": "\n    pre: n > 0\n      post: _ != 3\n    ",
    "block": "\n    post:\n        _ == n\n\n        # why\n        _ != 3  # why not\n    ",
    "block under a tab": "\n    post:\n\t_ != 3\n    ",
    "literal block": "\n    post::\n\n        _ != 3\n    ",
    "continued": "post: _ == n\n        and _ != 3\n    ",
    "continued after a tab": "\n    post: _ == n\n\tand _ != 3\n    ",
    "continued without indentation": "\n    post: _ == n\n    and _ != 3\n    ",
    "operator at the end": "\n    post: _ == n and\n    _ != 3\n    ",
    "brackets": "\n    post: (_ == n\n    and _ != 3)\n    ",
    "backslash": "\n    post: _ == n \\\n    and _ != 3\n    ",
    "prose after it": "\n    post: _ != 3\n    or so one hopes\n    - 1\n    ",
    "sphinx": "\n    :param n: a number\n    :pre: n > 0\n    :post: _ != 3\n    :returns: n\n    ",
    "sphinx continued": "\n    :post: _ == n and\n           _ != 3\n    ",
    "sphinx literal": "\n    :post: ``_ != 3``\n    ",
}


def check_with(cli, docstring):
    (cli.folder / "same.py").write_text(
        f'def f(n: int) -> int:\n    """{docstring}"""\n    return n\n'
    )
    return cli.json("check", "same.py")


@pytest.mark.parametrize("name", SPELLINGS)
def test_the_whole_contract_is_checked(cli, name):
    (result,) = check_with(cli, SPELLINGS[name])["results"]
    assert [(each["kind"], each["inputs"]) for each in result["findings"]] == [
        ("postcondition", {"n": "3"})
    ]


@pytest.mark.parametrize("header", ["Post:", "post :", "- post:"])
def test_a_misspelt_postcondition_is_an_error(cli, header):
    (error,) = check_with(cli, f"{header} _ != 3")["errors"]
    assert (error["line"], error["message"]) == (2, "a postcondition must begin with 'post:'")


@pytest.mark.parametrize("prose", ["post : Post", "Post: the _ is a blank", "- post: a_b"])
def test_prose_about_a_post_is_no_clause(cli, prose):
    assert check_with(cli, prose)["results"][0]["verdict"] == "proved"


def test_a_reference_of_sphinx_need_not_be_defined(cli):
    cli.write(
        "parse.py",
        """
        def parse(n: int) -> int:
            ":raises elsewhere.BadInput: if it is bad"
            return n

        def caller(n: int) -> int:
            return 1 // parse(n)
        """,
    )
    parse, caller = cli.json("check", "parse.py")["results"]
    assert (parse["verdict"], caller["verdict"]) == ("proved", "bug")


@pytest.mark.parametrize(
    "body",
    [
        '"pre: n >"',
        '"post: _ > nowhere"',
        '"post[nowhere]: True"',
        "# invariant: n <\n    while False: pass",
        "# invariant: nowhere\n    while False: pass",
        'def inner(): "pre: ("',
    ],
)
def test_a_malformed_clause_costs_its_function_alone(cli, body):
    cli.write("a.py", f"def f(n: int):\n    {body}\n    return n\ndef g(n: int): return f(n)")
    report = cli.json("check", "a.py")
    assert [error["line"] for error in report["errors"]] == [2]
    assert [(each["function"], each["verdict"]) for each in report["results"]] == [("g", "proved")]
    assert cli.run("check", "a.py::g").returncode == 0


def test_a_malformed_invariant_costs_the_uses_of_its_class(cli):
    cli.write(
        "a.py",
        """
        from dataclasses import dataclass

        @dataclass
        class Share:
            "inv: self.parts >"
            parts: int

        def divide(share: Share): return 1 // share.parts
        def other(n: int): return n
        """,
    )
    report = cli.json("check", "a.py")
    assert [error["line"] for error in report["errors"]] == [5]
    assert [each["verdict"] for each in report["results"]] == ["unsupported", "proved"]


def test_crosshair_is_switched_off_for_the_nearest_scope(cli):
    cli.write("p/__init__.py", "# crosshair: off\n")
    cli.write("p/a.py", "def off(): pass\ndef on():\n    # crosshair: on\n    pass\n")
    cli.write(
        "p/b.py",
        """
        # crosshair: on
        def on(): pass
        class C:
            def on(self):  # crosshair: on
                pass
            # crosshair: off
            def off(self): pass
        """,
    )
    assert cli.run("check", "p", "--list").stdout.split() == [
        "p/a.py::on",
        "p/b.py::on",
        "p/b.py::C.on",
    ]
    assert cli.json("check", "p/a.py::off")["results"][0]["verdict"] == "proved"
