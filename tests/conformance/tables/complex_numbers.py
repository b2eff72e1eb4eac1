"""complex and cmath."""

from conformance.table import Section, between, row, samples

OPEN = "the result for symbolic parts is left open"
PART = samples("0.0", "-0.0", "1.0", "-2.5", "1e308", "float('inf')", "float('nan')")
NUMBER = samples("0j", "1 + 2j", "-0.5j", "complex(1e308, 1e308)", "complex('inf-1j')", "3", "-2.5")
TEXT = samples(
    "'1+2j'", "' ( -j ) '", "'1e-2-3E+1J'", "'1_0'", "'1 + 2j'", "'j+1'", "''", "'infj'", "'1__0j'"
)
PARTS = "def parts(z):\n    return z.real, z.imag\n"

COMPLEX_ROWS = [
    row("complex(), real, imag", "parts(complex(x, y))", x=PART, y=PART),
    row("complex()", "parts(complex(z, w))", z=NUMBER, w=NUMBER),
    row("complex()", "parts(complex(s))", s=TEXT, partial=OPEN),
    row(
        "+, -, *",
        "[parts(v) for v in (z + 1j, w - z * 1j, -z * w)]",
        z=NUMBER,
        w=NUMBER,
        partial=OPEN,
    ),
    row("/", "parts(z / (w + 0j))", z=NUMBER, w=NUMBER, partial=OPEN),
    row("**", "parts((z + 0j) ** w)", z=NUMBER, w=NUMBER, partial=OPEN),
    row("**", "parts(n**0.5)", n=between(-4, 1), partial=OPEN),
    row(
        "abs(), conjugate, bool()",
        "z = complex(x, y)\nabs(z), parts(z.conjugate()), bool(z)",
        x=PART,
        y=PART,
        partial=OPEN,
    ),
    row(
        "==, hash()",
        "z == w, z != w, hash(z), {3 + 0j: 1}.get(z)",
        z=NUMBER,
        w=NUMBER,
        partial=OPEN,
    ),
    row("repr()", "repr(complex(x, y))", x=PART, y=PART, partial=OPEN),
    row(
        "format()",
        "format(1.5 - 20j, s)",
        s=samples("'.2f'", "'>14'", "'+.1'", "'010'", "'d'", "'#'"),
    ),
]

FUNCTIONS = "acos acosh asin asinh atan atanh cos cosh exp log log10 sin sinh sqrt tan tanh"
ANYWHERE = """
import cmath

def everywhere(function):
    sizes, found = (-0.0, 1.0, -0.4, 710.0, 1e-310, -1e308, cmath.inf, cmath.nan), []
    for x in sizes:
        for y in sizes:
            try:
                found.append(repr(function(complex(x, y))))
            except (ValueError, OverflowError) as error:
                found.append(str(error))
    return found
"""

CMATH_ROWS = [
    *[row(name, f"everywhere(cmath.{name})") for name in FUNCTIONS.split()],
    row("phase, polar", "everywhere(cmath.phase), everywhere(cmath.polar)"),
    row("rect", "everywhere(lambda z: cmath.rect(z.real, z.imag))"),
    row(
        "isfinite, isinf, isnan",
        "z = complex(x, y)\ncmath.isfinite(z), cmath.isinf(z), cmath.isnan(z)",
        x=PART,
        y=PART,
    ),
    row("isclose", "everywhere(lambda z: cmath.isclose(z, 1 + 1j, abs_tol=1.2))"),
]

SECTIONS = [
    Section("complex", COMPLEX_ROWS, setup=PARTS),
    Section("cmath", CMATH_ROWS, setup=ANYWHERE),
]
