"""CPython's opinion of the results of `check`. It runs in the environment that has the packages.

It reads the results as JSON, and writes a line of JSON for each finding and each proof.
"""

import json
import sys
import traceback
import warnings
from functools import partial
from pathlib import Path
from typing import Any

from .sandbox import refusals, run_confined

Result = dict[str, Any]

CPU_SECONDS = 5
# `check` warns of a package that is not installed, and goes on as if it were.
LACKS_A_PACKAGE = "lacks a package"
ONLY_FOR_CALLERS = "it gets only what its callers in the package pass"


def ending_of(script: str) -> tuple[str, list[str]]:
    """The class of the exception that ends the script, and the files that it passes through."""
    try:
        exec(script, {"__name__": "__main__"})
    except BaseException as error:
        stack = traceback.extract_tb(error.__traceback__)
        is_at_import = (stack[-1].line or "").startswith(("import ", "from "))
        if isinstance(error, ModuleNotFoundError) and is_at_import:
            return LACKS_A_PACKAGE, []
        if refusals and isinstance(error.__context__, PermissionError):
            return PermissionError.__name__, []  # the program has put its own error in its place
        return type(error).__name__, [Path(entry.filename).name for entry in stack]
    return "no exception", []


def replay(finding: Result) -> tuple[str, str]:
    if not finding["reproducer"]:
        return "findings without a reproducer", ""
    answer = run_confined(lambda: (*ending_of(finding["reproducer"]), refusals), CPU_SECONDS)
    ending, files, refused = answer or ("no end", [], [])
    if ending == LACKS_A_PACKAGE:
        return "reproducers that need a missing package", ""
    if finding["kind"] == "termination":
        agrees = answer is None
    elif finding["kind"] == "exception":
        agrees = ending == finding["exception"] and Path(finding["file"]).name in files
    else:
        agrees = ending == "AssertionError"
    if refused and not agrees and ending in ("ImportError", "PermissionError"):
        return "reproducers stopped by the sandbox", ""
    claim = f"{finding['exception'] or finding['kind']} at {finding['file']}:{finding['line']}"
    return "reproducers run", "" if agrees else f"{claim}, but CPython gives {ending}"


def challenge(result: Result) -> tuple[str, str]:
    from .attack import attack

    if ONLY_FOR_CALLERS in result["assumptions"]:
        return "proofs for callers only", ""
    failure = run_confined(partial(attack, result), CPU_SECONDS)
    if failure is None:
        return "proofs whose inputs cannot be drawn", ""
    return "proofs attacked", failure and f"proved, but {failure}"


def report(result: Result, outcome: str, objection: str) -> None:
    place = f"{result['file']}::{result['function']}"
    print(json.dumps({"outcome": outcome, "objection": objection and f"{place}: {objection}"}))


def main() -> None:
    warnings.simplefilter("ignore")
    results = json.load(sys.stdin)
    # These go first, since a reproducer may have to import a module that Hypothesis imports.
    for result in results:
        for finding in result["findings"] if result["verdict"] == "bug" else ():
            report(result, *replay(finding))
    for result in results:
        if result["verdict"] == "proved":
            report(result, *challenge(result))


if __name__ == "__main__":
    main()
