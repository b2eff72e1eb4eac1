"""Each case of cases.txt ends under everypath as it does under that version of CPython."""

import ast
import json
import subprocess
import textwrap
from pathlib import Path

CASES = [
    case
    for case in (Path(__file__).parent / "cases.txt").read_text().strip().split("\n\n")
    if not case.startswith("#")
]
JUDGE = """
import importlib, json, sys
sys.path.insert(0, "")
print(json.dumps([importlib.import_module(name).outcome() for name in sys.argv[1:]]))
"""


def program(case):
    *statements, last = case.splitlines()
    body = textwrap.indent("\n".join([*statements, f"return repr(({last}))"]), " " * 8)
    handler = "    except Exception as error:\n        return type(error).__name__\n"
    return f"def outcome():\n    try:\n{body}\n{handler}"


def test_everypath_follows_the_version(cli, python):
    names = [f"case_{number}" for number in range(len(CASES))]
    for name, case in zip(names, CASES, strict=True):
        cli.write(f"{name}.py", program(case))
    command = [python, "-IB", "-W", "ignore", "-c", JUDGE, *names]
    expected = json.loads(subprocess.check_output(command, cwd=cli.folder))

    targets = [f"{name}.py::outcome" for name in names]
    report = cli.json("run", *targets, "--python", python, "--timeout=60")
    assert not report["errors"]
    actual = [
        ast.literal_eval(run["value"]) if run["outcome"] == "return" else run["message"]
        for run in report["results"]
    ]
    rows = zip(CASES, actual, expected, strict=True)
    assert [row for row in rows if row[1] != row[2]] == []
