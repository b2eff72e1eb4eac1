"""What an import costs, beside CPython's, and how that grows with the size of a package."""

import json
import sys
from pathlib import Path

from .measure import measure_in_turns
from .scaling import many_paths, prove_in_turns, written
from .session import Session, Table, accepted, mebibytes, seconds, times

# Each use shows that the import has left nothing unknown that the module needs.
USES = {
    "packaging.version": "assert packaging.version.Version('1.0a1').is_prerelease",
    "dateutil.parser": "assert dateutil.parser.parserinfo().month('Feb') == 2",
    "click": "assert click.unstyle(click.style('a', fg='red')) == 'a'",
}


def real_packages(session: Session) -> None:
    headings = ("everypath", "Memory", "CPython", "Memory", "Time", "Memory")
    table = Table("imports", "Module", *headings)
    for module, use in USES.items():
        if not session.wants(module):
            continue
        path = written(session, "imports.py", f"import {module}\n{use}\n")
        flags = ("--format=json", f"--python={sys.executable}")
        ours, theirs = measure_in_turns(
            [session.command("run", f"{path}::<module>", *flags), [sys.executable, path]]
        )
        session.expect(module, [json.loads(accepted(ours).stdout)["outcome"]], ["normal"])
        table.row(
            module,
            *(seconds(ours.cpu), mebibytes(ours.memory)),
            *(seconds(theirs.cpu), mebibytes(theirs.memory)),
            *(times(ours.cpu / theirs.cpu), times(ours.memory / theirs.memory)),
        )


def package_of(session: Session, modules: int) -> Path:
    """Its `__init__.py` imports all its modules."""
    name = f"package_{modules}"
    for n in range(modules):
        source = f"TABLE = {{k: k * {n} for k in range(20)}}\n\n"
        source += "def look_up(key: int) -> int:\n    return TABLE.get(key, 0)\n"
        written(session, f"{name}/part_{n}.py", source)
    imports = "".join(f"from . import part_{n}\n" for n in range(modules))
    return written(session, f"{name}/__init__.py", imports).parent


def forks_among(session: Session, globals_: int, decades: int) -> Path:
    lists = "".join(f"ROW_{n} = [{n}]\n" for n in range(globals_))
    return written(session, f"forks_{globals_}_{decades}.py", lists + many_paths(decades))


def growth(session: Session) -> None:
    table = Table("the size of an import", "Cost of", "Small", "Large", "Growth")
    if session.wants("package"):
        commands = [session.check_command(package_of(session, size)) for size in (30, 300)]
        small, large = (cost.cpu for cost in prove_in_turns(session, "package", commands))
        table.row("30 and 300 modules", seconds(small), seconds(large), times(large / small))
    if session.wants("forks"):
        # The run with ten paths tells what the import itself takes.
        files = [
            forks_among(session, size, decades) for size in (10, 100_000) for decades in (1, 5)
        ]
        commands = [session.check_command(file, "--no-merge") for file in files]
        costs = [cost.cpu for cost in prove_in_turns(session, "forks", commands)]
        small, large = costs[1] - costs[0], costs[3] - costs[2]
        table.row(
            "forks, 10 and 100,000 globals", seconds(small), seconds(large), times(large / small)
        )


def imports(session: Session) -> None:
    """Imports against CPython, which has its `.pyc` files. Above 1, everypath needs more."""
    real_packages(session)
    growth(session)
