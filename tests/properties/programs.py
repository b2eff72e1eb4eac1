"""Small random programs over two ints, which are Python and minipy alike."""

import itertools
import random

VARIABLES = ("a", "b", "c")
INPUTS = list(itertools.product((-3, 0, 1, 4), (-2, 0, 1, 3)))


class Generator:
    """Writes `main(a, b)`. Every run of it ends, and its paths are finitely many.

    With `calls`, it calls helpers from within expressions and guards. With `invariants`, each loop
    has one, which may be false or too weak, and runs as often as an input says.
    """

    def __init__(self, seed, *, calls=False, invariants=False):
        self.random = random.Random(seed)
        self.calls = calls
        self.invariants = invariants
        self.helpers = []
        self.loops = 0

    def program(self):
        functions = []
        for name in ("first", "second") if self.calls else ():
            functions.append(self.function(name, statements=2))
            self.helpers.append(name)
        functions.append(self.function("main", statements=3))
        return "\n\n".join(functions)

    def function(self, name, statements):
        body = [f"c = {self.constant()}", *self.block(statements, 2, False)]
        if self.invariants and not self.loops:
            body += self.loop(1)
        body.append(f"return {self.number(2)}")
        return "\n".join([f"def {name}(a: int, b: int) -> int:", *indented(body), ""])

    def constant(self):
        return str(self.random.randint(-2, 4))

    def number(self, depth):
        if depth == 0 or self.random.random() < 0.25:
            return self.random.choice([*VARIABLES, *VARIABLES, self.constant()])
        left, right = self.number(depth - 1), self.number(depth - 1)
        if self.helpers and self.random.random() < 0.4:
            return f"{self.random.choice(self.helpers)}({left}, {right})"
        forms = [
            f"({left} + {right})",
            f"({left} - {right})",
            f"({left} * {self.constant()})",
            f"({left} // {self.constant()})",
            f"({left} % 3)",
            f"({left} if {self.comparison(0)} else {right})",
        ]
        return self.random.choice(forms)

    def comparison(self, depth):
        operator = self.random.choice(["<", "<=", "==", "!=", ">"])
        return f"{self.number(depth)} {operator} {self.number(0)}"

    def condition(self):
        if self.random.random() < 0.3:
            joint = self.random.choice(["and", "or", "and not"])
            return f"{self.comparison(0)} {joint} {self.comparison(1)}"
        return self.comparison(1)

    def block(self, statements, depth, in_loop):
        return [line for _ in range(statements) for line in self.statement(depth, in_loop)]

    def suite(self, header, depth, in_loop):
        return [f"{header}:", *indented(self.block(self.random.randint(1, 2), depth - 1, in_loop))]

    def statement(self, depth, in_loop):
        kinds = (
            ["assign"] * 3 + ["leave", "assert"] + (["if", "if", "loop", "try"] if depth else [])
        )
        match self.random.choice(kinds):
            case "assign":
                return [f"{self.random.choice(VARIABLES)} = {self.number(2)}"]
            case "assert":
                return [f"assert {self.number(1)} != {self.constant()}"]
            case "leave":
                ways = [f"return {self.number(1)}", *(["break", "continue"] if in_loop else [])]
                return [f"if {self.condition()}:", f"    {self.random.choice(ways)}"]
            case "if":
                lines = self.suite(f"if {self.condition()}", depth, in_loop)
                return lines + self.maybe_else(depth, in_loop)
            case "try":
                handler = self.random.choice(["except ZeroDivisionError", "finally"])
                return self.suite("try", depth, in_loop) + self.suite(handler, depth, in_loop)
        return self.loop(depth) + self.maybe_else(depth, in_loop)

    def maybe_else(self, depth, in_loop):
        return self.suite("else", depth, in_loop) if self.random.random() < 0.4 else []

    def loop(self, depth):
        self.loops += 1
        counter = f"left{self.loops}"
        lines = [f"{counter} = {'a' if self.invariants else 2}"]
        if self.invariants:
            lines[0] += " if a < 5 else 5"
            claims = ["True", f"{counter} <= 5", self.comparison(0)]
            lines.append(f"# invariant: {self.random.choice(claims)}")
        guard = f" and {self.comparison(1)}" if self.random.random() < 0.3 else ""
        header, *body = self.suite(f"while {counter} > 0{guard}", depth, True)
        return [*lines, header, f"    {counter} = {counter} - 1", *body]


def indented(lines):
    return [f"    {line}" for line in lines]


def run_in_cpython(source, a, b, name="main"):
    """The outcome, and the literal of the result or the class of the exception."""
    names = {}
    exec(source, names)
    try:
        return "return", repr(names[name](a, b))
    except (AssertionError, ZeroDivisionError) as error:
        return "exception", type(error).__name__
