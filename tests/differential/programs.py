"""Seeded random programs over the forms of `grammar`."""

import contextlib
import enum
import functools
import itertools
import re

from properties.programs import indented

from . import grammar
from .kinds import DEFINITIONS, IMPORTS, KINDS, THEMES

HOLE = re.compile(r"<(\$?)([a-z]+)>")
LAST_OPERAND = re.compile(r"<\$?(?!digit)([a-z]+)>(?!.*<(?!digit))")
CONTRACT = "    # contract\n"
DIGITS = ["-2", "-1", "0", "1", "1", "2", "2", "3", "3", "4"]
INVARIANTS_OF_A_LOOP = 2


class Focus(enum.Enum):
    """What a program is built around."""

    ANYTHING = enum.auto()
    OPERATIONS = enum.auto()  # a few statements without loops, whose tree is small
    INVARIANTS = enum.auto()  # loops that all have one
    INFERENCE = enum.auto()  # loops that may have none
    ROUGH = enum.auto()  # loops without clauses, in a function that has no contract
    CALLS = enum.auto()
    MERGING = enum.auto()
    THREADS = enum.auto()


PINS = {Focus.MERGING: 11, Focus.THREADS: 9}
# There the hard part is to know what has changed, so more programs work on a container.
CHANGING = (Focus.CALLS, Focus.INVARIANTS, Focus.MERGING)
MUTABLE = [["list"], ["list"], ["dict"], ["set"]] * 8
GATED = (Focus.INVARIANTS, Focus.INFERENCE, Focus.CALLS)
# Under `--unroll 1`, every path of the search is cut in this loop. Only a proof gets past it.
GATE = ["# invariant: True", "for turn in range(3):", "    if gate == turn:", "        pass"]
# It makes a path long enough for the tree to be shared among threads.
BALLAST = ["for turn in range(150):", "    pass"]


@functools.cache
def usable(forms, kinds):
    """Cumulative weights, by which forms of the theme are likelier than those of ints and bools."""
    named = [{kind for _, kind in HOLE.findall(form)} - {"digit", "block"} for form in forms]
    weights = [(each <= set(kinds)) * (4 if each - {"int", "bool"} else 1) for each in named]
    return list(itertools.accumulate(weights))


class Program:
    """A module whose function `main` returns all its variables, as plain data.

    With a lock, it also takes some bools, and its last result says whether they are the `key`.
    A failure behind that lock is on one path of very many. The search does not come across it, so
    the verdict is left to merging or to the threads.
    """

    def __init__(self, random, focus):
        self.focus = focus
        self.random = random
        self.kinds = ("int", "bool", *self.random.choice(THEMES + MUTABLE * (focus in CHANGING)))
        self.parameters = {
            KINDS[kind].variables[0]: kind for kind in self.kinds if KINDS[kind].annotation
        }
        self.variables = {name: kind for kind in self.kinds for name in KINDS[kind].variables}
        self.has_lock = focus in PINS
        self.key = {f"pin{at}": self.random.random() < 0.5 for at in range(PINS.get(focus, 0))}
        if focus in GATED:
            self.key["gate"] = 0
        if focus is Focus.ROUGH:
            self.key["label"] = ""  # with a text among the inputs, the rough proof goes first
        self.call = self.kind_of_call = None
        self.extra_statements = ()
        self.loops = []
        has_helper = focus is Focus.CALLS or self.random.random() < 0.15
        helper = self.helper() if has_helper and focus is not Focus.OPERATIONS else ""
        self.source = with_definitions(helper + self.main())

    def plain(self, name):
        return KINDS[self.variables[name]].plain.format(name)

    def claim(self, spell):
        """A question about the variables. `spell` writes the plain data of one."""
        form = self.pick(grammar.CLAIMS)
        return HOLE.sub(lambda hole: spell(self.fill(hole[0])) if hole[1] else self.digit(), form)

    def claim_about_result(self):
        places = {name: f"_[{at}]" for at, name in enumerate([*self.variables, "total"])}

        def spell(name):
            if name in self.parameters and self.random.random() < 0.25:
                owner = self.random.choice(["", "__old__."])
                return KINDS[self.parameters[name]].plain.format(owner + name)
            return places[name]

        return self.claim(spell).replace("total", places["total"])

    def claim_about_parameters(self):
        """`True` where the drawn claim needs more than the parameters."""
        claim = self.claim(lambda name: self.plain(KINDS[self.variables[name]].variables[0]))
        local = self.variables.keys() - self.parameters.keys() | {"total"}
        return "True" if local & words_in(claim) else claim

    def main(self):
        wrap = self.random.choices([self.body, self.with_closure, self.with_generator], [7, 1, 1])
        body = wrap[0](self.result_of_main)
        lines = ["global total", "total = 0", *self.obstacles(), *self.locals(), *body]
        lines.append(f"return {self.result_of_main()}")
        extras = "".join(f", {name}: {type(value).__name__}" for name, value in self.key.items())
        return f"\n\ndef main({self.signature()}{extras}):\n{CONTRACT}{as_text(lines, 1)}"

    def body(self, result):
        def few(most):
            return self.block(self.random.randint(0, most), 0, result)

        match self.focus:
            case Focus.ANYTHING:
                return self.block(self.random.randint(1, 3), 2, result)
            case Focus.OPERATIONS:
                return self.block(self.random.randint(2, 3), 0, result)
            case Focus.INVARIANTS | Focus.INFERENCE | Focus.ROUGH:
                return few(1) + self.loop(2, result) + self.maybe_else(1, result) + few(1)
            case Focus.CALLS:
                call = self.fill(f"<${self.kind_of_call}> = {self.call}")
                return [*few(1), call, *few(2)]
            case Focus.MERGING:
                return self.branches(self.random.choice([1, 1, 2]), result) + self.branches(
                    1, result
                )
            case Focus.THREADS:
                return self.branches(1, result)

    def obstacles(self):
        if not self.has_lock:
            return GATE if self.focus in GATED else []
        tests = [f"if {'' if fits else 'not '}{pin}: fits += 1" for pin, fits in self.key.items()]
        return ["fits = 0", *tests, *(BALLAST if self.focus is Focus.THREADS else [])]

    def result_of_main(self):
        is_open = [f"fits == {len(self.key)}"] if self.has_lock else []
        return f"({', '.join([*map(self.plain, self.variables), 'total', *is_open])})"

    def helper(self):
        """A callee with a contract that may be false, and that may call itself."""
        kind = self.random.choice(["int", *self.parameters.values()])
        first, second = KINDS[kind].variables
        rest = "".join(f", <${each}>" for each in list(self.parameters.values())[1:])
        promise = re.sub(rf"(?<![\w'.]){first}\b", "_", self.claim_about_parameters(), count=1)
        promises = ["True", "True", "True", "True", self.claim_about_parameters(), promise]
        promises += [self.fill(self.pick(grammar.PROMISES))] * 2 * (kind == "int")
        clauses = [f"post: {self.random.choice(promises)}"]
        clauses += self.random.choice([[], [], [], ["pre: a != 4"]])
        clauses += self.random.choices(
            [[], ["raises: LookupError"], ["raises: Exception"]], [1, 1, 4]
        )[0]
        depth = self.random.choice([0, 0, 1])
        body = self.block(self.random.randint(2, 3), depth, lambda: self.expression(kind, 1))
        if self.random.random() < 0.3:
            call = self.fill(f"helper(depth - 1{rest})")
            body += [
                "if 0 < depth < 50:",
                f"    {second} = {call}",
                *indented(self.block(1, 0, lambda: second)),
            ]
        lines = [*docstring(clauses), "global total", "depth = a", *self.locals(), *body]
        self.call, self.kind_of_call = f"helper(<int>{rest})", kind
        header = f"def helper({self.signature()}) -> {KINDS[kind].annotation}:"
        return f"\n\n{header}\n{as_text([*lines, f'return {second}'], 1)}"

    def inner_function(self, body):
        lines = ["global total", f"nonlocal {', '.join(self.variables)}", *body, "return c + by"]
        return ["def inner(by):", *indented(lines)]

    def with_closure(self, result):
        inner = self.inner_function(self.block(1, 1, lambda: self.expression("int", 1)))
        with self.also(("c = inner(<int>)",)):
            return [*inner, *self.body(result), self.fill("c = inner(<int>)", 1)]

    def with_generator(self, result):
        """The body drives a generator whose code is random too."""
        with self.also(grammar.YIELDS):
            code = self.compound(1, lambda: "c") + self.block(1, 1, lambda: "c")
        with self.also(grammar.RESUMPTIONS):
            body = [self.fill(self.pick(grammar.RESUMPTIONS)), *self.body(result)]
        start = [*self.inner_function([*code, "yield c"]), "job = inner(a)"]
        return [*start, "try:", *indented(body), "finally:", "    job.close()"]

    @contextlib.contextmanager
    def also(self, statements):
        self.extra_statements = statements
        yield
        self.extra_statements = ()

    def signature(self):
        return ", ".join(
            f"{name}: {KINDS[kind].annotation}" for name, kind in self.parameters.items()
        )

    def locals(self):
        lines = []
        for kind in map(KINDS.get, self.kinds):
            first, second = kind.variables
            lines += [f"{first} = {kind.start}"] if kind.start else []
            lines.append(
                f"{second} = {self.random.choice([first, self.random.choice(kind.constants)])}"
            )
        return lines

    def pick(self, forms):
        return self.random.choices(forms, cum_weights=usable(forms, self.kinds))[0]

    def digit(self):
        return self.random.choice(DIGITS)

    def fill(self, form, depth=0):
        def filled(hole):
            is_variable, kind = hole.groups()
            if kind == "digit":
                return self.digit()
            if is_variable:
                return self.random.choice(KINDS[kind].variables)
            return self.expression(kind, depth)

        return HOLE.sub(filled, form)

    def expression(self, kind, depth):
        chance = self.random.random()
        if depth == 0 or chance < 0.3:
            names = [*KINDS[kind].variables, *(["i"] if kind == "int" and self.loops else [])]
            is_constant = self.random.random() < (0.05 if kind == "bool" else 0.2)
            return self.random.choice(KINDS[kind].constants if is_constant else names)
        if chance < 0.36:
            return f"({self.fill(f'<{kind}> if <bool> else <{kind}>', depth - 1)})"
        if kind == self.kind_of_call and chance < 0.55:
            return self.fill(self.call, depth - 1)
        return f"({self.fill(self.pick(grammar.EXPRESSIONS[kind]), depth - 1)})"

    def block(self, statements, depth, result):
        return [line for _ in range(statements) for line in self.statement(depth, result)]

    def suite(self, header, depth, result):
        return [f"{header}:", *indented(self.block(self.random.randint(1, 2), depth - 1, result))]

    def statement(self, depth, result):
        sorts = ["assign"] * 3 + ["change"] * 4 + ["leave"]
        sorts += ["if", "loop", "compound"] * 2 * (depth > 0) + ["loop"] * 2 * (depth > 1)
        sorts += ["extra"] * 6 * bool(self.extra_statements)
        match self.random.choice(sorts):
            case "extra":
                return [self.fill(self.pick(self.extra_statements), 1)]
            case "assign":
                kind = self.random.choice(["int", *self.kinds, *self.kinds[2:]])
                return [self.fill(f"<${kind}> = <{kind}>", 2)]
            case "change":
                may_grow = all(" in range(" in header for header in self.loops)
                forms = grammar.STATEMENTS + grammar.GROWING_STATEMENTS * may_grow
                return [self.fill(self.pick(forms), 1)]
            case "leave":
                ways = [f"return {result()}", "raise ValueError(c)"]
                ways += ["break", "continue"] * 2 * bool(self.loops)
                return [self.fill("if <bool>:", 2), f"    {self.random.choice(ways)}"]
            case "if":
                return self.branches(depth, result)
            case "loop":
                return self.loop(depth, result) + self.maybe_else(depth, result)
        return self.compound(depth, result)

    def maybe_else(self, depth, result):
        return self.suite("else", depth, result) if self.random.random() < 0.3 else []

    def branches(self, depth, result):
        return self.suite(self.fill("if <bool>", 2), depth, result) + self.maybe_else(depth, result)

    def compound(self, depth, result):
        lines = []
        for line in self.pick(grammar.COMPOUNDS).splitlines():
            if line.endswith("<block>"):
                lines += [line.replace("<block>", row) for row in self.block(1, depth - 1, result)]
            else:
                lines.append(self.fill(line, 1))
        return lines

    def loop(self, depth, result):
        before, first = [], []
        if self.random.random() < 0.25:
            left = f"left{len(self.loops)}"
            before, first = (
                [f"{left} = {self.over_inputs('<int>')}"],
                [f"    i = {left} = {left} - 1"],
            )
            header = f"while {left} > 0" + self.random.choice(["", "", self.fill(" and <bool>", 1)])
        else:
            header = self.over_inputs(self.pick(grammar.LOOPS))
        always = self.focus in (Focus.INVARIANTS, Focus.CALLS)
        if always or self.random.random() < 0.3:
            before += [f"# invariant: {claim}" for claim in self.invariants(header)]
        self.loops.append(header)
        opening, *body = self.suite(header, depth, result)
        self.loops.pop()
        return [*before, opening, *first, *body]

    def over_inputs(self, form):
        """Mostly puts a parameter in the last hole, so that inputs decide how long a loop runs."""
        if self.random.random() < 0.8:
            form = LAST_OPERAND.sub(lambda hole: KINDS[hole[1]].variables[0], form, count=1)
        return self.fill(form, 1)

    def invariants(self, header):
        claims = ["True", *(self.claim(self.plain) for _ in range(INVARIANTS_OF_A_LOOP))]
        if header.startswith("for"):
            claims.append(self.fill(self.pick(grammar.COUNTING_CLAIMS)))
        return claims


def with_contract(source, clauses):
    return source.replace(CONTRACT, as_text(docstring(clauses), 1))


def words_in(text):
    return set(re.findall(r"(?<![\w.])\w+", text))


def with_definitions(functions):
    """The module that holds the functions, and all that they name."""
    text, words = functions, words_in(functions)
    for name, definition in DEFINITIONS.items():
        if name in words:
            text = f"\n{definition}{text}"
            words |= words_in(definition)
    imports = [
        f"from {module} import {name}"
        for module, names in IMPORTS.items()
        for name in names.split()
        if name in words
    ]
    return as_text([*imports, "total = 0"], 0) + text


def docstring(clauses):
    return ['r"""', *clauses, '"""']


def as_text(lines, level):
    return "".join(f"{'    ' * level}{line}\n" for line in lines)
