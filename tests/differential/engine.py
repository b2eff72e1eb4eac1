"""Asks the binary, and keeps the count of its answers and of its faults."""

import collections
import json
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

from conftest import BINARY

# These keep concrete probes and unrolling from finding a bug before a proof can overlook it. They
# also turn merging off.
PROOFS_FIRST = ("--unroll=1", "--max-forks=10")
# A process that outlasts the timeouts of its functions by so much hangs.
SPARE_SECONDS = 20
MEGABYTES = 128


@dataclass(frozen=True)
class Fault:
    name: str  # of the module
    kind: str
    detail: str

    def __str__(self):
        return f"{self.name}.py: {self.kind}: {self.detail}"


@dataclass
class Tally:
    counts: collections.Counter = field(default_factory=collections.Counter)
    faults: list[Fault] = field(default_factory=list)

    def include(self, other):
        self.counts.update(other.counts)
        self.faults += other.faults


class Breakdown(Exception):
    """The process gave no report. The arguments are a kind of fault and its detail."""


class Engine:
    def __init__(self, folder, seconds, may_refuse=False):
        self.statuses = (0, 1, 2) if may_refuse else (0, 1)
        self.folder = folder
        self.seconds = seconds
        self.tally = Tally()

    def write(self, name, source):
        (self.folder / f"{name}.py").write_text(source, encoding="utf-8")

    def count(self, topic, what, number=1):
        self.tally.counts[topic, what] += number

    def blame(self, name, kind, detail):
        self.tally.faults.append(Fault(name, kind, detail))

    def ask(self, command, targets, flags):
        words = [command, *targets, "--jobs=1", "--no-cache", *flags, f"--timeout={self.seconds}"]
        try:
            done = subprocess.run(
                [BINARY.resolve(), *words, f"--memory={MEGABYTES}", "--no-config", "--format=json"],
                cwd=self.folder,
                capture_output=True,
                text=True,
                timeout=len(targets) * self.seconds + SPARE_SECONDS,
                check=False,
            )
        except subprocess.TimeoutExpired:
            raise Breakdown("hang", " ".join(words)) from None
        if done.returncode not in self.statuses or "internal error" in done.stderr:
            raise Breakdown(f"status {done.returncode}", f"{' '.join(words)}: {done.stderr[:300]}")
        return json.loads(done.stdout)

    def check(self, names, function, flags):
        """The result for one function in each of the named modules, from a single process."""
        if not names:
            return {}
        try:
            report = self.ask("check", [f"{name}.py::{function}" for name in names], flags)
        except Breakdown as breakdown:
            return self.check_apart(names, function, flags, breakdown)
        return {Path(result["file"]).stem: result for result in report["results"]}

    def check_apart(self, names, function, flags, breakdown):
        """Finds the module that broke a process down. If none does alone, the first is blamed."""
        known, results = len(self.tally.faults), {}
        for name in names if len(names) > 1 else ():
            results |= self.check([name], function, flags)
        if len(self.tally.faults) == known:
            self.blame(names[0], *breakdown.args)
        return results

    def explore(self, name, function, flags):
        try:
            return self.ask("explore", [f"{name}.py::{function}"], flags)
        except Breakdown as breakdown:
            self.blame(name, *breakdown.args)
            return None

    def was_cut(self, result):
        """Whether a limit may have had a say in the result."""
        is_late = result["stats"]["seconds"] >= 0.95 * self.seconds
        return is_late or not {"timeout", "memory"}.isdisjoint(result["reasons"])
