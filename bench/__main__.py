"""The command line of the benchmark."""

import argparse
import os
import platform
import sys
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from .cases import ROOT
from .changes import changes
from .code2inv import code2inv
from .editor import editor
from .imports import imports
from .measure import run_once
from .reach.suite import reach
from .scaling import scaling
from .session import Session
from .shipped_bugs import bugs
from .unused_inputs import inputs
from .versus_cpython import api, interpreter
from .versus_crosshair import proofs, speed, startup, tests


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def overview(session: Session, svg: Path | None, humaneval: Path | None) -> None:
    """The suites `speed`, `startup`, `scaling`, `interpreter` and `api`, in one run."""
    speed(session, svg)
    startup(session)
    scaling(session)
    interpreter(session, humaneval)
    api(session)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m bench", description="Measures everypath.")
    suites = parser.add_subparsers(required=True, metavar="SUITE")
    binary = os.environ.get("EVERYPATH") or str(ROOT / "build" / "everypath")

    def add(suite: Callable[..., None], summary: str) -> argparse.ArgumentParser:
        command = suites.add_parser(suite.__name__, help=summary, description=suite.__doc__)
        command.set_defaults(suite=suite)
        command.add_argument("--binary", type=existing, default=binary)
        command.add_argument(
            "--only", nargs="+", default=[], metavar="GLOB", help="measure only these rows"
        )
        return command

    main_figures = add(overview, "the main figures, in one run")
    for command in (main_figures, add(speed, "the workloads, against CrossHair")):
        command.add_argument("--svg", type=Path, metavar="FILE", help="draw the chart there")
    add(startup, "a file that needs no solver, against CrossHair")
    add(proofs, "written invariants and contracts, against CrossHair's start-up")
    add(tests, "generated tests, against `crosshair cover`")
    loops = add(code2inv, "inferred invariants, against Z3 on Horn clauses")
    loops.add_argument("programs", type=existing, help="a folder of the programs in minipy")
    loops.add_argument("checkout", type=existing, help="a checkout of PL-ML/code2inv")
    add(scaling, "ten times the work, and two workers")
    for command in (main_figures, add(interpreter, "concrete runs, against CPython")):
        command.add_argument(
            "humaneval", type=existing, nargs="?", help="a checkout of openai/human-eval"
        )
    add(imports, "real packages against CPython, and ten times the modules")
    shipped = add(bugs, "crashes of real releases, against Atheris, Hypothesis and CrossHair")
    shipped.add_argument("releases", type=existing, help="a folder to install the releases in")
    popular = add(reach, "the verdicts on 100 popular packages, judged by CPython")
    popular.add_argument("environment", type=Path, help="a virtual environment, made if missing")
    popular.add_argument("--functions", type=int, default=20, help="of each package, at most")
    popular.add_argument("--timeout", type=float, default=0.3, help="seconds for each function")
    popular.add_argument("--keep", type=existing, metavar="FOLDER", help="write the results there")
    add(changes, "the cache and --changed, on a real package")
    add(inputs, "parameters and fields that no path reads")
    add(editor, "the language server's first diagnostic, and its memory")
    add(api, "the Python API, against the binary")
    return parser


def describe_setup(binary: Path) -> str:
    tools = [run_once([binary, "--version"]).stdout.strip(), f"CPython {platform.python_version()}"]
    tools += [
        f"CrossHair {found.version}" for found in metadata.distributions(name="crosshair-tool")
    ]
    return f"{', '.join(tools)}; {os.cpu_count()} cores, {platform.system()} {platform.machine()}."


def main() -> int:
    options = vars(make_parser().parse_args())
    suite, binary, only = options.pop("suite"), options.pop("binary"), options.pop("only")
    os.environ["EVERYPATH_NO_CACHE"] = "1"  # the suite that measures the cache turns it on
    print(describe_setup(binary))
    with tempfile.TemporaryDirectory() as scratch:
        session = Session(binary, Path(scratch), only)
        suite(session, **options)
    for fault in session.faults:
        print(f"wrong answer: {fault}", file=sys.stderr)
    return 1 if session.faults else 0


if __name__ == "__main__":
    sys.exit(main())
