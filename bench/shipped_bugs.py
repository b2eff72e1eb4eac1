"""Crashes that releases on PyPI had, sought by everypath and by three peers."""

import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from .measure import Cost, run_once
from .session import Session, Table, accepted, mebibytes, seconds

SECONDS = 10


@dataclass(frozen=True)
class Bug:
    """A failure of a function that takes one text. A later release has mended each."""

    release: str
    module: str
    function: str
    exception: str
    place: str  # the innermost function of the package on the stack

    @property
    def name(self) -> str:
        return self.release.replace("==", "-")


BUGS = [
    Bug(
        "boltons==25.0.0",
        "boltons.tbutils",
        "ParsedException.from_string",
        "IndexError",
        "from_string",
    ),
    Bug(
        "humanfriendly==4.15.1",
        "humanfriendly.terminal",
        "html_to_ansi",
        "IndexError",
        "handle_endtag",
    ),
    Bug("idna==2.9", "idna.core", "decode", "IndexError", "ulabel"),
    Bug(
        "packaging==26.2",
        "packaging.licenses",
        "canonicalize_license_expression",
        "KeyError",
        "canonicalize_license_expression",
    ),
    Bug(
        "pathspec==0.8.1",
        "pathspec.patterns.gitwildmatch",
        "GitWildMatchPattern.pattern_to_regex",
        "IndexError",
        "pattern_to_regex",
    ),
    Bug("python-stdnum==1.3", "stdnum.ie.vat", "is_valid", "ValueError", "calc_check_digit"),
    Bug("python-stdnum==1.6", "stdnum.damm", "is_valid", "TypeError", "is_valid"),
    Bug("python-stdnum==1.9", "stdnum.mx.rfc", "is_valid", "ValueError", "_get_date"),
    Bug(
        "python-stdnum==1.13", "stdnum.se.personnummer", "is_valid", "ValueError", "get_birth_date"
    ),
    Bug("tomli==0.2.10", "tomli._parser", "loads", "KeyError", "get_or_create_nest"),
    Bug("tomli==1.0.2", "tomli._parser", "loads", "ValueError", "parse_datetime"),
]

# The peers need a harness, which lets every exception but the one that is sought pass.
ATTEMPT = """
import os, sys, time, traceback
sys.path.insert(0, {site!r})
{imports}

def attempt(text):
    try:
        {module}.{function}(text)
    except Exception as error:
        stack = traceback.extract_tb(error.__traceback__)
        frames = [each for each in stack if {site!r} in each.filename]
        if type(error).__name__ == {exception!r} and frames and frames[-1].name == {place!r}:
            os.write(1, b"FOUND")
            os._exit(0)
"""
ATHERIS = """
def test_one(data):
    attempt(atheris.FuzzedDataProvider(data).ConsumeUnicodeNoSurrogates(len(data)))

atheris.Setup([sys.argv[0], "-max_total_time={seconds}", "-seed=1"], test_one)
atheris.Fuzz()
"""
HYPOTHESIS = """
import hypothesis, hypothesis.strategies
end = time.monotonic() + {seconds}

@hypothesis.settings(max_examples=10**9, database=None, deadline=None, derandomize=True)
@hypothesis.given(hypothesis.strategies.text())
def test(text):
    attempt(text)
    if time.monotonic() > end:
        os._exit(0)

test()
"""
CROSSHAIR = '''
def harness(text: str) -> None:
    """post: True"""
    attempt(text)
'''


def install(bug: Bug, folder: Path) -> Path:
    site = folder / bug.name / "site-packages"
    if not site.exists():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--target", str(site)]
        subprocess.run([*pip, bug.release], check=True)
    return site


def run_peer(session: Session, peer: str, bug: Bug, site: Path) -> Cost:
    imports = f"import {bug.module}"
    if peer == "Atheris":
        imports = f"import atheris\nwith atheris.instrument_imports():\n    {imports}"
    driver = {"Atheris": ATHERIS, "Hypothesis": HYPOTHESIS, "CrossHair": CROSSHAIR}[peer]
    source = ATTEMPT.format(site=str(site), imports=imports, **vars(bug))
    path = session.scratch / "harness.py"
    path.write_text(source + driver.format(seconds=SECONDS))
    limits = [f"--per_condition_timeout={SECONDS}", "--max_uninteresting_iterations=100000000"]
    words = ["-m", "crosshair", "check", *limits, path] if peer == "CrossHair" else [path]
    return run_once(["timeout", str(3 * SECONDS), sys.executable, *words], session.scratch)


def run_ours(session: Session, bug: Bug, site: Path, timeout: float) -> tuple[Cost, bool]:
    stem = site / bug.module.replace(".", "/")
    file = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    flags = (f"--timeout={timeout}", f"--python={sys.executable}")
    cost = accepted(run_once(session.check_command(f"{file}::{bug.function}", *flags)))
    [result] = json.loads(cost.stdout)["results"]
    places = [
        [entry["function"] for entry in finding["trace"] if str(site) in entry["file"]][-1:]
        for finding in result["findings"]
        if finding["exception"] == bug.exception
    ]
    return cost, any(place and place[0].endswith(bug.place) for place in places)


def time_to_find(session: Session, bug: Bug, site: Path) -> float | None:
    """`check` goes on after a bug, so this is the least of some timeouts that is enough."""
    for timeout in (SECONDS / 100, SECONDS / 10, SECONDS):
        cost, is_found = run_ours(session, bug, site, timeout)
        if is_found:
            return cost.cpu
    return None


def runs_a_second(session: Session, folder: Path) -> None:
    """On a release without the bug, so that neither tool stops."""
    mended = Bug("tomli==2.0.1", "tomli._parser", "loads", "", "")
    site = install(mended, folder)
    ours, _ = run_ours(session, mended, site, SECONDS)
    our_runs = json.loads(ours.stdout)["results"][0]["stats"]["runs"]
    theirs = run_peer(session, "Atheris", mended, site)
    their_runs = int(re.findall(r"Done (\d+)", theirs.stderr)[0])
    table = Table("tomli.loads", "Tool", "Runs a second", "Memory")
    table.row("everypath", f"{our_runs / ours.cpu:,.0f}", mebibytes(ours.memory))
    table.row("Atheris", f"{their_runs / theirs.cpu:,.0f}", mebibytes(theirs.memory))


def bugs(session: Session, releases: Path) -> None:
    """The CPU time until each tool finds each bug. It runs the releases, so use a sandbox."""
    peers = ("Atheris", "Hypothesis", "CrossHair")
    table = Table("shipped bugs", "Release", "everypath", *peers)
    rows = []
    for bug in (each for each in BUGS if session.wants(each.name)):
        site = install(bug, releases)
        costs = [run_peer(session, peer, bug, site) for peer in peers]
        row = [time_to_find(session, bug, site)]
        row += [cost.cpu if "FOUND" in cost.stdout else None for cost in costs]
        table.row(bug.name, *("missed" if cpu is None else seconds(cpu) for cpu in row))
        rows.append(row)
    if rows:
        found = (sum(cpu is not None for cpu in column) for column in zip(*rows, strict=True))
        table.row(f"Found, of {len(rows)}", *map(str, found))
    if session.wants("rate"):
        runs_a_second(session, releases)
