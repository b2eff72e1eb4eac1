"""Dicts, sets, and the module collections."""

from conformance.table import Section, between, row, samples

TABLE = "dict[int, int]"
NAMED = "dict[str, int]"
INTS = "list[int]"
SET = "set[int]"
KEY = between(-2, 4)
SMALL = between(-3, 4)
ORDER = "the order of a set is known only for constant numbers"

CLASSES = """
class Point:
    def __init__(self, number):
        self.number = number
    def __eq__(self, other):
        return self.number == getattr(other, "number", other)
    def __hash__(self):
        return hash(self.number)

class Unhashable:
    def __eq__(self, other):
        return True

class Squares(dict):
    def __missing__(self, key):
        return key * key
"""

DICT_ROWS = [
    row("dict()", "dict(), dict(d), dict(d, a=1), dict(b=2)", d=NAMED),
    row("dict()", "dict(pairs)", pairs="list[tuple[int, int]]"),
    row("dict()", "dict(rows)", rows="list[list[int]]"),
    row("{k: v}", "{a: 1, b: 2, 1: 3, True: 4, 1.0: 5}", a=KEY, b=KEY),
    row("len(), bool()", "len(d), bool(d)", d=TABLE),
    row("in", "k in d", d=TABLE, k=KEY),
    row("in", "k in d", d=NAMED, k="str"),
    row("in", "(a, b) in {(0, 1): 0, (b, a): 1}", a=KEY, b=KEY),
    row("d[k]", "d[k]", d=TABLE, k=KEY),
    row("d[k]", "{0: 'a', 1: None, 2: 'bc', 3: [1]}[k]", k=KEY),
    row("d[k]", "d[k]", d="dict[int | None, list[int]]", k="int | None"),
    row("d[k] = v", "d[k] = 7\nd[j] = 8\nlist(d.items())", d=TABLE, k=KEY, j=KEY),
    row("d[k] = v", "d = {0: 1, 1: 2, 2: 3}\nd[k] += 5\nd", k=KEY),
    row("del d[k]", "del d[k]\nd[k] = 0\nlist(d)", d=TABLE, k=KEY),
    row("get", "d.get(k), d.get(k, 5), d.get(k, 'a')", d=TABLE, k=KEY),
    row("pop", "d.pop(k, None), d.pop(j)", d=TABLE, k=KEY, j=KEY),
    row("popitem", "d.pop(k, 0), d.popitem()", d=TABLE, k=KEY),
    row("setdefault", "d.setdefault(k, 3), d.setdefault(k)", d=TABLE, k=KEY),
    row("update", "d.update(e, a=1)\nlist(d)", d=NAMED, e=NAMED),
    row("clear, copy", "e = d.copy()\nd.clear()\ne", d=TABLE),
    row("fromkeys", "dict.fromkeys(xs), dict.fromkeys(xs, 0)", xs=INTS),
    row("keys, values, items", "list(d.keys()), list(d.values()), list(d.items())", d=TABLE),
    row(
        "keys, values, items", "k in d.keys(), k in d.values(), (k, 0) in d.items()", d=TABLE, k=KEY
    ),
    row("keys, values, items", "v = d.keys()\nd[k] = 0\nlen(v), list(v)", d=TABLE, k=KEY),
    row("keys, values, items", "d = {1: 'a'}\nrepr([d.keys(), d.values(), d.items()])"),
    row(
        "keys, values, items",
        "sorted(d.keys() & xs), sorted(xs - d.keys()), d.keys().isdisjoint(xs)",
        d=TABLE,
        xs=INTS,
    ),
    row(
        "keys, values, items",
        "list(left & right), list(right & left), left.isdisjoint(right)",
        left=samples("{1: 2}.keys()", "{1: []}.items()", "{1: 2, 3: 4}.keys()"),
        right=samples("{1.0}", "{1.0, 2}", "{1.0: [], 2: []}.items()", "{True: 0, 2: 0}.keys()"),
    ),
    row("keys, values, items", "d.keys() == e.keys(), d.items() <= e.items()", d=TABLE, e=TABLE),
    row("reversed()", "list(reversed(d)), list(reversed(d.items()))", d=TABLE),
    row("for", "for k in d:\n    d[k + 1] = 0", d=TABLE, wrong_types=False),
    row("for", "all(v > 0 for v in d.values()), any(d[k] == k for k in d)", d=TABLE),
    row("==", "d == e, d != e", d=TABLE, e=TABLE),
    row("==", "e = d.copy()\ne[k] = 0\ne.pop(j, 0)\nd == e", d=TABLE, k=KEY, j=KEY),
    row("==", "{0: [a]} == {0: [b]}", a=KEY, b=KEY),
    row("|, |=", "f = d | e\ne |= d\nlist(f.items()), list(e)", d=TABLE, e=TABLE),
    row("__missing__", "d = Squares({1: 0})\nd[k], d.get(k), k in d", k=KEY),
    row(
        "__eq__, __hash__",
        "d = {Point(a): 1, 2: 2}\nd[Point(b)] = 3\n"
        "len(d), d.get(b), d.pop(Point(a)), Point(2) in d",
        a=KEY,
        b=KEY,
        wrong_types=False,
    ),
    row("__eq__, __hash__", "{Unhashable(): 0}"),
]

SET_ROWS = [
    row("set(), frozenset()", "sorted(set(xs)), sorted(frozenset(xs)), len(set())", xs=INTS),
    row("set(), frozenset()", "sorted(set(s))", s="str"),
    row("len(), in", "len(s), k in s, bool(s)", s=SET, k=KEY),
    row("len(), in", "{a} in {frozenset([b]), frozenset()}", a=KEY, b=KEY),
    row("add, discard", "s.add(a)\ns.discard(b)\nsorted(s)", s=SET, a=KEY, b=KEY),
    row("remove", "s.remove(a)\nsorted(s)", s=SET, a=KEY),
    row("clear, copy", "t = s.copy()\ns.clear()\nsorted(t)", s=SET),
    row("pop", "s = set(xs)\ns.pop() in xs, len(s)", xs=INTS, partial=ORDER),
    *[
        row(symbol, f"u = s {symbol} t\ns {symbol}= t\nsorted(u), sorted(s)", s=SET, t=SET)
        for symbol in "|&-^"
    ],
    *[
        row(name, f"sorted(s.{name}(xs)), sorted(frozenset(s).{name}({{1}}))", s=SET, xs=INTS)
        for name in ("union", "intersection", "difference", "symmetric_difference")
    ],
    *[
        row(name, f"s.{name}(xs)\nsorted(s)", s=SET, xs=INTS)
        for name in (
            "update",
            "intersection_update",
            "difference_update",
            "symmetric_difference_update",
        )
    ],
    row("==, <, <=", "s == t, s != t, s < t, s <= t, s > t, s >= t", s=SET, t="frozenset[int]"),
    row(
        "issubset, issuperset, isdisjoint",
        "s.issubset(xs), s.issuperset(xs), s.isdisjoint(xs)",
        s=SET,
        xs=INTS,
    ),
    row("for", "sum(s), all(s), max(s, default=0), any(x > 1 for x in s)", s=SET),
    row("for", "for x in s:\n    s.add(100)", s=SET, partial=ORDER),
    row(
        "for",
        "s = {x * a for x in range(40)}\ns -= set(range(0, 300, 3))\ns.add((a, 1))\n"
        "list(s), list(s & set(range(99))), list(s ^ {a, 64}), s.pop(), s.pop()",
        a=between(-70, 70),
        wrong_types=False,
        partial=ORDER,
    ),
]

COLLECTIONS_ROWS = [
    row("Counter", "c = Counter(xs)\ndict(c), c[k], c.total(), list(c.elements())", xs=INTS, k=KEY),
    row("Counter", "Counter(xs).most_common(n), Counter(xs).most_common()", xs=INTS, n=SMALL),
    row(
        "Counter",
        "c = Counter(d)\nc.update(xs)\nc.subtract([1])\ndel c[2]\ndict(c)",
        d=TABLE,
        xs=INTS,
    ),
    row(
        "Counter",
        "c, d = Counter(x=a, y=1), Counter(x=b, z=-1)\n"
        "[list(e.items()) for e in (c + d, c - d, c | d, c & d, +c, -d)], c == d, c <= d, c > d",
        a=SMALL,
        b=SMALL,
    ),
    row(
        "Counter",
        "c, d = Counter(x=a), Counter(x=1, y=2)\nc += d\nc &= d\nc |= Counter(z=a)\nc -= d\n"
        "dict(c)",
        a=SMALL,
    ),
    row(
        "defaultdict",
        "d = defaultdict(list)\nfor x in xs:\n    d[x % 2].append(x)\n"
        "dict(d.copy() | {5: 0}), d.get(7)",
        xs=INTS,
    ),
    row("defaultdict", "defaultdict(f, a=1)['b']", f=samples("int", "None", "3", "lambda: 4")),
    row(
        "OrderedDict",
        "o = OrderedDict(d)\no.move_to_end(k, last=p)\nlist(o), o.popitem(last=p), o == d",
        d=TABLE,
        k=KEY,
        p="bool",
    ),
    row(
        "OrderedDict",
        "o = OrderedDict.fromkeys(xs)\n"
        "o == OrderedDict.fromkeys(xs[::-1]), o.pop(1, 2), list(o | {0: 1})",
        xs=INTS,
    ),
    row(
        "deque",
        "q = deque(xs, n)\nq.append(7)\nq.appendleft(8)\nq.extendleft([1, 2])\nlist(q), q.maxlen",
        xs=INTS,
        n=samples("None", "0", "2", "-1", "'a'"),
    ),
    row("deque", "deque.append(xs, 1)", xs=INTS),
    row("deque", "q = deque(xs)\nq.popleft(), q.pop(), len(q), bool(q)", xs=INTS),
    row("deque", "q = deque(xs)\nq.rotate(n)\nq.reverse()\nlist(reversed(q))", xs=INTS, n=SMALL),
    row("deque", "q = deque(xs)\nq[n] += 1\nq.insert(n, 9)\ndel q[0]\nlist(q)", xs=INTS, n=SMALL),
    row("deque", "q = deque(xs)\nq.remove(k)\nq.count(k), k in q, q.index(k)", xs=INTS, k=KEY),
    row("deque", "q = deque(xs)\nlist(q + q * 2), q == q.copy(), q < deque([1])", xs=INTS),
    row("deque", "q = deque(xs)\nfor x in q:\n    q.append(x)", xs=INTS),
    row(
        "namedtuple",
        "P = namedtuple('P', 'x, y', defaults=[0])\np = P(*xs)\n"
        "p.x, tuple(p._replace(y=5)), p._asdict(), p == P._make(xs), P(y=1, x=2)[0]",
        xs=INTS,
    ),
    row(
        "namedtuple",
        "namedtuple('P', names, rename=p)._fields",
        names=samples("['a', 'b']", "['a', 'a']", "['def']", "['_a']", "['1']"),
        p="bool",
        partial="the names of the fields must be constants",
    ),
    row(
        "ChainMap",
        "c = ChainMap({0: 5}, d).new_child()\nc[1] = 6\n"
        "dict(c), c.get(k), len(c.parents), c.pop(k)",
        d=TABLE,
        k=KEY,
    ),
    row(
        "Counter, defaultdict, OrderedDict, deque, namedtuple, ChainMap",
        "repr([Counter('abb'), defaultdict(None, a=1), OrderedDict(a=1), deque([1], 2), "
        "namedtuple('P', 'x')(1), ChainMap({1: 2})])",
    ),
]

SECTIONS = [
    Section("dict", DICT_ROWS, setup=CLASSES),
    Section("set and frozenset", SET_ROWS),
    Section(
        "collections",
        COLLECTIONS_ROWS,
        setup=(
            "from collections import ChainMap, Counter, OrderedDict, defaultdict, deque, namedtuple"
        ),
    ),
]
