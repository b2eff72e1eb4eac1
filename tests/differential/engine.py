"""Asks the binary many questions, and keeps the count of its answers and of its faults."""

import collections
import json
import subprocess
from pathlib import Path

from conftest import BINARY

# These keep concrete probes and unrolling from finding a bug before a proof can overlook it.
PROOFS_FIRST = ["--unroll", "1", "--max-forks", "10"]


class Engine:
    def __init__(self, folder, seconds):
        self.folder = folder
        self.seconds = seconds
        self.counts = collections.Counter()
        self.faults = []

    def write(self, name, source):
        path = self.folder / f"{name}.py"
        path.write_text(source, encoding="utf-8")
        return path

    def ask(self, *words):
        command = [BINARY.resolve(), *words, f"--timeout={self.seconds}", "--format=json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1) or "internal error" in done.stderr:
            self.faults.append(f"{' '.join(words)}: status {done.returncode}: {done.stderr}")
        return json.loads(done.stdout or "{}")

    def check(self, names, function, flags):
        """The result for one function in each of the named modules, from a single process."""
        targets = [f"{name}.py::{function}" for name in names]
        results = self.ask("check", *targets, "--jobs=1", *flags).get("results", [])
        return {Path(result["file"]).stem: result for result in results}

    def report(self, steps):
        """Prints the faults and counts after each step, and gives an exit status."""
        print(f"The programs are in {self.folder}")
        known = 0
        for _ in steps:
            print(*self.faults[known:], dict(sorted(self.counts.items())), sep="\n", flush=True)
            known = len(self.faults)
        return 1 if self.faults else 0
