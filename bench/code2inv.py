"""The Code2Inv loops: everypath on the programs, and Z3 alone on their Horn clauses."""

import shutil
import statistics
import sys
import sysconfig
from collections import Counter
from pathlib import Path

from .measure import measure
from .session import Session, Table, seconds, times

LIMIT_SECONDS = 3
# Z3 answers whether the error state can be reached.
Z3_VERDICTS = {"unsat": "proved", "sat": "bug"}


def horn_file(checkout: Path, name: str) -> Path:
    if name.startswith("nl-"):
        return checkout / f"benchmarks/nl-bench/chc-nl/{name}-chc.smt2"
    return checkout / f"benchmarks/CHC_instances/sygus-constraints/sygus-bench-{name}.c.smt"


def code2inv(session: Session, programs: Path, checkout: Path) -> None:
    """Pairs NAME.minipy, a translation of the set's NAME.c, with the Horn file of that name."""
    z3 = shutil.which("z3", path=sysconfig.get_path("scripts")) or shutil.which("z3")
    if z3 is None:
        sys.exit("this suite needs the z3 program")
    paths = sorted(programs.glob("*.minipy"), key=lambda path: (len(path.stem), path.stem))
    paths = [path for path in paths if session.wants(path.stem)]
    if not paths:
        sys.exit(f"no .minipy programs to measure in {programs}")

    table = Table("code2inv", "Program", "everypath", "Verdict", "z3", "Verdict")
    ours, theirs = [], []
    for path in paths:
        horn = horn_file(checkout, path.stem)
        if not horn.is_file():
            sys.exit(f"{path} has no Horn file at {horn}")
        cost, [verdict] = session.check(f"{path}::<module>", f"--timeout={LIMIT_SECONDS}")
        solver = measure([z3, f"-T:{LIMIT_SECONDS}", horn])
        answer = Z3_VERDICTS.get(solver.stdout.strip().partition("\n")[0], "unknown")
        table.row(path.stem, seconds(cost.cpu), verdict, seconds(solver.cpu), answer)
        ours.append((cost.cpu, verdict))
        theirs.append((solver.cpu, answer))

    print()
    our_median, their_median = summarize("everypath", ours), summarize("z3", theirs)
    print(f"everypath's median is {times(our_median / their_median)} that of z3.")


def summarize(tool: str, runs: list[tuple[float, str]]) -> float:
    median = statistics.median(cpu for cpu, _ in runs)
    counts = Counter(verdict for _, verdict in runs).most_common()
    print(f"{tool}: median {seconds(median)}; {', '.join(f'{n} {name}' for name, n in counts)}.")
    return median
