"""What the suites share: the tools under measurement, and the tables that they print."""

import json
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from .cases import WORKLOADS, Case
from .measure import Command, Cost, measure

LIMIT_SECONDS = 60
CROSSHAIR_LIMITS = (
    f"--per_condition_timeout={LIMIT_SECONDS}",
    f"--per_path_timeout={LIMIT_SECONDS}",
    "--max_uninteresting_iterations=100000000",
)


def accepted(cost: Cost) -> Cost:
    if cost.status not in (0, 1, 3):
        sys.exit(f"everypath ended with status {cost.status}\n{cost.stderr}")
    return cost


def verdicts_of(check: Cost) -> list[str]:
    return [result["verdict"] for result in json.loads(accepted(check).stdout)["results"]]


@dataclass
class Session:
    binary: Path
    scratch: Path
    patterns: Sequence[str]
    faults: list[str] = field(default_factory=list)

    def wants(self, name: str) -> bool:
        return not self.patterns or any(fnmatch(name, pattern) for pattern in self.patterns)

    def command(self, *words: str | Path) -> Command:
        return [self.binary, *words, "--no-config"]

    def check_command(self, target: str | Path, *flags: str) -> Command:
        """With one worker, unless a flag says otherwise."""
        defaults = {"--jobs": 1, "--timeout": LIMIT_SECONDS}
        given = {flag.partition("=")[0] for flag in flags}
        rest = [f"{name}={value}" for name, value in defaults.items() if name not in given]
        return self.command("check", target, "--format=json", *flags, *rest)

    def everypath(self, *words: str | Path) -> Cost:
        return accepted(measure(self.command(*words)))

    def check(self, target: str | Path, *flags: str) -> tuple[Cost, list[str]]:
        cost = measure(self.check_command(target, *flags))
        return cost, verdicts_of(cost)

    def check_case(self, case: Case) -> tuple[Cost, str]:
        cost, verdicts = self.check(case.target, *case.flags)
        self.expect(case.name, verdicts, case.verdicts)
        return cost, verdicts[0]

    def expect(self, name: str, answers: Sequence[str], right: Sequence[str]) -> None:
        """A time counts only with the right answer, so a wrong one fails the whole run."""
        if not answers or set(answers) - set(right):
            self.faults.append(f"{name}: expected {' or '.join(right)}, got {sorted(set(answers))}")


def crosshair(*words: str, folder: Path = WORKLOADS) -> Cost:
    cost = measure([sys.executable, "-B", "-m", "crosshair", *words], folder)
    if cost.status != 0 and not cost.stdout:
        sys.exit(f"crosshair {' '.join(words)}: status {cost.status}\n{cost.stderr}")
    return cost


def crosshair_check(target: str, folder: Path = WORKLOADS) -> tuple[Cost, str]:
    cost = crosshair("check", "--report_all", *CROSSHAIR_LIMITS, target, folder=folder)
    if ": error: " in cost.stdout:
        return cost, "bug"
    reports = cost.stdout.splitlines()
    confirmed = reports and all("Confirmed over all paths" in report for report in reports)
    return cost, "proved" if confirmed else "unknown"


class Table:
    """Prints Markdown a row at a time, since a row can take a minute."""

    def __init__(self, title: str, *headings: str) -> None:
        self.widths = [28, *(max(len(heading), 9) for heading in headings[1:])]
        print(f"\n## {title}\n")
        self.row(*headings)
        self.row("-" * self.widths[0], *("-" * (width - 1) + ":" for width in self.widths[1:]))

    def row(self, name: str, *cells: str) -> None:
        padded = [cell.rjust(width) for cell, width in zip(cells, self.widths[1:], strict=True)]
        print("|", " | ".join([name.ljust(self.widths[0]), *padded]), "|", flush=True)


def seconds(value: float) -> str:
    return f"{value * 1000:.1f} ms" if value < 1 else f"{value:.2f} s"


def mebibytes(value: float) -> str:
    return f"{value:.0f} MiB"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}×" if ratio >= 100 else f"{ratio:.3g}×"
