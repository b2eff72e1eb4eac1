"""Ints, floats, and the modules math and random."""

from conformance.table import Section, between, row, samples, text

SMALL = between(-9, 9)
COUNT = between(-2, 12)
FLOAT_RESULT = "a result that is a float is left open"
OPEN = "the result for a symbolic float is left open"
ROUNDED = "the solver may not relate a symbolic float to the int that it rounds to"
LARGE = "the result is left open for large arguments"
HUGE = samples(
    "0",
    "-7",
    "2**53 + 1",
    "-(2**64) - 3",
    "3**200",
    "2**1024 - 2**970 - 1",
    "2**1024 - 2**970",
    "-(10**400)",
)
EDGES = samples(
    "0.0",
    "-0.0",
    "1.0",
    "-1.0",
    "0.5",
    "-2.5",
    "2.675",
    "5e-324",
    "709.9",
    "2.0**53",
    "1.7976931348623157e308",
    "-1e308",
    "float('inf')",
    "float('-inf')",
    "float('nan')",
)
POSITIVE = samples("0.0", "1.0", "0.5", "7.25", "1e-200", "1e200", "float('inf')", "float('nan')")
PLACES = samples("0", "1", "2", "-1", "-308", "-400", "323", "400", "None", "1.0")

CLASSES = """
class Count(int):
    pass

class Length(float):
    pass

class Indexed:
    def __init__(self, number):
        self.number = number
    def __index__(self):
        return self.number

class Amount:
    def __init__(self, number):
        self.number = number
    def __abs__(self):
        return abs(self.number)
    def __int__(self):
        return self.number
    def __float__(self):
        return self.number / 2
    def __round__(self, places=None):
        return self.number, places
    def __rdivmod__(self, other):
        return other, self.number
    def __pow__(self, exponent, modulus=None):
        return self.number, exponent, modulus
"""

INT_ROWS = [
    row("int()", "int(), int(a), int(p)", a="int", p="bool"),
    row("int()", "int(x)", x=EDGES, partial=ROUNDED),
    row("int()", "int(s, base=b)", s=samples("'11'", "' -7 '", "b'10'", "11"), b=COUNT),
    row("int()", "int(Count(a)), int(Indexed(a)), int(Amount(a))", a="int", wrong_types=False),
    row("bool()", "bool(), bool(a), bool(x)", a="int", x="float"),
    row("+, -, *", "a + b, a - b, -a, +a, a * b", a="int", b="int", wrong_types=False),
    row("+, -, *", "p + q, -p, +p, ~p, p - a", p="bool", q="bool", a="int"),
    row("//, %", "a // b, a % b", a="int", b="int", partial=FLOAT_RESULT),
    row("/", "a / b", a=SMALL, b=SMALL),
    row("/", "a / b", a=HUGE, b=HUGE, partial=LARGE),
    row("/", "int(a / b), round(a / b), a / b < 2", a=between(-99, 99), b=between(-50, 50)),
    row("**", "a**n", a=SMALL, n=between(-3, 9), partial=FLOAT_RESULT),
    row("<<, >>", "a << n, a >> n", a="int", n=COUNT),
    row("&, |, ^, ~", "a & b, a | b, a ^ b, ~a", a=between(-40, 40), b=between(-40, 40)),
    row("&, |, ^, ~", "p & q, p | q, p ^ q, p & 3", p="bool", q="bool"),
    row("==, <, <=", "a == b, a != b, a < b, a <= b, a > b, a >= b", a="int", b="int"),
    row("abs()", "abs(a), abs(Count(a)), abs(Amount(a))", a="int", wrong_types=False),
    row("abs()", "abs(a)", a="int | bool"),
    row("divmod()", "divmod(a, b)", a="int", b="int", partial=FLOAT_RESULT),
    row("divmod()", "divmod(Count(a), 3), divmod(a, Amount(2))", a="int", wrong_types=False),
    row("pow()", "pow(a, n, m)", a=SMALL, n=between(-2, 6), m=SMALL),
    row("pow()", "pow(base=a, exp=2), pow(a, 3, mod=7), pow(Amount(a), 2, 5)", a="int"),
    row("round()", "round(a), round(a, n), round(number=a, ndigits=n)", a="int", n=between(-3, 2)),
    row("round()", "round(Amount(a)), round(Amount(a), 2), round(Count(a), -1)", a=SMALL),
    row("bit_length, bit_count", "a.bit_length(), a.bit_count()", a=between(-300, 300)),
    row("bit_length, bit_count", "a.bit_length(), a.bit_count()", a=HUGE, partial=LARGE),
    row(
        "to_bytes",
        "a.to_bytes(n, order, signed=p)",
        a=samples("0", "-1", "127", "128", "-128", "-129", "255", "256", "65535"),
        n=between(-1, 3),
        order=samples("'big'", "'little'", "'middle'", "None"),
        p="bool",
    ),
    row("from_bytes", "int.from_bytes(b), int.from_bytes(b, 'little', signed=True)", b="bytes"),
    row(
        "as_integer_ratio, conjugate, real, imag, numerator, denominator",
        "a.as_integer_ratio(), a.conjugate(), a.real, a.imag, a.numerator, a.denominator",
        a="int | bool",
        wrong_types=False,
    ),
]

FLOAT_ROWS = [
    row("float()", "float(), float(a)", a=HUGE),
    row("float()", "float(Length(a)), float(Indexed(a)), float(Amount(a))", a=SMALL),
    row("+, -, *, /", "x + y, x - y, x * y, -x, +x, abs(x)", x=EDGES, y=EDGES),
    row("+, -, *, /", "x / y", x=EDGES, y=EDGES),
    row("+, -, *, /", "x + a, a * x, a / x", x=EDGES, a=SMALL, wrong_types=False),
    row("//, %, divmod()", "x // y, x % y, divmod(x, y)", x=EDGES, y=EDGES, partial=OPEN),
    row("**", "x**y", x=POSITIVE, y=EDGES, partial=OPEN),
    row("**", "x**2, x**-3, 2**x", x=EDGES, partial=OPEN),
    row("==, <, <=", "x == y, x != y, x < y, x <= y, x > y, x >= y", x=EDGES, y=EDGES),
    row(
        "==, <, <=",
        "x == a, a != x, x < a, a <= x, x > a, a >= x",
        x=EDGES,
        a=HUGE,
        partial=ROUNDED,
    ),
    row("round()", "round(x)", x=EDGES, partial=ROUNDED),
    row("round()", "round(x, n)", x=EDGES, n=PLACES, partial=OPEN),
    row(
        "is_integer, conjugate, real, imag",
        "x.is_integer(), x.conjugate(), x.real, x.imag",
        x=EDGES,
    ),
    row("as_integer_ratio", "x.as_integer_ratio()", x=EDGES, partial=OPEN),
    row("hex", "x.hex()", x=EDGES, partial=OPEN),
    row(
        "fromhex",
        "float.fromhex(x().hex())",
        x=samples(*[f"lambda: {edge}" for edge in EDGES.expressions]),
    ),
    row("fromhex", "float.fromhex(s)", s=text("0x1f.p-"), partial="symbolic text is read in full"),
]

ELEMENTARY = (
    "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 log log10 log1p log2 "
    "sin sinh tan tanh frexp ulp"
)
EXACT = "sqrt fabs isnan isinf isfinite degrees radians"
TWO_FLOATS = "atan2 fmod remainder nextafter pow hypot log"

MATH_ROWS = [
    row("pi, e, tau, inf, nan", "math.pi, math.e, math.tau, math.inf, math.nan"),
    *[row(name, f"math.{name}(x)", x=EDGES, partial=OPEN) for name in ELEMENTARY.split()],
    *[row(name, f"math.{name}(x)", x=EDGES) for name in EXACT.split()],
    *[
        row(name, f"math.{name}(x, y)", x=EDGES, y=EDGES, partial=OPEN)
        for name in TWO_FLOATS.split()
    ],
    row(
        "floor, ceil, trunc", "math.floor(x), math.ceil(x), math.trunc(x)", x=EDGES, partial=ROUNDED
    ),
    row("sqrt", "math.sqrt(a)", a=SMALL),
    row("sqrt", "int(math.sqrt(a)), math.ceil(math.sqrt(a))", a=between(0, 200)),
    row(
        "floor, ceil", "math.floor(a / b), math.ceil(a / b)", a=between(-99, 99), b=between(-50, 50)
    ),
    row("log", "math.log(a), math.log2(a), math.log10(a)", a=HUGE, partial=OPEN),
    row("modf", "math.modf(x)", x=EDGES, partial=OPEN),
    row("copysign", "math.copysign(x, y)", x=EDGES, y=samples("0.0", "-0.0", "-3", "2.5")),
    row("isclose", "math.isclose(x, y), math.isclose(x, y, abs_tol=0.6)", x=EDGES, y=EDGES),
    row(
        "ldexp",
        "math.ldexp(x, n)",
        x=EDGES,
        n=samples("0", "-3", "1023", "1024", "2097", "-1074", "-1075", "-2000", "10**30", "1.0"),
        partial="each exponent is tried in turn",
    ),
    row("gamma, lgamma", "math.gamma(a), math.lgamma(a)", a=between(-2, 5), partial=OPEN),
    row("gamma, lgamma", "math.gamma(x), math.lgamma(x)", x=EDGES, partial=OPEN),
    row("dist", "math.dist(p, q)", p="tuple[int, int]", q="list[float]", partial=OPEN),
    row("fsum", "math.fsum([x, 0.1, y, 1e100, 0.2, -1e100])", x=EDGES, y=EDGES, partial=OPEN),
    row("prod", "math.prod(xs), math.prod(xs, start=a)", xs="list[int]", a=SMALL),
    row("isqrt", "math.isqrt(a)", a=between(-2, 300)),
    row(
        "gcd, lcm", "math.gcd(a, b), math.lcm(a, b), math.gcd(a, 360), math.lcm()", a=SMALL, b=SMALL
    ),
    row("gcd, lcm", "math.gcd(a, b), math.lcm(a, b, 6)", a=HUGE, b=HUGE, partial=LARGE),
    row("factorial", "math.factorial(n)", n=COUNT),
    row("comb, perm", "math.comb(n, k), math.perm(n, k), math.perm(n)", n=COUNT, k=between(-1, 5)),
]

# A draw is a choice, so each row gives what holds whatever is drawn.
CHOICE = "each draw is a choice"
RANDOM_ROWS = [
    row("random, seed", "random.seed(a)\n0 <= random.random() < 1", a="int", partial=CHOICE),
    row("randint", "a <= random.randint(a, b) <= b", a=SMALL, b=SMALL, partial=CHOICE),
    row(
        "randrange",
        "random.randrange(a, b, c) in range(a, b, c), random.randrange(b) < b",
        a=SMALL,
        b=SMALL,
        c=between(-2, 3),
        wrong_types=False,
        partial=CHOICE,
    ),
    row("uniform", "0 <= random.uniform(0, 2) <= 2", partial=CHOICE),
    row(
        "getrandbits, randbytes",
        "random.getrandbits(n) < 2**n, len(random.randbytes(n))",
        n=between(-1, 3),
        partial=CHOICE,
    ),
    row("choice", "random.choice(xs) in xs", xs="list[int]", wrong_types=False, partial=CHOICE),
    row(
        "choices",
        "[len(random.choices(xs, w, k=n)) for w in (None, [1] * len(xs))]",
        xs="list[int]",
        n=between(-1, 2),
        wrong_types=False,
        partial=CHOICE,
    ),
    row(
        "shuffle",
        "ys = list(range(n))\nrandom.shuffle(ys)\nsorted(ys)",
        n=between(0, 3),
        partial=CHOICE,
    ),
    row(
        "sample",
        "len(set(random.sample(range(3), n))), random.sample([7], 2, counts=[2])",
        n=between(-1, 4),
        partial=CHOICE,
    ),
    row(
        "gauss, normalvariate, expovariate",
        "random.gauss(3, 0), random.normalvariate(3, 0), random.expovariate(2) >= 0",
        partial=CHOICE,
    ),
    row(
        "Random, SystemRandom", "random.Random(1).randint(2, 2), random.SystemRandom().choice([3])"
    ),
]

SECTIONS = [
    Section("int and bool", INT_ROWS, setup=CLASSES),
    Section("float", FLOAT_ROWS, setup=CLASSES),
    Section("math", MATH_ROWS, setup="import math"),
    Section("random", RANDOM_ROWS, setup="import random"),
]
