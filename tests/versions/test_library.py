"""The standard library of each version runs from its source, on everypath's native modules."""

import subprocess

PROGRAM = """
    import argparse, collections, dataclasses, datetime, decimal, enum, fractions, functools
    import json, pathlib, re, textwrap, typing

    @dataclasses.dataclass(frozen=True, slots=True)
    class Item:
        name: str
        price: typing.Optional[decimal.Decimal] = None

    class Point(typing.NamedTuple):
        x: int
        y: int = 0

    Colour = enum.Enum("Colour", "RED GREEN")

    def main():
        print(Item("a", decimal.Decimal("1.50")), Point(1), list(Colour))
        print(json.dumps(dataclasses.asdict(Item("b"))), collections.Counter("aab"))
        print(re.sub(r"(\\d+)", r"<\\1>", "a12"), textwrap.shorten("a b c d e f", 9))
        print(datetime.date(2024, 2, 28) + datetime.timedelta(2), fractions.Fraction(6, 4))
        print(pathlib.PurePosixPath("a/b.txt").with_suffix(".md"), functools.reduce(max, [1, 2]))
        print(argparse.Namespace(n=1))
"""


def test_the_library_of_the_version_runs(cli, python):
    cli.write("program.py", PROGRAM)
    command = [python, "-B", "-c", "import program; program.main()"]
    expected = subprocess.check_output(command, cwd=cli.folder, text=True)
    run = cli.json("run", "program.py::main", "--python", python)
    assert (run["message"], run["stdout"]) == (None, expected)
