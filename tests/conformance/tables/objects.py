"""Objects, classes and exceptions, and the modules that build classes."""

from conformance.table import Section, between, row, samples, text

ANYTHING = samples(
    "None", "True", "3", "2.5", "'a'", "b'a'", "(1,)", "[1]", "{1: 2}", "{1}", "range(2)", "len"
)
CLASSES = samples(
    "int", "object", "(str, (list, bool))", "int | None", "type(None)", "list[int]", "3", "()"
)
NAMES = samples("'x'", "'double'", "'shared'", "'absent'", "1")
CONSTANT = "a name must be a constant"
FEW_INTS = samples("()", "(1,)", "(1, 2)", "(1, 2, 3)")
ERRORS = samples("KeyError", "ValueError", "StopIteration", "ZeroDivisionError")

CLASS_SETUP = """
class Cell:
    shared = 0
    def __init__(self, x):
        self.x = x
    @property
    def double(self):
        return 2 * self.x
    @classmethod
    def of(cls, x):
        return cls(x + 1)
    @staticmethod
    def half(x):
        return x // 2

class Shifted(Cell):
    def __init__(self, x):
        super().__init__(x - 1)
    def __eq__(self, other):
        return self.x == other
    def __lt__(self, other):
        return self.x < other
    def __rsub__(self, other):
        return other - self.x
    def __len__(self):
        return self.x

class Stop(StopIteration):
    def __init__(self, xs):
        if xs:
            super().__init__(*xs[1:])

class Exit(SystemExit):
    def __init__(self, xs):
        if xs:
            super().__init__(*xs[1:])

def echo(x):
    try:
        got = yield x
        yield got
    except KeyError:
        yield -1
"""

OBJECTS = [
    row("isinstance", "isinstance(x, classes)", x=ANYTHING, classes=CLASSES),
    row("isinstance", "isinstance(x, int), isinstance(x, str | None)", x="int | str | None"),
    row("issubclass, type", "issubclass(type(x), classes)", x=ANYTHING, classes=CLASSES),
    row("type", "type(x).__name__, type('Made', (Cell,), {})(1).x", x=ANYTHING),
    row("callable", "callable(x)", x=ANYTHING),
    row("getattr", "getattr(Cell(x), name)", x="int", name=NAMES),
    row(
        "getattr, hasattr",
        "getattr(Cell(x), name, 7), hasattr(x, name)",
        x="int",
        name=NAMES,
    ),
    row(
        "setattr, vars",
        "c = Cell(1)\nsetattr(c, name, x)\ndict(vars(c))",
        x="int",
        name=NAMES,
    ),
    row(
        "delattr",
        "c = Cell(x)\ndelattr(c, name)\ndict(vars(c))",
        x="int",
        name=NAMES,
    ),
    row("hash", "hash(x), hash((1, 2.5))", x="int", wrong_types=False),
    row("id", "a, b = Cell(x), Cell(x)\nid(a) == id(a), id(a) == id(b)", x="int"),
    row("property, classmethod, staticmethod", "Cell.of(x).double, Cell.half(x)", x="int"),
    row("object, super", "Shifted(x).x, Cell(x) == object()", x="int"),
    row(
        "special methods",
        "s = Shifted(x)\ny == s, s != y, y > s, y - s",
        x="int",
        y="int",
    ),
    row("special methods", "len(Shifted(x)), bool(Shifted(x))", x=between(-2, 3)),
    row("special methods", "x.__add__(y), x.__lt__(y), x.__neg__()", x="int", y="int"),
    row("exceptions", "e = kind(s)\nstr(e), repr(e), e.args", kind=ERRORS, s=text("ab")),
    row("exceptions", "StopIteration(*xs).value, SystemExit(*xs).code", xs=FEW_INTS),
    row("exceptions", "Stop(xs).value, Exit(xs).code, list(vars(Exit(xs)))", xs=FEW_INTS),
    row("generator.send", "g = echo(x)\nnext(g), g.send(y), g.close()", x="int", y="int"),
    row("generator.throw", "g = echo(x)\nnext(g), g.throw(kind)", x="int", kind=ERRORS),
    row("generator.close", "g = echo(x)\nnext(g), g.close(), list(g)", x="int"),
]

DATACLASS_SETUP = """
from dataclasses import asdict, astuple, dataclass, field, fields, is_dataclass, replace

@dataclass(order=True)
class Job:
    rank: int
    tags: list = field(default_factory=list)
"""

DATACLASSES = [
    row(
        "dataclass, field", "Job(a) == Job(b), Job(a) < Job(b, [1]), Job(a).tags", a="int", b="int"
    ),
    row("asdict, astuple", "asdict(Job(a, [b])), astuple(Job(a))", a="int", b="str"),
    row(
        "replace",
        "astuple(replace(Job(a), **{name: 5}))",
        a="int",
        name=samples("'rank'", "'x'"),
        partial=CONSTANT,
    ),
    row("fields, is_dataclass", "is_dataclass(x), [f.name for f in fields(Job)]", x=ANYTHING),
]

ENUM_SETUP = """
from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique

@unique
class Color(Enum):
    RED = auto()
    BLUE = auto()

class Level(IntEnum):
    LOW = 1
    HIGH = 2

class Mode(StrEnum):
    A = auto()
    AB = auto()

class Access(Flag):
    READ = 1
    WRITE = 2

class Bits(IntFlag):
    A = 1
    B = 2
"""

MEMBER_NAMES = samples("'_a'", "'_a_'", "'_a__'", "'__a__'", "'___'", "'mro'", "'_E__a'")

ENUMS = [
    row("Enum, auto, unique", "repr(Color(n))", n=between(0, 3)),
    row("Enum", "Color[name].value", name=samples("'RED'", "'red'", "1")),
    row("Enum", "list(Color.__members__), Color.__members__.get(s) is None", s="str"),
    row("Enum", "Color.__members__['GREEN'] = 1"),
    row(
        "Enum", "[each.name for each in Enum('E', {name: 1})]", name=MEMBER_NAMES, partial=CONSTANT
    ),
    row("IntEnum", "Level.HIGH + n, Level.LOW == n, Level.LOW < n", n="int"),
    row("StrEnum", "str(Mode(s)), Mode.A + s", s=text("ab")),
    row(
        "Flag, IntFlag",
        "(Access(n) | Access.READ).value, int(~Bits(n))",
        n=between(0, 3),
        unsupported="bits that have no name",
    ),
]

TYPING = [
    row("cast, NewType", "cast(str, x), NewType('Id', int)(x)", x="int"),
    row("NamedTuple", "tuple(NamedTuple('P', [('a', int)])(a=x))", x="int"),
    row("TypedDict", "TypedDict('D', {'a': int})(a=x)", x="int"),
    row("Optional, Union", "isinstance(x, Optional[Union[int, str]])", x=ANYTHING),
    row("Literal, get_args", "get_args(Literal[Literal['r', 1], 'w', 'r', True])"),
    row("NamedTuple", "isinstance(x, NamedTuple)", x=ANYTHING),
    row("List, Sequence", "isinstance(x, List), isinstance(x, Sequence)", x=ANYTHING),
]

ABSTRACT_CLASSES = (
    "Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping, MutableMapping, "
    "MutableSequence, MutableSet, Reversible, Sequence, Set, Sized"
)

SECTIONS = [
    Section("Objects and classes", setup=CLASS_SETUP, rows=OBJECTS),
    Section("dataclasses", setup=DATACLASS_SETUP, rows=DATACLASSES),
    Section("enum", setup=ENUM_SETUP, rows=ENUMS),
    Section(
        "typing",
        setup="from typing import List, NamedTuple, NewType, Optional, Sequence, TypedDict\n"
        "from typing import Literal, Union, cast, get_args",
        rows=TYPING,
    ),
    Section(
        "collections.abc",
        setup=f"from collections.abc import {ABSTRACT_CLASSES}",
        rows=[
            row(ABSTRACT_CLASSES, f"[isinstance(x, c) for c in ({ABSTRACT_CLASSES})]", x=ANYTHING)
        ],
    ),
    Section(
        "copy",
        setup="import copy",
        rows=[
            row(
                "copy, deepcopy",
                "a, b = copy.copy(xs), copy.deepcopy(xs)\nxs[0].append(1)\na, b",
                xs="list[list[int]]",
            ),
            row("deepcopy", "copy.deepcopy(d)", d="dict[str, int]"),
        ],
    ),
    Section(
        "contextlib",
        setup="import contextlib",
        rows=[
            row(
                "suppress, nullcontext",
                "with contextlib.suppress(kind), contextlib.nullcontext(x) as y:\n    y //= x\ny",
                kind=ERRORS,
                x="int",
            )
        ],
    ),
]
