"""One judge for each command. tests/programs/README.md says what they expect."""

import contextlib
import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import pytest

from .cpython import Function, evaluate, fingerprint, import_root
from .samples import NoSamples

SAMPLES = 200
# Far more than any program needs, so that a busy machine does not change a verdict.
TIMEOUT_SECONDS = 10
# What is expected to stay `unknown` uses all the time that it gets.
SHORT_TIMEOUT_SECONDS = 3
FAILING_VERDICTS = ("bug", "unproved")


def timed_flags(line):
    if line.command == "run" or line.values_of("--timeout"):
        return line.flags
    seconds = SHORT_TIMEOUT_SECONDS if "unknown" in line.expected else TIMEOUT_SECONDS
    return (*line.flags, f"--timeout={seconds}")


def ask(cli, line, *words):
    """The JSON that the line's command prints, and its exit status."""
    done = cli.run(line.command, line.target, *words, *timed_flags(line), "--format=json")
    assert done.returncode in (0, 1, 3), done.stderr or done.stdout
    return json.loads(done.stdout), done.returncode


def require_cpython():
    if sys.version_info[:2] != (3, 11):
        pytest.skip("the answer is as expected, but only CPython 3.11 can confirm it")


def in_cpython(line):
    require_cpython()
    return Function(line.program, line.function)


def is_python_function(line):
    return line.program.suffix == ".py" and line.function not in (None, "<module>")


def as_arguments(literals):
    return tuple(f"--arg={name}={literal}" for name, literal in literals.items())


def settings(expected):
    return dict(word.split("=", 1) for word in expected.split() if "=" in word)


def check(cli, line):
    verdicts, *failure = line.expected.split()
    report, status = ask(cli, line)
    results = report["results"]
    [result] = [r for r in results if len(results) == 1 or r["function"] == "<module>"]
    assert result["verdict"] in verdicts.split("|"), result
    assert status == (result["verdict"] in FAILING_VERDICTS)
    if result["verdict"] == "bug":
        runs = [finding for finding in result["findings"] if finding["inputs"] is not None]
        assert runs
        assert set(failure) <= {finding["exception"] or finding["kind"] for finding in runs}
        for finding in runs:
            confirm_finding(cli, line, finding)
    elif result["verdict"] == "proved" and is_python_function(line):
        challenge_proof(line, result["assumptions"])


def confirm_finding(cli, line, finding):
    if not is_python_function(line):
        if finding["kind"] == "exception" and not finding["choices"]:
            expected = f"exception {finding['exception']}"
            flags = as_arguments(finding["inputs"])
            run(cli, replace(line, command="run", flags=flags, expected=expected))
        return
    function = in_cpython(line)
    if finding["kind"] == "exception":
        if exception_on(function, finding["inputs"]) != finding["exception"]:
            assert finding["exception"] in raised_by_script(finding["reproducer"], line), finding
        return
    seen = function.run(function.parse(finding["inputs"]))
    assert seen.outcome != "excluded", finding
    if finding["kind"] == "postcondition":
        assert seen.failure in ("postcondition", "contract"), finding
    if finding["kind"] == "termination":
        assert seen.outcome == "endless", finding
    # CPython does not see loop invariants, nor preconditions in the docstrings of callees.


def exception_on(function, literals):
    """None also where only a script can make the inputs: aliases, or what cannot be copied."""
    try:
        seen = function.run(function.parse(literals))
    except Exception:
        return None
    assert seen.outcome != "excluded", literals
    return seen.exception


def raised_by_script(script, line):
    """The names of the exceptions in the traceback with which the script ends."""
    done = subprocess.run(
        [sys.executable, "-B", "-c", script],
        cwd=import_root(line.program),
        capture_output=True,
        text=True,
        timeout=TIMEOUT_SECONDS,
        check=False,
    )
    return re.findall(r"^(?:\w+\.)*(\w+)(?::|$)", done.stderr, re.MULTILINE)


def challenge_proof(line, assumptions):
    """No random input may fail, unless the proof is about other inputs or rests on a summary."""
    if line.values_of("--input") or "assume" in line.values_of("--leading-asserts"):
        return
    if any(word in text for text in assumptions for word in ("summary", "trusted", "by a guess")):
        return
    function = in_cpython(line)
    with contextlib.suppress(NoSamples):
        for inputs in function.random_inputs(SAMPLES):
            seen = function.run(inputs)
            assert seen.failure is None, f"proved, but CPython fails on {inputs}"
            if seen.outcome == "endless":
                break


def explore(cli, line):
    tree, _ = ask(cli, line)
    leaves = tree["leaves"]
    outcomes = Counter(leaf["outcome"] for leaf in leaves)
    if counts := settings(line.expected):
        assert outcomes == {outcome: int(count) for outcome, count in counts.items()}
    assert tree["exhaustive"] == (outcomes["cut"] + outcomes["unsupported"] == 0)
    if "concolic" in line.values_of("--mode"):
        first_run = leaves[0]["witness"]
        assert {name: first_run[name] for name in line.arguments} == line.arguments
    if "cpython" in line.expected.split():
        assert "cut" in counts or "bounded" in line.expected.split() or not outcomes["cut"]
        confirm_leaves(in_cpython(line), leaves)


def confirm_leaves(function, leaves):
    """The leaves partition the inputs, and each describes the runs on its part."""

    def confirm(inputs):
        names = function.globals | inputs
        taken = [leaf for leaf in leaves if evaluate(leaf["condition"], names)]
        seen = function.run(inputs)
        assert len(taken) == (seen.outcome != "excluded"), (inputs, taken)
        for leaf in taken:
            if leaf["outcome"] != "cut":
                assert (leaf["outcome"], leaf["exception"]) == (seen.outcome, seen.exception), (
                    inputs
                )
            if leaf["outcome"] == "return":
                assert fingerprint(evaluate(leaf["value"], names)) == fingerprint(seen.value), (
                    inputs
                )
        return taken

    for leaf in leaves:
        assert confirm(function.parse(leaf["witness"])) == [leaf]
    for inputs in function.random_inputs(SAMPLES):
        confirm(inputs)


def run(cli, line):
    outcome, _, detail = line.expected.partition(" ")
    report, status = ask(cli, line)
    assert report["outcome"] == outcome, report
    assert status == {"exception": 1, "cut": 3, "unsupported": 3}.get(outcome, 0)
    if outcome == "return":
        assert report["value"] == detail
    elif outcome == "exception":
        assert report["exception"] == detail
    else:
        assert settings(detail).items() <= report["store"].items()
    if status != 3 and line.program.suffix == ".py":
        confirm_run(line, report)


def confirm_run(line, report):
    require_cpython()
    if is_python_function(line):
        function = in_cpython(line)
        seen = function.run(function.parse(line.arguments))
        assert (seen.outcome, seen.exception) == (report["outcome"], report["exception"])
        if seen.outcome == "return" and report["value"] != repr(seen.value):
            value = evaluate(report["value"], function.globals)
            assert fingerprint(value) == fingerprint(seen.value)
        return
    done = python("-P", line.program)
    assert done.stdout == report["stdout"]
    assert done.returncode == (report["outcome"] == "exception"), done.stderr
    assert (report["exception"] or "") in done.stderr


def python(*words, **options):
    command = [sys.executable, "-B", *words]
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


def tests(cli, line):
    require_cpython()
    old, new = map(str.strip, line.expected.split("~>"))
    text = line.program.read_text(encoding="utf-8")
    source = "".join(row for row in text.splitlines(keepends=True) if not row.startswith("#:"))
    assert old in source
    copy = replace(line, program=cli.write(line.program.name, source))
    written = cli.run("tests", copy.target, *timed_flags(line), "-o", "test_paths.py")
    assert written.returncode == 0, written.stderr

    original = python("-m", "pytest", "test_paths.py", cwd=cli.folder)
    assert original.returncode == pytest.ExitCode.OK, original.stdout
    cli.write(line.program.name, source.replace(old, new))
    mutant = python("-m", "pytest", "test_paths.py", cwd=cli.folder)
    assert mutant.returncode == pytest.ExitCode.TESTS_FAILED, mutant.stdout


def definition_of(name, program):
    """The lines of a top-level function in printed minipy, less comments."""
    rows = [row.partition("#")[0] for row in program.splitlines()]
    start = next(at for at, row in enumerate(rows) if row.startswith(f"def {name}("))
    ends = (at for at in range(start + 1, len(rows)) if rows[at][:1].isidentifier())
    return "\n".join(rows[start : next(ends, len(rows))])


def transform(cli, line):
    statement, verdict = line.expected.split(maxsplit=1)
    done = cli.run("transform", str(line.program), *line.flags)
    assert done.returncode == 0, done.stderr
    assert statement in definition_of(line.function, done.stdout)
    printed = replace(line, program=cli.write("printed.minipy", done.stdout), flags=())
    if verdict != "cpython":
        check(cli, replace(printed, command="check", expected=verdict))
        return
    function = in_cpython(line)
    for inputs in function.random_inputs(SAMPLES // 8):
        seen = function.run(inputs)
        if seen.outcome not in ("excluded", "endless"):
            flags = as_arguments({name: repr(value) for name, value in inputs.items()})
            expected = f"{seen.outcome} {seen.exception or repr(seen.value)}"
            run(cli, replace(printed, command="run", flags=flags, expected=expected))


def selfcheck(cli, line):
    report, _ = ask(cli, line)
    expected = settings(line.expected)
    assert {name: "yes" if report[name]["holds"] else "no" for name in expected} == expected


def diff(cli, line):
    other = replace(line, function=line.flags[0])
    report, status = ask(cli, replace(line, flags=line.flags[1:]), other.target)
    assert report["verdict"] in line.expected.split("|"), report
    assert status == (report["verdict"] == "different")
    if not is_python_function(line):
        return
    first, second = in_cpython(line), in_cpython(other)
    if report["verdict"] == "different":
        inputs = first.parse(report["inputs"])
        assert first.run(inputs).behaviour != second.run(inputs).behaviour
    elif report["verdict"] == "equivalent":
        for inputs in first.random_inputs(SAMPLES):
            runs = first.run(inputs), second.run(inputs)
            if {"excluded", "endless"}.isdisjoint(seen.outcome for seen in runs):
                assert runs[0].behaviour == runs[1].behaviour, inputs


def refuse(cli, line):
    done = cli.run("check", line.target, *line.flags)
    assert done.returncode == 2
    assert f"{line.program.name}:{line.expected}:" in done.stderr


def bugs(cli, line):
    results = cli.json("check", line.target, *line.flags)["results"]
    found = {result["function"] for result in results if result["verdict"] == "bug"}
    assert found == set(line.expected.split()) - {"none"}


JUDGES = {
    judge.__name__: judge
    for judge in (bugs, check, diff, explore, refuse, run, selfcheck, tests, transform)
}
