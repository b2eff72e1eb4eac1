"""Runs CPython's tests under everypath, and prints the counts and the commonest obstacles."""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cpython_suite.modules import AREAS
from cpython_suite.runner import Runner

OUTCOMES = ("passed", "unsupported", "cut", "wrong", "left out")
BINARY = os.environ.get("EVERYPATH") or Path(__file__).parents[2] / "build" / "everypath"


def parse_arguments():
    parser = argparse.ArgumentParser(prog="python -m cpython_suite", description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        default=list(AREAS),
        metavar="NAME",
        help=f"an area ({', '.join(AREAS)}), or MODULE[.CLASS[.METHOD]] such as "
        "int.IntTestCases.test_basic; the class and the method may hold wildcards",
    )
    parser.add_argument("--python", type=Path, default=Path("/usr/bin/python3.11"))
    parser.add_argument("--timeout", type=float, default=30, help="seconds for each test")
    parser.add_argument("--jobs", type=int, default=1, help="modules that run at once")
    parser.add_argument("--obstacles", type=int, default=15, help="how many to list")
    parser.add_argument("-v", "--verbose", action="store_true", help="list all that did not pass")
    return parser.parse_args()


def selections(runner, names):
    for name in names:
        for each in AREAS.get(name, [name]):
            stem, _, pattern = each.removeprefix("test_").partition(".")
            modules = runner.modules_named(stem)
            if not modules and name not in AREAS:
                sys.exit(f"{runner.python} has no test module {stem}")
            inner, _, rest = pattern.partition(".")
            named = [module for module in modules if module.endswith(f"{stem}.{inner}")]
            yield from [(module, rest if named else pattern) for module in named or modules]


def table_row(label, cells):
    return f"{label:36}" + "".join(f"{cell:>13}" for cell in cells)


def counts_row(label, results):
    counts = Counter(result.outcome for result in results)
    return table_row(label, [counts[outcome] for outcome in OUTCOMES])


def report(results, options):
    listed = ("wrong", "cut", "unsupported") if options.verbose else ("wrong", "cut")
    for outcome in listed:
        for result in results:
            if result.outcome == outcome:
                print(f"{outcome}: {result.test}: {result.why}")
    obstacles = Counter(
        result.why.partition(", via ")[0] for result in results if result.outcome == "unsupported"
    )
    for why, count in obstacles.most_common(options.obstacles):
        print(f"{count:6}  {why}")
    judged = [result for result in results if result.outcome != "left out"]
    passed = sum(result.outcome == "passed" for result in judged)
    print(f"{passed} of {len(judged)} passed ({passed / max(len(judged), 1):.1%})")


def main():
    options = parse_arguments()
    runner = Runner(Path(BINARY).resolve(), options.python, options.timeout)
    if runner.test_package() is None:
        sys.exit(f"{options.python} has no test package; on Debian, install its -testsuite")
    chosen = list(selections(runner, options.names))
    results = []
    print(table_row("", OUTCOMES))
    with ThreadPoolExecutor(options.jobs) as pool:
        for (module, _), found in zip(
            chosen, pool.map(lambda it: runner.run(*it), chosen), strict=True
        ):
            print(counts_row(module.removeprefix("test."), found), flush=True)
            results += found
    print(counts_row("all", results))
    report(results, options)
    return any(result.outcome == "wrong" for result in results)


if __name__ == "__main__":
    sys.exit(main())
