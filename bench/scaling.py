"""How the cost grows with ten times the work, and shrinks with twice the workers."""

import importlib.util
import sys
from collections.abc import Callable
from pathlib import Path

from .cases import WORKLOADS
from .measure import Command, Cost, measure_in_turns
from .session import Session, Table, accepted, mebibytes, seconds, times, verdicts_of


def many_functions(count: int) -> str:
    template = """
def share_{n}(total: int, parts: list[int]) -> int:
    if len(parts) > {n} and total > parts[{n}] * 2:
        return total // len(parts)
    return parts[-1] if parts else {n}
"""
    return "".join(template.format(n=n) for n in range(count))


def many_paths(decades: int) -> str:
    """A function with 10 ** decades paths, when they are not merged."""
    parameters = ", ".join(f"d{n}: int" for n in range(decades))
    lines = [f"def digits({parameters}) -> int:", "    total = 0"]
    for n in range(decades):
        for digit in range(9):
            keyword = "elif" if digit else "if"
            lines += [f"    {keyword} d{n} == {digit}:", f"        total += {digit * 10**n}"]
    return "\n".join([*lines, f"    assert total < {10**decades}", "    return total", ""])


def long_file(lines: int) -> str:
    constants = "".join(f"LIMIT_{n} = ({n}, 'name {n}', {n} * 2 + 1)\n" for n in range(lines))
    return constants + "def first(n: int) -> int:\n    return LIMIT_0[0] + n\n"


def large_table(keys: int) -> str:
    entries = "".join(f"    'key {n * 7919}': {n},\n" for n in range(keys))
    function = "def rank(k: str) -> int:\n    'post: _ >= 0'\n    return T.get(k, 0)\n"
    return f"T = {{\n{entries}}}\n{function}"


def row_of_ifs(count: int) -> str:
    tests = "".join(f"    if x == {n}:\n        hits += 1\n" for n in range(count))
    return f"def hits_of(x: int) -> None:\n    hits = 0\n{tests}    assert hits <= 1\n"


def row_of_returns(count: int) -> str:
    tests = "".join(f"    if k == 'key {n}':\n        return {n}\n" for n in range(count))
    return f"def rank(k: str) -> int:\n{tests}    return -1\n"


def written(session: Session, name: str, source: str) -> Path:
    path = session.scratch / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(source)
    return path


def function_folder(session: Session) -> Path:
    for n in range(20):
        written(session, f"folder/part_{n}.py", many_functions(100))
    return session.scratch / "folder"


def sort_of_eight(session: Session) -> Path:
    six = (WORKLOADS / "insertion_sort.py").read_text()
    return written(session, "eight.py", six.replace("== 6", "== 8").replace("range(5)", "range(7)"))


def prove_in_turns(session: Session, name: str, commands: list[Command]) -> list[Cost]:
    costs = measure_in_turns(commands)
    for cost in costs:
        session.expect(name, verdicts_of(cost), ["proved"])
    return costs


def twice_at_once(command: Command) -> Command:
    """Shows what the machine's second core gives to work that shares nothing."""
    return ["sh", "-c", '"$@" >/dev/null & "$@"; wait', "sh", *command]


def growth_of_cost(session: Session) -> None:
    growth: list[tuple[str, Callable[[int], str], tuple[int, int], list[str]]] = [
        ("functions", many_functions, (200, 2_000), []),
        ("paths", many_paths, (3, 4), ["--no-merge"]),
        ("file_size", long_file, (5_000, 50_000), []),
        ("table_size", large_table, (10_000, 100_000), []),
        ("ifs", row_of_ifs, (500, 5_000), []),
        ("ifs_that_return", row_of_returns, (500, 5_000), []),
    ]
    table = Table("scaling", "Ten times the", "Before", "Memory", "After", "Memory", "Growth")
    for name, source, sizes, flags in growth:
        if session.wants(name):
            files = [written(session, f"{name}_{size}.py", source(size)) for size in sizes]
            commands = [session.check_command(file, *flags) for file in files]
            small, large = prove_in_turns(session, name, commands)
            table.row(
                name,
                *(seconds(small.cpu), mebibytes(small.memory)),
                *(seconds(large.cpu), mebibytes(large.memory)),
                times(large.cpu / small.cpu),
            )


def real_package(_session: Session) -> Path:
    spec = importlib.util.find_spec("packaging")
    if spec is None or spec.origin is None:
        sys.exit("packaging is not installed")
    return Path(spec.origin).parent


def workers(session: Session) -> None:
    headings = ("--jobs 1", "--jobs 2", "Speed-up", "Two processes")
    table = Table("workers, in elapsed time", "Workload", *headings)
    # Not all of a real package is proved, and a short limit leaves weight to what is not search.
    workloads: list[tuple[str, Callable[[Session], Path], list[str]]] = [
        ("folder", function_folder, []),
        ("sort_of_eight", sort_of_eight, []),
        ("packaging", real_package, ["--timeout=0.05", f"--python={sys.executable}"]),
    ]
    for name, prepare, flags in workloads:
        if not session.wants(name):
            continue
        target = prepare(session)
        serial, parallel = (session.check_command(target, f"--jobs={n}", *flags) for n in (1, 2))
        commands = [serial, parallel, twice_at_once(serial)]
        one, two, both = (
            map(accepted, measure_in_turns(commands))
            if flags
            else prove_in_turns(session, name, commands)
        )
        speed_ups = times(one.wall / two.wall), times(2 * one.wall / both.wall)
        table.row(name, seconds(one.wall), seconds(two.wall), *speed_ups)


def scaling(session: Session) -> None:
    growth_of_cost(session)
    workers(session)
