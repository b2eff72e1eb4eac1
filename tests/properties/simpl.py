"""Small random SIMPL programs, each with its meaning as a Python function of the variables."""

import operator
import random
from dataclasses import dataclass

UNIT = None
VARIABLES = ("a", "b", "a", "b", "c")  # only a caller or an assignment binds `c`


def truncated(left, right):
    quotient = abs(left) // abs(right)
    return quotient if (left < 0) == (right < 0) else -quotient


ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": truncated}
COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
}


@dataclass(frozen=True)
class Phrase:
    text: str
    run: object  # from the variables to the value


def of_type(value, *types):
    if type(value) not in types:
        raise TypeError
    return value


def constant(value):
    return Phrase("unit" if value is UNIT else str(value), lambda _: value)


def variable(name):
    def run(names):
        if name not in names:
            raise NameError
        return names[name]

    return Phrase(name, run)


def operation(left, symbol, right):
    def run(names):
        operands = left.run(names), right.run(names)
        return (ARITHMETIC | COMPARISONS)[symbol](*(of_type(each, int) for each in operands))

    return Phrase(f"({left.text} {symbol} {right.text})", run)


def call(name, body, argument):
    """The callee has the one parameter `a`, and a copy of the other variables."""
    return Phrase(
        f"{name}({argument.text})",
        lambda names: body.run(names | {"a": of_type(argument.run(names), int, bool)}),
    )


def assignment(name, value):
    def run(names):
        names[name] = of_type(value.run(names), int, bool)
        return names[name]

    return Phrase(f"{name} = {value.text}", run)


def assertion(guard):
    def run(names):
        assert of_type(guard.run(names), bool)

    return Phrase(f"assert {guard.text}", run)


def choice(guard, then, otherwise):
    return Phrase(
        f"if {guard.text} then {then.text} else {otherwise.text}",
        lambda names: (then if of_type(guard.run(names), bool) else otherwise).run(names),
    )


def repetition(guard, body):
    def run(names):
        while of_type(guard.run(names), bool):
            body.run(names)

    return Phrase(f"while {guard.text} do {body.text}", run)


def sequence(*phrases):
    return Phrase(
        f"{{ {'; '.join(phrase.text for phrase in phrases)} }}",
        lambda names: [phrase.run(names) for phrase in phrases][-1],
    )


class Program:
    """Ends in the call `main(a, b)`. Every run of it ends, and its paths are finitely many."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.loops = 0
        self.helper = None
        self.helper = self.block(1)
        self.main = self.block(2)
        self.source = f"helper(a) {self.helper.text}\nmain(a, b) {self.main.text}\nmain(a, b)\n"

    def outcome(self, a, b):
        try:
            return "return", self.main.run({"a": a, "b": b})
        except (AssertionError, NameError, TypeError, ZeroDivisionError) as error:
            return "exception", type(error).__name__

    def number(self, depth):
        chance = self.random.random()
        if chance < 0.01:
            return constant(self.random.choice([True, UNIT]))
        if depth == 0 or chance < 0.3:
            name = self.random.choice([*VARIABLES, *VARIABLES[:-1] * 3, *[None] * 6])
            return variable(name) if name else self.digit()
        if self.helper and chance < 0.45:
            return call("helper", self.helper, self.number(depth - 1))
        symbol = self.random.choice(list(ARITHMETIC))
        right = self.digit() if symbol in "*/" else self.number(depth - 1)
        return operation(self.number(depth - 1), symbol, right)

    def digit(self):
        return constant(self.random.choice([-3, -2, -1, 0, 1, 1, 2, 2, 3, 3, 5]))

    def guard(self):
        if self.random.random() < 0.02:
            return self.number(0)
        return operation(self.number(1), self.random.choice(list(COMPARISONS)), self.number(0))

    def block(self, depth):
        before = [self.statement(depth) for _ in range(self.random.randint(1, 2))]
        last = self.statement(depth) if self.random.random() < 0.2 else self.number(2)
        return sequence(*before, last)

    def statement(self, depth):
        name = self.random.choice(VARIABLES)
        match self.random.choice(
            ["assign"] * 4 + ["assert"] + ["if", "if", "loop", "keep"] * depth
        ):
            case "assign":
                return assignment(name, self.number(2))
            case "assert":
                return assertion(self.guard())
            case "if":
                return choice(self.guard(), self.block(depth - 1), self.block(depth - 1))
            case "keep":
                return assignment(name, choice(self.guard(), self.number(1), self.block(depth - 1)))
        self.loops += 1
        left = variable(f"left{self.loops}")
        step = assignment(left.text, operation(left, "-", constant(1)))
        body = sequence(step, self.statement(depth - 1))
        loop = repetition(operation(left, ">", constant(0)), body)
        return sequence(assignment(left.text, constant(2)), loop)
