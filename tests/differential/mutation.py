"""Breaks the functions that the tests prove. No mutant that CPython can make fail may be proved.

Run it in tests/, as `python -m differential.mutation`.
"""

import ast
import contextlib
import copy
import functools
import itertools
import random
import re
import sys
import tempfile
import tokenize
from dataclasses import dataclass
from pathlib import Path

from judge.commands import is_python_function
from judge.cpython import OutOfPatience, limited_cpu_time
from judge.expectations import expectations_in, programs_under
from judge.samples import NoSamples

from . import running
from .edits import spliced
from .engine import PROOFS_FIRST, Engine
from .oracle import Oracle, expression

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = 40
SECONDS = 0.2
SECONDS_OF_CPYTHON = 0.1
CLAUSE = re.compile(r"^ *(?:# invariant|pre|post): (.+)$", re.MULTILINE)
ACCESSORS = {"setter": "fset", "deleter": "fdel"}
SWAPS = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.FloorDiv: ast.Mod,
    ast.Mod: ast.FloorDiv,
    ast.And: ast.Or,
    ast.Or: ast.And,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
}


@dataclass(frozen=True)
class Original:
    program: Path
    function: str
    flags: tuple[str, ...] = ()


def proved_functions():
    """The expectations of a proof about the declared inputs."""
    return [
        Original(program, line.function, line.flags)
        for folder in ("tests/programs", "examples")
        for program in programs_under(ROOT / folder)
        for line in expectations_in(program)
        if (line.command, line.expected) == ("check", "proved")
        and is_python_function(line)
        and not line.values_of("--input") + line.values_of("--leading-asserts")
    ]


def replacements(node):
    """Source text that differs from the node by one slip."""
    slip = copy.copy(node)
    match node:
        case ast.Constant(value=int(number)):
            yield from (f"({number + 1})", f"({number - 1})")
        case ast.BinOp(op=operator) | ast.BoolOp(op=operator) if type(operator) in SWAPS:
            slip.op = SWAPS[type(operator)]()
            yield f"({ast.unparse(slip)})"
        case ast.Compare(ops=[operator, *others]) if type(operator) in SWAPS:
            slip.ops = [SWAPS[type(operator)](), *others]
            yield f"({ast.unparse(slip)})"
        case ast.Assign() | ast.AugAssign() | ast.Break() | ast.Continue() | ast.Expr(ast.Call()):
            yield "pass"


def accessor_of(definition):
    """`fset` or `fdel` for those parts of a property, and otherwise None."""
    marks = [getattr(decorator, "attr", None) for decorator in definition.decorator_list]
    return next((ACCESSORS[mark] for mark in marks if mark in ACCESSORS), None)


def definition_of(module, qualified_name):
    names = qualified_name.split(".")
    accessor = names.pop() if names[-1] in ACCESSORS.values() else None
    candidates = [module]
    for name in names:
        candidates = [node for node in candidates[-1].body if getattr(node, "name", None) == name]
    return [each for each in candidates if accessor_of(each) == accessor][-1]


def with_callees(module, function):
    named = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)} - {function.name}
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)]
    return [function, *(each for each in functions if each.name in named)]


def slips_in(source, trees):
    for node in itertools.chain.from_iterable(map(ast.walk, trees)):
        for text in replacements(node):
            yield spliced(source, node, text)


def slips_in_clauses(source, function):
    for clause in CLAUSE.finditer(source):
        if function.lineno <= source.count("\n", 0, clause.start()) < function.end_lineno:
            with contextlib.suppress(SyntaxError):  # it goes on in the next line
                for text in slips_in(clause[1], [expression(clause[1])]):
                    yield source[: clause.start(1)] + text + source[clause.end(1) :]


def mutants_of(original):
    """Each has one slip, in the code or the clauses of the function or of one that it calls."""
    with tokenize.open(original.program) as file:
        source = file.read()
    module = ast.parse(source)
    for function in with_callees(module, definition_of(module, original.function)):
        yield from slips_in(source, function.body)
        yield from slips_in_clauses(source, function)


def judge(engine, name, source, function, results):
    proofs = [result for result in results if result["verdict"] == "proved"]
    findings = [finding for result in results for finding in result["findings"]]
    if not results:
        engine.count("mutants", "refused")
    elif not proofs:
        engine.count("mutants", "refuted" if findings else "undecided")
    elif any("trusted" in text for proof in proofs for text in proof["assumptions"]):
        engine.count("mutants", "proved on trust")
    elif reported := [finding["call"] for finding in findings if finding["inputs"] is not None]:
        engine.blame(name, "contradiction", f"{function} is proved, and fails as {reported[0]}")
    else:
        challenge(engine, name, source, function)


def challenge(engine, name, source, function):
    try:
        with limited_cpu_time(SECONDS_OF_CPYTHON):
            oracle = Oracle(source, function, engine.folder / f"{name}.py")
        inputs = oracle.failing_input(oracle.random_inputs(SAMPLES))
    except (NoSamples, ImportError, SyntaxError, OutOfPatience):
        engine.count("mutants", "proved, but beyond the oracle")
        return
    if inputs is None:
        engine.count("mutants", "proved, and kept by CPython")
    else:
        engine.blame(name, "wrong proof", f"{function} fails in CPython on {inputs}")


def try_function(original, most, seconds, folder):
    """Mutants that show a fault are kept in the folder."""
    mutants = list(dict.fromkeys(mutants_of(original)))
    random.Random(original.function).shuffle(mutants)
    prefix = f"{original.program.stem}_{original.function.replace('.', '_')}"
    named = {f"{prefix}_{number}": mutant for number, mutant in enumerate(mutants[:most])}
    with tempfile.TemporaryDirectory(prefix="everypath-") as scratch:
        # A slip may remove a variable that a clause names.
        engine = Engine(Path(scratch), seconds, may_refuse=True)
        for name, mutant in named.items():
            engine.write(name, mutant)
        reports = [
            engine.check(list(named), original.function, [*original.flags, *flags])
            for flags in ((), PROOFS_FIRST)
        ]
        for name, mutant in named.items():
            results = [report[name] for report in reports if name in report]
            judge(engine, name, mutant, original.function, results)
    for fault in engine.tally.faults:
        (folder / f"{fault.name}.py").write_text(named[fault.name], encoding="utf-8")
    return engine.tally


def main():
    parser = running.argument_parser(__doc__, SECONDS)
    parser.add_argument("--most", type=int, help="the number of mutants of each function")
    options = parser.parse_args()
    originals = proved_functions()
    folder = running.fault_folder(options)
    work = functools.partial(
        try_function, most=options.most, seconds=options.timeout, folder=folder
    )
    tally = running.run(work, originals, options.workers, folder)
    noun = f"mutants of {len(originals)} functions"
    return running.report(tally, tally.counts.total() + len(tally.faults), noun)


if __name__ == "__main__":
    sys.exit(main())
