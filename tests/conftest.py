"""Fixtures for the tests that run the binary: $EVERYPATH, or else build/everypath."""

import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

BINARY = Path(os.environ.get("EVERYPATH") or Path(__file__).parents[1] / "build" / "everypath")

# The tests neither litter the tree nor depend on earlier runs. Those of the cache turn it on.
os.environ["EVERYPATH_NO_CACHE"] = "1"


class CommandLine:
    """Runs everypath in a folder of its own."""

    def __init__(self, folder):
        self.binary = str(BINARY.resolve())
        self.folder = folder

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        return path

    def run(self, *words, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        command = [self.binary, *words]
        return subprocess.run(
            command, cwd=self.folder, encoding="utf-8", timeout=120, check=False, **options
        )

    def json(self, *words):
        done = self.run(*words, "--format", "json")
        assert done.stdout, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def cli(tmp_path):
    return CommandLine(tmp_path)


@pytest.fixture(autouse=True)
def _recursion_limit():
    """CPython judges programs in this process, and one of them raises the limit."""
    limit = sys.getrecursionlimit()
    yield
    sys.setrecursionlimit(limit)
