"""Seeded random programs over the forms of `grammar`."""

import random
import re

from properties.programs import indented

from . import grammar

HOLE = re.compile(r"<(\$?)([a-z]+)>")
CONTRACT = "    # contract\n"
HANDLERS = ["except LookupError", "except (ValueError, ArithmeticError)", "except Exception"]


class Program:
    """A module whose function `main` returns all its variables, as plain data."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.types = ["int", "bool", *self.random.choice(grammar.THEMES)]
        self.parameters = {
            grammar.VARIABLES[kind][0]: grammar.ANNOTATIONS[kind]
            for kind in self.types
            if kind != "box"
        }
        self.callees = []
        self.loops = []
        helper = self.helper() if self.random.random() < 0.3 else ""
        functions = helper + self.main()
        self.source = "total = 0\n"
        self.source += grammar.GENERATOR if "steps(" in functions else ""
        self.source += grammar.CLASSES if "box" in self.types else ""
        self.source += functions

    def with_contract(self, clauses):
        return self.source.replace(CONTRACT, as_text(docstring(clauses), 1))

    def results(self):
        names = [name for kind in self.types for name in grammar.VARIABLES[kind]]
        return [f"{name}.size" if name in grammar.VARIABLES["box"] else name for name in names]

    def claim_about_result(self):
        places = {name: f"_[{at}]" for at, name in enumerate([*self.results(), "total"])}
        names = re.compile(rf"(?<![\w'.])({'|'.join(map(re.escape, places))})(?![\w'])")
        return names.sub(lambda name: places[name[0]], self.claim())

    def claim(self):
        return self.fill(self.pick(grammar.CLAIMS), 0)

    def main(self):
        body = self.block(self.random.randint(1, 3), 2, self.result_of_main)
        if self.random.random() < 0.2:
            body = self.closure() + body + [f"c = inner({self.expression('int', 1)})"]
        lines = ["global total", "total = 0", *self.locals(), *body]
        lines.append(f"return {self.result_of_main()}")
        return f"\n\ndef main({self.signature()}):\n{CONTRACT}{as_text(lines, 1)}"

    def result_of_main(self):
        return f"({', '.join(self.results())}, total)"

    def helper(self):
        """A callee with a contract that may be false, and that may call itself."""
        rest = "".join(f", <{kind}>" for kind in self.types[1:] if kind != "box")
        clauses = [f"post: {self.random.choice(['True', 'True', '_ >= 0', '_ != 7'])}"]
        clauses += self.random.choice([[], [], ["pre: a != 4"], ["raises: LookupError"]])
        body = self.block(self.random.randint(1, 2), 1, lambda: self.expression("int", 1))
        if self.random.random() < 0.4:
            body += ["if 0 < depth < 50:", f"    c += {self.fill(f'helper(depth - 1{rest})', 0)}"]
        lines = [*docstring(clauses), "global total", "depth = a", *self.locals(), *body]
        self.callees += [f"helper(<int>{rest})"] * 8
        return f"\n\ndef helper({self.signature()}) -> int:\n{as_text([*lines, 'return c'], 1)}"

    def closure(self):
        body = self.block(1, 1, lambda: self.expression("int", 1))
        shared = ", ".join(name for kind in self.types for name in grammar.VARIABLES[kind])
        lines = ["global total", f"nonlocal {shared}", *body, "return c + by"]
        self.callees += ["inner(<int>)"] * 4
        return ["def inner(by):", *indented(lines)]

    def signature(self):
        return ", ".join(f"{name}: {annotation}" for name, annotation in self.parameters.items())

    def locals(self):
        lines = ["box = Box(a)"] if "box" in self.types else []
        for kind in self.types:
            first, second = grammar.VARIABLES[kind]
            lines.append(f"{second} = {self.random.choice([first, *grammar.CONSTANTS[kind]])}")
        return lines

    def pick(self, forms):
        """Forms of the theme's own types are likelier than those of ints and bools."""
        kinds = [{kind for _, kind in HOLE.findall(form)} - {"digit"} for form in forms]
        weights = [
            (each <= set(self.types)) * (3 if each - {"int", "bool"} else 1) for each in kinds
        ]
        return self.random.choices(forms, weights)[0]

    def fill(self, form, depth):
        def filled(hole):
            is_variable, kind = hole.groups()
            if kind == "digit":
                return str(self.random.choice([-2, -1, 0, 1, 1, 2, 2, 3, 3, 4]))
            if is_variable:
                return self.random.choice(grammar.VARIABLES[kind])
            return self.expression(kind, depth)

        return HOLE.sub(filled, form)

    def expression(self, kind, depth):
        chance = self.random.random()
        if depth == 0 or chance < 0.3:
            names = [*grammar.VARIABLES[kind], *(["i"] if kind == "int" and self.loops else [])]
            return self.random.choice(self.random.choice([names, names, grammar.CONSTANTS[kind]]))
        if chance < 0.36:
            return f"({self.fill(f'<{kind}> if <bool> else <{kind}>', depth - 1)})"
        forms = grammar.EXPRESSIONS[kind] + (self.callees if kind == "int" else [])
        return f"({self.fill(self.pick(forms), depth - 1)})"

    def block(self, statements, depth, result):
        return [line for _ in range(statements) for line in self.statement(depth, result)]

    def suite(self, header, depth, result):
        return [f"{header}:", *indented(self.block(self.random.randint(1, 2), depth - 1, result))]

    def statement(self, depth, result):
        kinds = ["assign"] * 3 + ["change"] * 4 + ["leave"]
        kinds += ["if", "if", "loop", "loop", "try"] * (depth > 0) + ["loop"] * 2 * (depth > 1)
        match self.random.choice(kinds):
            case "assign":
                kind = self.random.choice(["int", *self.types, *self.types[2:]])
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
                lines = self.suite(self.fill("if <bool>", 2), depth, result)
            case "loop":
                lines = self.loop(depth, result)
            case _:
                handler = self.random.choice([*HANDLERS, "finally"])
                return self.suite("try", depth, result) + self.suite(handler, depth, result)
        return lines + (self.suite("else", depth, result) if self.random.random() < 0.3 else [])

    def loop(self, depth, result):
        before, first = [], []
        if self.random.random() < 0.25:
            left = f"left{len(self.loops)}"
            before, first = [self.fill(f"{left} = <int>", 1)], [f"    i = {left} = {left} - 1"]
            header = f"while {left} > 0"
        else:
            header = self.fill(self.pick(grammar.LOOPS), 1)
        if self.random.random() < 0.7:
            before.append(f"# invariant: {self.random.choice(['True', 'True', self.claim()])}")
        self.loops.append(header)
        opening, *body = self.suite(header, depth, result)
        self.loops.pop()
        return [*before, opening, *first, *body]


def docstring(clauses):
    return ['"""', *clauses, '"""']


def as_text(lines, level):
    return "".join(f"{'    ' * level}{line}\n" for line in lines)
