"""A pattern or an import that would never end does so at its limit, and each command says why."""

import pytest

FUNCTION = "\ndef f(n: int = 1):\n    return n\n"
COMMANDS = ["check", "run", "tests", "explore"]


def output_of(cli, command, *flags):
    done = cli.run(command, "hog.py::f", "--jobs=1", *flags)
    assert done.returncode in (0, 1, 3), done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_a_pattern_that_backtracks_without_end(cli, command):
    cli.write("hog.py", "import re\ndef f():\n    return re.match('(a+)+$', 'a' * 60 + 'b')\n")
    assert "at the time limit" in output_of(cli, command, "--timeout=0.1")


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("growth", ["rows.append([0] * 1000)", "rows += rows"])
def test_an_import_that_allocates_without_end(cli, command, growth):
    cli.write("hog.py", f"rows = [1]\nwhile True:\n    {growth}{FUNCTION}")
    output = output_of(cli, command, "--memory=20")
    assert "at the memory limit" in output
    assert "the import of its module" in output


@pytest.mark.parametrize("command", COMMANDS)
def test_a_chain_of_imports_past_the_recursion_limit(cli, command):
    for number in range(1100):  # a longer one ends at the same place
        cli.write(f"m{number}.py", f"import m{number + 1}\n")
    cli.write("hog.py", f"import m0{FUNCTION}")
    assert "RecursionError" in output_of(cli, command)
