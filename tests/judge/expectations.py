"""Reads the `#: COMMAND NAME FLAG... => EXPECTED` lines of a program."""

import re
import shlex
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

LINE = re.compile(r"#: (?P<request>.+?) => (?P<expected>.+)")


@dataclass(frozen=True)
class Expectation:
    program: Path
    command: str
    function: str | None  # None stands for the whole file
    flags: tuple[str, ...]
    expected: str

    @property
    def target(self):
        return f"{self.program}::{self.function}" if self.function else str(self.program)

    def values_of(self, flag):
        """Every value that the line gives to a flag, in either spelling."""
        spaced = [value for name, value in pairwise(self.flags) if name == flag]
        joined = [word.split("=", 1)[1] for word in self.flags if word.startswith(f"{flag}=")]
        return spaced + joined

    @property
    def arguments(self):
        return dict(value.split("=", 1) for value in self.values_of("--arg"))

    def __str__(self):
        place = f"{self.program.parent.name}/{self.program.name}"
        return " ".join([place, self.command, self.function or "-", *self.flags])


def programs_under(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in {".py", ".minipy", ".simpl"})


def expectations_in(program):
    # Some programs are about encodings, but the lines that matter here are always UTF-8.
    for line in program.read_text(encoding="utf-8-sig", errors="replace").splitlines():
        if not line.startswith("#: "):
            continue
        parts = LINE.fullmatch(line.strip())
        if parts is None:
            raise ValueError(f"{program}: expected `#: COMMAND NAME => EXPECTED`, not {line!r}")
        command, name, *flags = shlex.split(parts["request"])
        function = None if name == "-" else name
        yield Expectation(program, command, function, tuple(flags), parts["expected"])
