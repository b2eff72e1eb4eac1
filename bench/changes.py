"""What the cache and `--changed` save on a real package."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

from .measure import measure_in_turns, run_once
from .session import Session, Table, accepted, seconds, times

# No other function calls the first two. The third has callers, which `--changed` takes too.
FUNCTIONS = (
    "dependency_groups.py::resolve_dependency_groups",
    "pylock.py::is_valid_pylock_path",
    "utils.py::parse_sdist_filename",
)


def edited(text: str, name: str) -> str:
    """With a `pass` before the last statement of that function."""
    [last] = [
        node.body[-1]
        for node in ast.parse(text).body
        if isinstance(node, ast.FunctionDef) and node.name == name
    ]
    lines = text.split("\n")
    lines.insert(last.lineno - 1, " " * last.col_offset + "pass")
    return "\n".join(lines)


def checkout_of_packaging(session: Session) -> Path:
    spec = importlib.util.find_spec("packaging")
    if spec is None or spec.origin is None:
        sys.exit("this suite needs the package `packaging`")
    root = session.scratch / "checkout"
    shutil.copytree(Path(spec.origin).parent, root / "packaging")
    identity = ("-c", "user.name=bench", "-c", "user.email=bench@example.org")
    for words in (("init", "-q"), ("add", "."), (*identity, "commit", "-qm", "Import")):
        subprocess.run(["git", *words], cwd=root, check=True)
    return root


def second_run(session: Session, root: Path) -> None:
    table = Table("the cache, in elapsed time", "Target", "First run", "Second run", "Share")
    for target in ("packaging/utils.py", "packaging"):
        if not session.wants(target):
            continue
        command = session.command("check", target, "--format=json", f"--python={sys.executable}")
        shutil.rmtree(root / ".everypath_cache", ignore_errors=True)
        with mock.patch.dict(os.environ, EVERYPATH_NO_CACHE=""):
            first, second = (accepted(run_once(command, root)) for _ in range(2))
        if json.loads(first.stdout) != json.loads(second.stdout):
            session.faults.append(f"{target}: the second run has other results")
        share = f"{second.wall / first.wall:.2%}"
        table.row(target, seconds(first.wall), seconds(second.wall), share)


def one_edit(session: Session, root: Path) -> None:
    headings = ("Alone", "--changed", "Functions", "Ratio")
    table = Table("--changed after one edit, in elapsed time", "Function", *headings)
    for name in FUNCTIONS:
        if not session.wants(name):
            continue
        path, _, function = name.partition("::")
        file = root / "packaging" / path
        text = file.read_text(encoding="utf-8")
        file.write_text(edited(text, function), encoding="utf-8")
        flags = ("--format=json", f"--python={sys.executable}")
        alone, changed = measure_in_turns(
            [
                session.command("check", f"packaging/{name}", *flags),
                session.command("check", "packaging", "--changed", *flags),
            ],
            root,
        )
        file.write_text(text, encoding="utf-8")
        count = len(json.loads(accepted(changed).stdout)["results"])
        ratio = times(changed.wall / accepted(alone).wall)
        table.row(function, seconds(alone.wall), seconds(changed.wall), str(count), ratio)


def changes(session: Session) -> None:
    """A second run of `packaging` from the cache, and `--changed` without it, on all cores."""
    root = checkout_of_packaging(session)
    second_run(session, root)
    one_edit(session, root)
