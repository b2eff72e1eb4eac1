"""Runs `check` on a sample of each package, and counts the verdicts and the obstacles."""

import json
import math
import os
import re
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..cases import ROOT
from ..session import Session, Table

Result = dict[str, Any]

PACKAGES = Path(__file__).with_name("packages.txt")
VERDICTS = ("proved", "bug", "unproved", "unknown", "unsupported")
HANG_SECONDS = 600
OBSTACLES_SHOWN = 20


@dataclass(frozen=True)
class Package:
    module: str
    is_held_out: bool


def listed_packages() -> list[Package]:
    rows = re.findall(r"^\w\S+ +# (\w+)(, held out)?$", PACKAGES.read_text(), re.MULTILINE)
    return [Package(module, bool(mark)) for module, mark in rows]


def install(environment: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [str(environment / "bin/pip"), "install", "--quiet", "--only-binary=:all:"]
    subprocess.run([*pip, "--requirement", PACKAGES], check=True)


def obstacle_of(result: Result) -> str:
    """Why a function is unsupported, without the place."""
    return re.sub(r"^(\S+ )?\S*\d+: |[,;] (on import|pass --input).*", "", result["explanation"])


@dataclass
class Campaign:
    session: Session
    environment: Path
    functions: int
    timeout: float

    @property
    def python(self) -> Path:
        return self.environment / "bin/python"

    def check(self, package: Package, *flags: str) -> list[Result]:
        stem = next(self.environment.glob("lib/python*/site-packages")) / package.module
        target = stem if stem.is_dir() else stem.with_suffix(".py")
        command = self.session.check_command(target, f"--python={self.python}", *flags)
        try:
            done = subprocess.run(
                command, cwd=self.session.scratch, capture_output=True, timeout=HANG_SECONDS
            )
        except subprocess.TimeoutExpired:
            self.session.faults.append(f"{package.module}: no end after {HANG_SECONDS} s")
            return []
        if done.returncode not in (0, 1):
            complaint = done.stderr.decode(errors="replace").strip()[-300:]
            self.session.faults.append(f"{package.module}: status {done.returncode}: {complaint}")
        return list(json.loads(done.stdout)["results"]) if done.stdout else []

    def sample(self, package: Package) -> list[Result]:
        parts = math.ceil(len(self.check(package, "--list")) / self.functions) or 1
        results = self.check(package, f"--shard=1/{parts}", f"--timeout={self.timeout}")
        self.session.faults += [
            f"{result['file']}::{result['function']}: {result['internal_error']}"
            for result in results
            if result.get("internal_error")
        ]
        return results

    def referee(self, results: list[Result]) -> Counter[str]:
        """How many reproducers ran and how many proofs were attacked."""
        done = subprocess.run(
            [self.python, "-B", "-m", f"{__package__}.referee"],
            input=json.dumps(results),
            text=True,
            stdout=subprocess.PIPE,
            cwd=self.session.scratch,
            env={"PATH": os.defpath, "PYTHONPATH": str(ROOT)},
            check=True,
        )
        opinions = [json.loads(line) for line in done.stdout.splitlines()]
        self.session.faults += [each["objection"] for each in opinions if each["objection"]]
        return Counter(each["outcome"] for each in opinions)


def shares(results: list[Result]) -> list[str]:
    """The number of functions, the share of each verdict, and that of the lines reached."""
    verdicts = Counter(result["verdict"] for result in results if result["verdict"])
    reached = sum(len(result["covered_lines"]) for result in results)
    lines = sum(len(result["coverable_lines"]) for result in results)
    parts = [verdicts[verdict] / max(verdicts.total(), 1) for verdict in VERDICTS]
    return [str(verdicts.total()), *(f"{part:.0%}" for part in [*parts, reached / max(lines, 1)])]


def print_obstacles(results: list[Result]) -> None:
    table = Table("obstacles, without the held-out packages", "Obstacle", "Functions")
    obstacles = Counter(obstacle_of(each) for each in results if each["verdict"] == "unsupported")
    for obstacle, count in obstacles.most_common(OBSTACLES_SHOWN):
        table.row(obstacle, str(count))


def reach(
    session: Session, environment: Path, functions: int, timeout: float, keep: Path | None
) -> None:
    """The verdicts on a sample of 100 packages. CPython runs their code, so use a sandbox."""
    environment = environment.resolve()
    if not (environment / "pyvenv.cfg").exists():
        install(environment)
    campaign = Campaign(session, environment, functions, timeout)
    table = Table("reach", "Package", "Functions", *VERDICTS, "Lines reached")
    studied: list[Result] = []
    held_out: list[Result] = []
    opinions: Counter[str] = Counter()
    for package in (each for each in listed_packages() if session.wants(each.module)):
        results = campaign.sample(package)
        if keep:
            (keep / f"{package.module}.json").write_text(json.dumps({"results": results}))
        opinions += campaign.referee(results)
        (held_out if package.is_held_out else studied).extend(results)
        table.row(package.module, *shares(results))
    table.row("Studied", *shares(studied))
    table.row("Held out", *shares(held_out))
    table.row("All", *shares(studied + held_out))
    print_obstacles(studied)
    tally = [f"{outcome} {count}" for outcome, count in sorted(opinions.items())]
    print(f"\n{', '.join([*tally, f'faults {len(session.faults)}'])}")
