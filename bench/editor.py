"""How soon the language server answers an edit, and what many edits do to its memory."""

import importlib.util
import json
import re
import shutil
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from .measure import measure
from .session import Session, Table, mebibytes, seconds, times

FUNCTION = "canonicalize_name"
TIMED_EDITS = 9
EDITS = 500


class Editor:
    """A client with one open file."""

    def __init__(self, session: Session, file: Path) -> None:
        command = session.command("lsp", "--jobs=1")
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document: dict[str, Any] = {"uri": file.as_uri(), "version": 0}
        self.send("initialize", {"capabilities": {}}, id=1)
        opened = {**self.document, "text": file.read_text()}
        self.send("textDocument/didOpen", {"textDocument": opened})

    def send(self, method: str, parameters: object, **more: object) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters, **more})
        self.server.stdin.write(f"Content-Length: {len(body)}\r\n\r\n{body}".encode())
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        length = int(self.server.stdout.readline().partition(b":")[2])
        self.server.stdout.readline()
        return json.loads(self.server.stdout.read(length))

    def edit(self, text: str, awaited: str) -> float:
        """Gives the seconds until the diagnostics of the new text mention `awaited`."""
        self.document["version"] += 1
        start = time.perf_counter()
        change = {"textDocument": self.document, "contentChanges": [{"text": text}]}
        self.send("textDocument/didChange", change)
        while True:
            notice = self.receive().get("params", {})
            if notice.get("version") == self.document["version"] and awaited in str(notice):
                return time.perf_counter() - start

    def memory(self) -> float:
        """The resident set, in MiB."""
        command = ["ps", "-o", "rss=", "-p", str(self.server.pid)]
        return int(subprocess.check_output(command)) / 2**10

    def close(self) -> None:
        self.server.communicate()


def with_a_bug(source: str, number: int) -> str:
    body = rf'(?s)def {FUNCTION}\(.*?""".*?"""\n'
    return re.sub(body, rf'\g<0>    assert len(name) != 1, "edit {number}."\n', source, count=1)


def editor(session: Session) -> None:
    """Edits put a bug into one function of `packaging`. Times are elapsed ones."""
    spec = importlib.util.find_spec("packaging")
    assert spec and spec.origin
    file = shutil.copytree(Path(spec.origin).parent, session.scratch / "packaging") / "utils.py"
    source = file.read_text()
    file.write_text(with_a_bug(source, 0))
    alone = measure(session.command("check", f"{file}::{FUNCTION}", "--jobs=1", "--no-cache"))
    session.expect("the edit", [str(alone.status)], ["1"])
    file.write_text(source)
    if session.faults:
        return

    table = Table("editor", "Measure", "Figure", "Beside", "Ratio")
    client = Editor(session, file)
    waits = [client.edit(with_a_bug(source, n), f"edit {n}.") for n in range(TIMED_EDITS)]
    wait = statistics.median(waits)
    table.row(
        "first diagnostic; `check`", seconds(wait), seconds(alone.wall), times(wait / alone.wall)
    )
    sizes = []
    for number in range(EDITS):
        # Most edits come before the one before has its answer, as in typing.
        is_a_pause = number % 25 == 24
        client.edit(with_a_bug(source, number), f"edit {number}." if is_a_pause else "")
        if is_a_pause:
            sizes.append(client.memory())
    client.close()
    first, last = sizes[0], sizes[-1]
    table.row(
        f"memory at edit {EDITS}; at 25", mebibytes(last), mebibytes(first), times(last / first)
    )
