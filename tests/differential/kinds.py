"""The types that random programs work on, and the definitions that they may use."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """A type, of which a program has two variables.

    The first is a parameter, unless there is no annotation: then it starts as `start`. `plain`
    turns a variable into data that a literal can describe.
    """

    annotation: str | None
    variables: tuple[str, str]
    constants: list[str]
    plain: str = "{}"
    start: str | None = None


KINDS = {
    "int": Kind("int", ("a", "c"), ["-2", "-1", "0", "1", "2", "3"]),
    "bool": Kind("bool", ("p", "q"), ["True", "False"]),
    # Ints again, with the operations that are hard for a solver.
    "wide": Kind("int", ("n", "w"), ["-3", "0", "5", "255", "(2**63)", "(-(2**64))"]),
    "float": Kind("float", ("x", "y"), ["0.0", "-0.0", "0.5", "-1.5", "2.0", "1e308"]),
    "str": Kind("str", ("s", "t"), ["''", "'a'", "'ab'", "' '", "'1'", "'A b'", "'é²'"]),
    "bytes": Kind("bytes", ("raw", "data"), ["b''", "b'a'", "b'A b'", r"b'\xff0'"]),
    "tuple": Kind("tuple[int, ...]", ("us", "vs"), ["()", "(1,)", "(2, 0, 1)"]),
    "pair": Kind("tuple[int, bool]", ("two", "duo"), ["(0, False)", "(2, True)"]),
    "list": Kind("list[int]", ("xs", "ys"), ["[]", "[0]", "[2, 0, 1]"]),
    "series": Kind("Sequence[int]", ("seq", "run"), ["[]", "(1,)", "[2, 0]", "()"], "list({})"),
    "rows": Kind("list[list[int]]", ("rows", "grid"), ["[]", "[[0], [1, 2]]"]),
    "words": Kind("list[str]", ("words", "parts"), ["[]", "['a', '']"]),
    "dict": Kind("dict[int, int]", ("d", "e"), ["{}", "{1: 2, 0: 1}"]),
    "names": Kind("dict[str, int]", ("ages", "ranks"), ["{}", "{'a': 1, '': 0}"]),
    "groups": Kind("dict[int, list[int]]", ("graph", "edges"), ["{}", "{0: [1], 1: []}"]),
    "set": Kind("set[int]", ("seen", "kept"), ["set()", "{0, 2}"]),
    "maybe": Kind("int | None", ("m", "o"), ["None", "1"]),
    "mixed": Kind("int | str | tuple[int, int]", ("u", "v"), ["0", "'a'", "(1, 2)", "True"]),
    "colour": Kind("Colour", ("hue", "tint"), ["Colour.RED", "Colour.BLUE"], "{}.value"),
    "point": Kind("Point", ("here", "there"), ["Point(0, 1)"], "[{0}.left, {0}.top]"),
    "points": Kind(
        "list[Point]", ("route", "stops"), ["[]", "[Point(1, 0)]"], "[k.left for k in {}]"
    ),
    "span": Kind("Span", ("gap", "reach"), ["Span(0, 2)"], "({0}.low, {0}.high)"),
    "entry": Kind("Entry", ("item", "best"), ["Entry(1, None)"], "tuple({})"),
    "box": Kind(None, ("box", "other"), ["Box(0)", "Twice(1)"], "{}.size", "Box(a)"),
    "node": Kind(None, ("head", "tail"), ["None", "Node(1, None)"], "values({})", "Node(a, None)"),
    "queue": Kind(None, ("queue", "ring"), ["deque()", "deque([1], 2)"], "list({})", "deque([a])"),
    "counts": Kind(
        None, ("tally", "votes"), ["Counter()", "defaultdict(int)"], "dict({})", "Counter([a, 1])"
    ),
    "stream": Kind(None, ("it", "rest"), ["iter(())", "steps(2)"], "next({}, None)", "steps(a)"),
    "function": Kind(None, ("f", "g"), ["abs", "adder(1)"], "{}(1)", "adder(a)"),
}

# Besides ints and bools, a program has the types of one theme.
THEME_TEXT = """
    ; ; ; wide; float; str; str; bytes; bytes str; tuple; pair; list; list; list; list tuple;
    list rows; str words; dict; dict; str names; list groups; set; dict set; list dict; list set;
    maybe; maybe list; mixed; colour; point; point points; span; entry maybe; box; box list; node;
    queue; counts; stream; stream list; function; series; series list
"""
THEMES = [theme.split() for theme in THEME_TEXT.split(";")]

# A program gets those that it names. Each names only later ones.
DEFINITIONS = {
    "Twice": """
class Twice(Box):
    def grow(self, by):
        return super().grow(2 * by)
""",
    "Box": """
class Box:
    def __init__(self, size):
        self.size = size

    def grow(self, by):
        self.size += by
        return self.size

    @property
    def half(self):
        return self.size // 2

    @half.setter
    def half(self, value):
        self.size = 2 * value

    def __len__(self):
        return self.size

    def __getitem__(self, at):
        return range(self.size)[at]

    def __add__(self, other):
        return self if other.size == 0 else Box(self.size + other.size)

    def __eq__(self, other):
        return self.size == other.size

    def __lt__(self, other):
        return self.size < other.size
""",
    "Point": """
@dataclass(order=True)
class Point:
    left: int
    top: int

    def shift(self, by: int) -> int:
        '''
        post: self.left == __old__.self.left + by
        '''
        self.left += by
        return self.top
""",
    "Span": """
@dataclass(frozen=True)
class Span:
    '''
    inv: self.low <= self.high
    '''

    low: int
    high: int

    def width(self) -> int:
        '''
        post: _ >= 0
        '''
        return self.high - self.low
""",
    "Entry": """
class Entry(NamedTuple):
    rank: int
    note: int | None
""",
    "Colour": """
class Colour(Enum):
    RED = 0
    GREEN = 1
    BLUE = 3

    def __repr__(self):
        return 'Colour.' + self.name
""",
    "Node": """
class Node:
    __slots__ = ('value', 'link')

    def __init__(self, value, link):
        self.value = value
        self.link = link
""",
    "values": """
def values(node, most=4):
    return [node.value, *values(node.link, most - 1)] if node and most else []
""",
    "Guard": """
class Guard:
    def __init__(self, swallows):
        self.swallows = swallows

    def __enter__(self):
        return total

    def __exit__(self, kind, error, trace):
        global total
        total += 1 if kind is None else 2
        return self.swallows
""",
    "raised_by": """
@contextmanager
def raised_by(amount):
    global total
    total += amount
    try:
        yield amount
    finally:
        total -= 1
""",
    "Refusal": """
class Refusal(LookupError):
    def __init__(self, code):
        self.code = code
""",
    "relay": """
def relay(source, last):
    global total
    for k in source:
        total += 1
        yield k
    yield from (last, 0)
""",
    "steps": """
def steps(n: int):
    for k in range(n):
        if k % 3 != 1:
            yield k
    yield -1
""",
    "adder": """
def adder(amount):
    def add(k, *more, scale=1):
        nonlocal amount
        amount += 1
        return k * scale + amount + len(more)

    return add
""",
    "triangle": """
def triangle(n: int) -> int:
    return 0 if n <= 0 or n > 30 else n + triangle(n - 1)
""",
}

IMPORTS = {
    "bisect": "bisect_left insort",
    "collections": "Counter defaultdict deque",
    "contextlib": "contextmanager suppress",
    "copy": "copy deepcopy",
    "dataclasses": "astuple dataclass replace",
    "enum": "Enum",
    "functools": "partial reduce",
    "heapq": "heapify heappop heappush",
    "itertools": "accumulate chain islice pairwise product takewhile zip_longest",
    "math": "ceil copysign floor gcd isfinite isnan isqrt prod sqrt",
    "operator": "itemgetter sub",
    "typing": "NamedTuple Sequence",
}
