"""itertools, functools, operator, heapq and bisect."""

from conformance.table import Section, between, row, samples

INTS = "list[int]"
COUNT = between(-1, 3)
KEYS = samples("abs", "lambda x: x % 2", "lambda x: 1 // x", "None")
FOLDS = samples("max", "lambda a, b: a - b", "lambda a, b: a // b", "None")

ITERTOOLS = [
    row("accumulate", "list(accumulate(xs, f, initial=x))", xs=INTS, f=FOLDS, x="int | None"),
    row(
        "chain, chain.from_iterable",
        "list(chain(xs, s)), list(chain.from_iterable([s, xs]))",
        xs=INTS,
        s="str",
    ),
    row("combinations", "list(combinations(xs[:4], r))", xs=INTS, r=COUNT),
    row(
        "combinations_with_replacement",
        "list(combinations_with_replacement(xs[:3], r))",
        xs=INTS,
        r=COUNT,
    ),
    row("compress", "list(compress(xs, ys))", xs=INTS, ys="list[bool]"),
    row("count", "list(islice(count(a, b), 3)), next(count(a))", a="int", b="int"),
    row("cycle", "list(islice(cycle(xs), 7))", xs=INTS),
    row("dropwhile, takewhile", "list(dropwhile(f, xs)), list(takewhile(f, xs))", f=KEYS, xs=INTS),
    row("filterfalse", "list(filterfalse(f, xs))", f=KEYS, xs=INTS),
    row("groupby", "[(k, list(g)) for k, g in groupby(xs, f)]", xs=INTS, f=KEYS),
    row("groupby", "[(k, list(g)) for k, g in list(groupby(s))]", s="str"),
    row(
        "islice",
        "it = iter(xs)\nlist(islice(it, i, j, k)), list(it)",
        xs=INTS,
        i=COUNT,
        j="int | None",
        k=between(0, 3),
    ),
    row("pairwise", "list(pairwise(xs))", xs=INTS),
    row(
        "permutations",
        "list(permutations(xs[:3], r)), list(permutations(xs[:2]))",
        xs=INTS,
        r=COUNT,
    ),
    row("product", "list(product(xs[:2], 'ab', repeat=n))", xs=INTS, n=between(-1, 2)),
    row("repeat", "list(repeat(x, n)), next(repeat(x))", x="int", n=COUNT),
    row("starmap", "list(starmap(divmod, xs))", xs="list[tuple[int, int]]"),
    row("tee", "[list(each) for each in tee(iter(xs), n)]", xs=INTS, n=COUNT),
    row("zip_longest", "list(zip_longest(xs, s, fillvalue=x))", xs=INTS, s="str", x="int | None"),
]

FUNCTOOLS_SETUP = """
from functools import *

def ordered_by(method, holds):
    class Ordered:
        def __init__(self, number):
            self.number = number
        def __eq__(self, other):
            return self.number == other.number
    setattr(Ordered, method, lambda self, other: holds(self.number, other.number))
    return total_ordering(Ordered)
"""

FUNCTOOLS = [
    row("reduce", "reduce(f, xs), reduce(f, xs, x)", f=FOLDS, xs=INTS, x="int"),
    row(
        "partial",
        """
        p = partial(partial(lambda *args, **named: (args, named), a, x=a), b, y=b)
        p(1, x=2), p.args, p.keywords
        """,
        a="int",
        b="str",
    ),
    row(
        "wraps, update_wrapper",
        """
        def inner(n):
            "Doubles."
            return 2 * n
        inner.mark = x
        outer = wraps(inner)(lambda n: inner(n) + 1)
        outer(x), outer.__name__, outer.__doc__, outer.mark, outer.__wrapped__(x)
        """,
        x="int",
    ),
    row(
        "lru_cache",
        """
        seen = []
        f = lru_cache(n)(lambda x: seen.append(x) or x)
        [f(x) for x in xs + xs[:2]], seen, tuple(f.cache_info()), f.cache_clear(), f.cache_info().hits
        """,
        xs=INTS,
        n=COUNT,
    ),
    row("cache", "f = cache(lambda x=0: [x])\nf(a), f(b), f(x=a), f(a) is f(b)", a=COUNT, b="bool"),
    row("cmp_to_key", "sorted(xs, key=cmp_to_key(lambda a, b: abs(b) - abs(a)))", xs=INTS),
    row(
        "total_ordering",
        """
        a, b = map(ordered_by(*root), (x, y))
        a < b, a <= b, a > b, a >= b
        """,
        root=samples(
            "'__lt__', int.__lt__",
            "'__le__', int.__le__",
            "'__gt__', int.__gt__",
            "'__ge__', int.__ge__",
        ),
        x=between(0, 2),
        y=between(0, 2),
        wrong_types=False,
    ),
    row(
        "cached_property",
        """
        class Lazy:
            @cached_property
            def last(self):
                return xs.pop()
        lazy = Lazy()
        lazy.last, lazy.last
        """,
        xs=INTS,
    ),
]


def binary(names: str, **arguments):
    """One row that calls each of `names` on `a` and `b`."""
    return row(
        names, ", ".join(f"operator.{name}(a, b)" for name in names.split(", ")), **arguments
    )


OPERATOR = [
    binary("lt, le, eq, ne, ge, gt", a="int", b="int"),
    binary("is_, is_not", a="bool | None", b="bool | None", wrong_types=False),
    binary("add, sub, mul, floordiv, mod", a="int", b=COUNT),
    binary("iadd, isub, imul, ifloordiv, imod", a="int", b=COUNT),
    binary("and_, or_, xor, iand, ior, ixor", a="bool", b="bool"),
    binary("lshift, rshift, ilshift, irshift, pow, ipow", a=COUNT, b=COUNT),
    binary("truediv, itruediv", a=samples("3", "-1"), b=samples("2", "0")),
    binary("matmul, imatmul", a="int", b="int"),
    binary("concat, iconcat", a=INTS, b=INTS),
    binary("contains, countOf, indexOf", a=INTS, b="int"),
    binary("getitem, delitem", a=INTS, b="int"),
    row("setitem", "operator.setitem(xs, i, 0)", xs=INTS, i="int"),
    row(
        "neg, pos, abs, inv, invert, index, not_, truth",
        "[getattr(operator, name)(x) for name in 'neg pos abs inv invert index not_ truth'.split()]",
        x="int",
    ),
    row("call", "operator.call(max, xs, default=0)", xs=INTS),
    row(
        "itemgetter", "operator.itemgetter(i)(xs), operator.itemgetter(0, i)(xs)", xs=INTS, i="int"
    ),
    row("attrgetter", "operator.attrgetter('stop', 'start.real')(range(a, 3))", a="int"),
    row("methodcaller", "operator.methodcaller('pop', i)(xs)", xs=INTS, i="int"),
]

HEAPQ = [
    row("heapify", "heapify(xs)", xs=INTS),
    row("heapify", "heapify(xs)", xs="list[tuple[bool, int | None]]"),
    row("heappush", "heappush(xs, x)", xs=INTS, x="int"),
    row("heappop", "heappop(xs)", xs=INTS),
    row("heappushpop", "heappushpop(xs, x)", xs=INTS, x="int"),
    row("heapreplace", "heapreplace(xs, x)", xs=INTS, x="int"),
    row("merge", "list(merge(xs, ys, [0], key=f, reverse=r))", xs=INTS, ys=INTS, f=KEYS, r="bool"),
    row(
        "nsmallest, nlargest",
        "nsmallest(n, xs[:9], key=f), nlargest(n, iter(xs), f)",
        n=COUNT,
        xs=INTS,
        f=KEYS,
    ),
]

BISECT = [
    row(
        "bisect, bisect_left, bisect_right",
        "bisect(xs, x), bisect_left(xs, x, key=f), bisect_right(xs, x, key=f)",
        xs=INTS,
        x="int",
        f=KEYS,
    ),
    row(
        "bisect_left, bisect_right",
        "bisect_left(xs, 1, lo, hi), bisect_right(xs, 1, lo=lo, hi=hi)",
        xs=INTS,
        lo=COUNT,
        hi=between(-2, 6),
    ),
    row(
        "insort, insort_left, insort_right",
        "insort(xs, x), insort_left(xs, -x, key=f), insort_right(xs, 1, key=f)",
        xs=INTS,
        x="int",
        f=KEYS,
    ),
]

SECTIONS = [
    Section("itertools", ITERTOOLS, "from itertools import *"),
    Section("functools", FUNCTOOLS, FUNCTOOLS_SETUP),
    Section("operator", OPERATOR, "import operator"),
    Section("heapq", HEAPQ, "from heapq import *"),
    Section("bisect", BISECT, "from bisect import *"),
]
