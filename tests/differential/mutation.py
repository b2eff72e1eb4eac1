"""Breaks the functions that the tests prove. No mutant that CPython can make fail may be proved.

Run it in tests/, as `python -m differential.mutation`.
"""

import argparse
import ast
import copy
import random
import sys
import tempfile
from pathlib import Path

from judge.commands import is_python_function
from judge.expectations import expectations_in, programs_under
from judge.samples import NoSamples

from .engine import PROOFS_FIRST, Engine
from .oracle import Oracle

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = 60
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


def proved_functions():
    """The expectations of a proof about the declared inputs."""
    return [
        line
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


def definition_of(module, qualified_name):
    found = module
    for name in qualified_name.split("."):
        found = [node for node in found.body if getattr(node, "name", None) == name][-1]
    return found


def mutants_of(source, qualified_name):
    """Each is made by splicing the text, since invariants are comments."""
    lines = source.splitlines(keepends=True)
    for statement in definition_of(ast.parse(source), qualified_name).body:
        for node in ast.walk(statement):
            for text in replacements(node):
                before = [*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]]
                after = [
                    lines[node.end_lineno - 1][node.end_col_offset :],
                    *lines[node.end_lineno :],
                ]
                yield b"".join([*before, text.encode(), *after])


class Mutation(Engine):
    def functions(self, lines, most):
        for number, line in enumerate(lines):
            yield self.try_function(line, most, prefix=f"m{number}_{line.function.split('.')[-1]}")

    def try_function(self, line, most, prefix):
        mutants = list(mutants_of(line.program.read_bytes(), line.function))
        random.Random(line.function).shuffle(mutants)
        failing = {}
        for number, mutant in enumerate(mutants[:most]):
            path = self.folder / f"{prefix}_{number}.py"
            path.write_bytes(mutant)
            self.counts["mutants"] += 1
            if (inputs := failing_input(path, line.function)) is not None:
                failing[path.stem] = inputs
        self.counts["mutants that fail"] += len(failing)
        for flags in ([], PROOFS_FIRST) if failing else ():
            for name, result in self.check(failing, line.function, [*line.flags, *flags]).items():
                self.counts[result["verdict"]] += 1
                is_conditional = any("trusted" in text for text in result["assumptions"])
                if result["verdict"] == "proved" and not is_conditional:
                    self.faults.append(f"{name}.py: proved, but CPython fails on {failing[name]}")


def failing_input(path, qualified_name):
    try:
        oracle = Oracle(path, qualified_name)
        return oracle.failing_input(oracle.random_inputs(SAMPLES))
    except (NoSamples, ImportError, SyntaxError, UnicodeError):
        return None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--most", type=int, help="the number of mutants of each function")
    parser.add_argument("--timeout", type=float, default=1, help="seconds for each function")
    options = parser.parse_args()
    mutation = Mutation(Path(tempfile.mkdtemp(prefix="mutation-")), options.timeout)
    return mutation.report(mutation.functions(proved_functions(), options.most))


if __name__ == "__main__":
    sys.exit(main())
