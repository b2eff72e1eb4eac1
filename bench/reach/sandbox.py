"""Runs a package's code in a child that has no network, no children and one folder to write in.

This guards against accidents on generated inputs. It does not hold code that means harm.
"""

import json
import os
import resource
import signal
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

MEMORY_BYTES = 4 << 30
FILE_BYTES = 64 << 20
PATIENCE_SECONDS = 60  # for a child that sleeps or waits

REFUSED_EVENTS = (
    *("socket.bind", "socket.connect", "socket.get", "socket.send", "socket.set"),
    *("os.exec", "os.fork", "os.kill", "os.posix_spawn", "os.spawn", "os.system"),
    *("pty.", "subprocess.", "syslog.", "webbrowser."),
)
HARMLESS_EVENTS = ("socket.gethostname",)
# Each with the number of its leading arguments that are paths.
WRITING_EVENTS = {
    **dict.fromkeys(("os.chmod", "os.chown", "os.mkdir", "os.remove", "os.rmdir"), 1),
    **dict.fromkeys(("os.truncate", "os.utime", "shutil.rmtree", "sqlite3.connect"), 1),
    **dict.fromkeys(("os.link", "os.rename", "os.symlink"), 2),
}


# In a child, what its code has tried.
refusals: list[str] = []


def confine(folder: Path, cpu_seconds: int) -> None:
    """The folder above it may be written too, since Hypothesis keeps its tables there."""

    def is_inside(path: Any) -> bool:
        if isinstance(path, int):
            return True
        real = os.path.realpath(os.fsdecode(path))
        return real == os.devnull or Path(real).is_relative_to(folder.parent)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        opens_to_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_CREAT)
        written = arguments[: 1 if opens_to_write else WRITING_EVENTS.get(event, 0)]
        is_refused = event.startswith(REFUSED_EVENTS) and event not in HARMLESS_EVENTS
        if is_refused or not all(map(is_inside, written)):
            refusals.append(event)
            raise PermissionError(event)

    os.chdir(folder)
    os.environ["HOME"] = os.environ["TMPDIR"] = tempfile.tempdir = str(folder)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    resource.setrlimit(resource.RLIMIT_FSIZE, (FILE_BYTES, FILE_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
    signal.alarm(PATIENCE_SECONDS)
    sys.addaudithook(audit)


def run_confined(job: Callable[[], Any], cpu_seconds: int) -> Any:
    """The job's result, which must be JSON. It is None if the job does not end in time."""
    sys.stdout.flush()
    with (
        tempfile.TemporaryDirectory(dir=Path.cwd()) as folder,
        tempfile.TemporaryFile("w+") as answer,
    ):
        if (child := os.fork()) == 0:
            try:
                confine(Path(folder).resolve(), cpu_seconds)
                json.dump(job(), answer)
                answer.flush()
            finally:
                os._exit(0)
        os.waitpid(child, 0)
        answer.seek(0)
        return json.loads(answer.read() or "null")
