"""decimal."""

from conformance.table import Section, between, row, samples

SETUP = """
import decimal
from decimal import Decimal as D

def flagged(function, **settings):
    with decimal.localcontext(decimal.Context(traps=[], **settings)) as context:
        return repr(function()), sorted(flag.__name__ for flag in context.flags if context.flags[flag])

def cents(n):
    return D(n).scaleb(-2)
"""
VALUES = samples(
    *[
        f"D('{text}')"
        for text in (
            "0",
            "-0.00",
            "3",
            "-0.125",
            "999.95",
            "7E+3",
            "9.99E+9",
            "1E-12",
            "1E+500",
            "-NaN12",
            "sNaN",
            "Inf",
            "-Inf",
        )
    ]
)
MODES = samples(
    *[
        f"'ROUND_{mode}'"
        for mode in ("UP", "DOWN", "05UP", "CEILING", "FLOOR", "HALF_UP", "HALF_DOWN", "HALF_EVEN")
    ]
)
CENTS = between(-2000, 2000)
NARROW = "prec=4, Emax=9, Emin=-9, rounding=mode"
BLURRED = (
    "a result that had to be rounded to the precision is known to 12 places, and its text is open"
)

ROWS = [
    row(
        "Decimal, as_tuple",
        "tuple(D(x).as_tuple())",
        x=samples(
            "' 1_0.50 '",
            "'.5e3'",
            "'1e'",
            "'١٢'",
            "'-infinity'",
            "'nan01'",
            "0.1",
            "(1, (1, 2), -1)",
            "None",
        ),
        partial="a float is known by its sign and size alone, and a text of any length is open",
    ),
    row(
        "+, -, *",
        f"[flagged(f, {NARROW}) for f in (lambda: a + b, lambda: a - b, lambda: a * b)]",
        a=VALUES,
        b=VALUES,
        mode=MODES,
    ),
    row(
        "/, //, %, divmod()",
        f"[flagged(f, {NARROW}) for f in (lambda: a / b, lambda: a // b, lambda: divmod(a, b))]",
        a=VALUES,
        b=VALUES,
        mode=MODES,
    ),
    row(
        "==, <, compare, max, min",
        "flagged(lambda: (a == b, a < b, a.compare(b), a.max(b), a.min(b)))",
        a=VALUES,
        b=VALUES,
    ),
    row(
        "quantize, to_integral_value, normalize",
        f"flagged(lambda: (a.quantize(b), a.to_integral_value(), a.normalize()), {NARROW})",
        a=VALUES,
        b=VALUES,
        mode=MODES,
    ),
    row(
        "int(), float(), round(), hash(), as_integer_ratio",
        "int(a), float(a), round(a), hash(a), a.as_integer_ratio()",
        a=VALUES,
    ),
    row("format()", "format(a, f)", a=VALUES, f=samples("'.2f'", "'*>+12,.1%'", "'f'", "''")),
    row("scaleb, str()", "str(cents(a) * 3 - cents(b))", a=CENTS, b=CENTS),
    row("quantize", "int(cents(a).quantize(D('0.1'), mode) * 10)", a=CENTS, mode=MODES),
    row("/", "str(D(a) / 8), cents(a) // 3 == a // 300", a=CENTS),
    row(
        "/",
        "int((cents(a) / b).quantize(D('0.01')) * 100)",
        a=CENTS,
        b=between(-3, 7),
        partial=BLURRED,
    ),
    row("**", "str(cents(a) ** 2)", a=CENTS),
    row(
        "Context, localcontext, getcontext",
        "with decimal.localcontext(prec=n) as c:\n    x = c.divide(2, 3), decimal.getcontext().prec\nstr(x)",
        n=samples("0", "3", "40"),
    ),
]

SECTIONS = [Section("decimal", ROWS, setup=SETUP)]
