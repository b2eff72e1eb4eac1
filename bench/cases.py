"""The functions to measure, taken from the `#: check NAME FLAG... => VERDICT` lines of programs."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORKLOADS = ROOT / "bench" / "workloads"
CHECK_LINE = re.compile(r"^#: check (\S+)(.*?) => (\S+)", re.MULTILINE)


@dataclass(frozen=True)
class Case:
    name: str
    path: Path
    function: str  # `-` stands for the whole file
    flags: Sequence[str]
    verdicts: Sequence[str]  # any of these is right

    @property
    def target(self) -> str:
        return str(self.path) if self.function == "-" else f"{self.path}::{self.function}"

    @property
    def crosshair_target(self) -> str:
        """The function's dotted name, for a process that runs in the file's folder."""
        return f"{self.path.stem}.{self.function}"


def cases_in(folder: Path) -> Iterator[Case]:
    for path in sorted([*folder.glob("*.py"), *folder.glob("*.minipy")]):
        lines = CHECK_LINE.findall(path.read_text(encoding="utf-8"))
        for function, flags, verdicts in lines:
            name = path.stem if len(lines) == 1 else f"{path.stem}::{function}"
            yield Case(name, path, function, shlex.split(flags), verdicts.split("|"))
