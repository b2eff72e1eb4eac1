"""What the transformations promise, on random programs."""

import pytest

from .programs import INPUTS, Generator, run_in_cpython

DRIVER = """

def attempt(a, b):
    try:
        return "return", repr(main(a, b))
    except (AssertionError, ZeroDivisionError) as error:
        return "exception", type(error).__name__


def attempt_all():
    return [attempt(a, b) for a, b in {inputs}]
"""


def transformed(cli, source, flag):
    cli.write("original.minipy", source)
    done = cli.run("transform", "original.minipy", flag)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("seed", range(30))
def test_method_frames_keep_every_result(cli, seed):
    source = Generator(seed, calls=True).program()
    framed = transformed(cli, source, "--method-frames")
    main = source[source.index("def main") :]
    assert "method-frame" in framed or ("first(" not in main and "second(" not in main)
    cli.write("framed.minipy", framed + DRIVER.format(inputs=INPUTS))
    report = cli.json("run", "framed.minipy::attempt_all")
    assert report["value"] == repr([run_in_cpython(source, a, b) for a, b in INPUTS])


def failing_programs(count):
    """Programs with a loop, each of which fails on some inputs but not on all."""
    programs = (Generator(seed, invariants=True).program() for seed in range(1000))
    mixed = (
        source
        for source in programs
        if len({run_in_cpython(source, a, b)[0] for a, b in INPUTS}) == 2
    )
    return [next(mixed) for _ in range(count)]


@pytest.mark.parametrize("flag", ["--loop-scopes", "--cut-loops"])
@pytest.mark.parametrize("source", failing_programs(25), ids=range(25))
def test_an_abstract_loop_loses_no_failure(cli, source, flag):
    cli.write("scoped.minipy", transformed(cli, source, flag))
    (result,) = cli.json("check", "scoped.minipy::main", "--timeout", "60")["results"]
    assert result["verdict"] == "bug"
