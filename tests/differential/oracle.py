"""CPython as a judge that also sees loop invariants and the preconditions of callees."""

import ast
import re
import warnings

from judge.cpython import Function

WATCH = "from differential.oracle import Watch\n_watch = Watch()"


class Watch:
    """Lives in a woven program, and lists the kinds of the clauses that break."""

    def __init__(self):
        self.broken = []

    def require(self, kind, clause, *arguments):
        try:
            holds = bool(clause(*arguments))
        except Exception:
            holds = False
        if not holds:
            self.broken.append(kind)
        return True

    def rounds(self, iterable, clause, clause_over_a_range):
        items, taken = iter(iterable), 0
        while True:
            if isinstance(iterable, range):
                upcoming = iterable.start + taken * iterable.step
                self.require("invariant", clause_over_a_range, taken, upcoming)
            else:
                self.require("invariant", clause, taken)
            try:
                item = next(items)
            except StopIteration:
                return
            yield item
            taken += 1


def conjunction(text, keyword):
    clauses = re.findall(rf"^[ \t]*{keyword}:[ \t]*(\S.*)$", text or "", re.MULTILINE)
    return " and ".join(f"({clause})" for clause in clauses)


def expression(text):
    return ast.parse(text, mode="eval").body


class Weaver(ast.NodeTransformer):
    """Makes a module evaluate its clauses where the engine does."""

    def __init__(self, source):
        self.lines = source.splitlines()

    def invariant_of(self, loop):
        first = loop.lineno - 1
        while first > 0 and self.lines[first - 1].lstrip().startswith("#"):
            first -= 1
        return conjunction("\n".join(self.lines[first : loop.body[0].lineno - 1]), "# invariant")

    def visit_Module(self, module):
        self.generic_visit(module)
        at = sum(getattr(statement, "module", "") == "__future__" for statement in module.body)
        at += ast.get_docstring(module) is not None
        module.body[at:at] = ast.parse(WATCH).body
        return module

    def visit_FunctionDef(self, function):
        self.generic_visit(function)
        if clause := conjunction(ast.get_docstring(function), "pre"):
            required = expression(f"_watch.require('precondition', lambda: {clause})")
            function.body.insert(1, ast.Expr(required))
        return function

    def visit_While(self, loop):
        if clause := self.invariant_of(loop):
            required = expression(f"_watch.require('invariant', lambda: {clause})")
            loop.test = ast.BoolOp(ast.And(), [required, loop.test])
        return self.generic_visit(loop)

    def visit_For(self, loop):
        if clause := self.invariant_of(loop):
            name = loop.target.id if isinstance(loop.target, ast.Name) else "_unused"
            clauses = f"lambda _index: {clause}, lambda _index, {name}: {clause}"
            loop.iter = expression(f"_watch.rounds(({ast.unparse(loop.iter)}), {clauses})")
        return self.generic_visit(loop)


class Oracle(Function):
    """Writes the woven program beside the given one."""

    # A random program may double a list in every round.
    patience_seconds = 0.02

    def __init__(self, path, qualified_name):
        source = path.read_text(encoding="utf-8")
        woven = path.with_stem(f"{path.stem}_woven")
        woven.write_text(ast.unparse(Weaver(source).visit(ast.parse(source))), encoding="utf-8")
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            super().__init__(woven, qualified_name)

    def run(self, inputs):
        """None if the run says nothing: it is excluded, or meets a limit."""
        broken = self.globals["_watch"].broken
        broken.clear()
        run = super().run(inputs)
        if run.outcome in ("excluded", "endless"):
            return None
        if run.exception in ("MemoryError", "RecursionError"):
            return None
        if broken:
            run.failure = broken[0]
        return run

    def failing_input(self, candidates):
        return next((each for each in candidates if (run := self.run(each)) and run.failure), None)
