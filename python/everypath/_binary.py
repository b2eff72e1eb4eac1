"""Finds the `everypath` command, and runs it."""

import json
import os
import subprocess
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_STATUSES_WITH_OUTPUT = (0, 1, 2, 3, 70)
_INTERRUPTED = 130


class Error(Exception):
    """There is no result: the usage is wrong, or the target cannot be read."""


class Output(NamedTuple):
    text: str
    status: int

    def fields(self) -> dict[str, Any]:
        return {**json.loads(self.text), "exit_status": self.status}


def find_binary() -> str:
    """$EVERYPATH, or else the command that was installed with this package, or else the path's."""
    if chosen := os.environ.get("EVERYPATH"):
        return os.path.abspath(chosen)
    packages = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    # Where `pip install --target` puts commands, and where every other scheme does.
    for prefix in (packages, os.path.join(packages, "..", "..", "..")):
        binary = os.path.normpath(os.path.join(prefix, "bin", "everypath"))
        if os.path.isfile(binary):
            return binary

    import shutil

    if found := shutil.which("everypath"):
        return os.path.abspath(found)
    raise Error("the everypath command was not found; put it on the path, or set $EVERYPATH")


def execute(words: Sequence[str], renamed: Mapping[str, str], cwd: str | None = None) -> Output:
    """Runs the command. `renamed` maps temporary paths to what the caller knows them as."""
    binary = find_binary()
    try:
        done = subprocess.run(
            [binary, *words], cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
    except OSError as error:
        raise Error(f"cannot run {binary}: {error.strerror}") from error
    if done.returncode == _INTERRUPTED:
        raise KeyboardInterrupt
    text, complaint = done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")
    for path in sorted(renamed, key=len, reverse=True):
        text = text.replace(_in_json(path), _in_json(renamed[path]))
        complaint = complaint.replace(path, renamed[path])
    if not text or done.returncode not in _STATUSES_WITH_OUTPUT:
        raise Error(complaint.strip() or f"everypath ended with status {done.returncode}")
    return Output(text, done.returncode)


def _in_json(text: str) -> str:
    return json.dumps(text)[1:-1]
