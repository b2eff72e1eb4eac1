"""The suites that run Python: the concrete interpreter, and the cost of the package's API."""

import gzip
import json
import os
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from .cases import ROOT, WORKLOADS
from .measure import REPEATS, Cost, measure_in_turns, run_once
from .scaling import function_folder
from .session import LIMIT_SECONDS, Session, Table, accepted, seconds, times, verdicts_of

# Without `site`, so that the installed packages add nothing to CPython's time.
CPYTHON = (sys.executable, "-S", "-B")
LIBRARY_PROGRAMS = ROOT / "bench" / "programs"


def run_in_both(session: Session, name: str, source: str) -> tuple[Cost, Cost, str]:
    path = session.scratch / f"{name}.py"
    path.write_text(source, encoding="utf-8")
    limit = f"--timeout={LIMIT_SECONDS}"
    python = f"--python={sys.executable}"
    command = session.command("run", f"{path}::<module>", "--format=json", limit, python)
    ours, theirs = measure_in_turns([command, [*CPYTHON, path]])
    outcome = json.loads(accepted(ours).stdout)["outcome"]
    if outcome not in ("unsupported", "cut"):
        session.expect(name, [outcome], ["exception" if theirs.status else "normal"])
    return ours, theirs, outcome


def humaneval_tests(checkout: Path) -> Iterator[tuple[str, str]]:
    with gzip.open(checkout / "data" / "HumanEval.jsonl.gz", "rt", encoding="utf-8") as file:
        for task in map(json.loads, file):
            solution = task["prompt"] + task["canonical_solution"]
            source = f"{solution}\n{task['test']}\ncheck({task['entry_point']})\n"
            yield task["task_id"].replace("/", "_"), source


def interpreter(session: Session, humaneval: Path | None) -> None:
    """`run` against CPython. A ratio above 1 means that everypath is slower."""
    table = Table("interpreter", "Program", "everypath", "CPython", "Ratio")

    def row(name: str, ours: float, theirs: float) -> None:
        table.row(name, seconds(ours), seconds(theirs), times(ours / theirs))

    sieve = (WORKLOADS / "sieve.py").read_text()
    programs = {
        "start": "pass\n",
        "sieve": f"{sieve}\nprime_gap(0)\n",
        "sieve_20_times": f"{sieve}\nfor _ in range(20):\n    prime_gap(0)\n",
    }
    for name, source in programs.items():
        if session.wants(name):
            ours, theirs, _ = run_in_both(session, name, source)
            row(name, ours.cpu, theirs.cpu)

    ratios = []
    for path in sorted(LIBRARY_PROGRAMS.glob("*.py")):
        if session.wants(path.stem):
            ours, theirs, _ = run_in_both(session, path.stem, path.read_text())
            row(path.stem, ours.cpu, theirs.cpu)
            ratios.append(ours.cpu / theirs.cpu)
    if ratios:
        table.row("The library, geometric mean", "", "", times(statistics.geometric_mean(ratios)))

    tasks = humaneval_tests(humaneval) if humaneval else ()
    runs = [run_in_both(session, name, source) for name, source in tasks if session.wants(name)]
    if passed := [(ours.cpu, theirs.cpu) for ours, theirs, end in runs if end == "normal"]:
        our_total, their_total = map(sum, zip(*passed, strict=True))
        row(f"HumanEval, {len(passed)} of {len(runs)} run", our_total, their_total)


API_CALL = """
import sys, time
start = time.perf_counter()
import everypath
report = everypath.check(sys.argv[1], jobs=1, timeout=int(sys.argv[2]), no_config=True)
print(time.perf_counter() - start, *(result.verdict for result in report.results))
"""


def call_api(session: Session, folder: Path) -> tuple[float, list[str]]:
    path = os.pathsep.join([str(ROOT / "python"), *sys.path[1:]])
    environment = ["env", f"EVERYPATH={session.binary}", f"PYTHONPATH={path}"]
    call = run_once([*environment, sys.executable, "-c", API_CALL, folder, str(LIMIT_SECONDS)])
    if call.status != 0:
        sys.exit(call.stderr)
    elapsed, *verdicts = call.stdout.split()
    return float(elapsed), verdicts


def api(session: Session) -> None:
    """The elapsed time of importing the package and calling `check`, against the binary's."""
    table = Table("api", "Folder", "Functions", "The binary", "The API", "Added")
    folders = {"workloads": WORKLOADS, "tiny_functions": function_folder(session)}
    for name, folder in folders.items():
        if not session.wants(name):
            continue
        by_binary, by_api = [], []
        for _ in range(REPEATS):
            binary = run_once(session.check_command(folder))
            elapsed, verdicts = call_api(session, folder)
            session.expect(name, [str(verdicts)], [str(verdicts_of(binary))])
            by_binary.append(binary.wall)
            by_api.append(elapsed)
        plain, wrapped = statistics.median(by_binary), statistics.median(by_api)
        added = f"{wrapped / plain - 1:.1%}"
        table.row(name, f"{len(verdicts):,}", seconds(plain), seconds(wrapped), added)
