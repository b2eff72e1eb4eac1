"""str, bytes, formatting, numerals, and the module string."""

from conformance.table import Row, Section, between, row, samples, text

WORDS = text("ab")
SPACED = text("ab \t\n\x1c\u2003")
CASED = text("aB1 'ßΣσǅİﬃ")
KINDS = text("aZ7_ \n²½٣é")
BOUND = "int | None"
SMALL = between(-2, 7)
DATA = samples("b''", "b'a'", "b'abab'", "b' a\\x1cB\\n'", "b'Ab 1\\r\\nb'", "b'\\xe9A'", "b'12'")
NEEDLE = samples("b''", "b'a'", "b'ab'", "'a'")
ERRORS = samples("'strict'", "'ignore'", "'replace'", "'backslashreplace'")
ENCODINGS = samples("'utf-8'", "'UTF8'", "'ascii'", "'latin-1'", "None")

ESCAPES = "the repr of a symbolic text is open where it needs an escape"
FLOATS = "the text of a symbolic float is open"
HUGE = "the digits of a symbolic int past 2⁶⁴ are open"
NUMBERS = samples("0", "7", "-42", "1000")

CLASSES = """
class Named:
    def __init__(self, text):
        self.text = text
    def __repr__(self):
        return self.text

class Shown(Named):
    def __str__(self):
        return "str"
    def __format__(self, spec):
        return spec + self.text

class Word(str):
    pass

def message_of(convert, encoding):
    try:
        return convert(encoding)
    except UnicodeError as error:
        return str(error)

class Sink:
    def __init__(self):
        self.seen = []
    def write(self, text):
        self.seen.append(text)
    def flush(self):
        self.seen.append(None)
"""


def with_specs(value: str, specs: str, **options: str) -> Row:
    """The specifications stay constants, as they are in programs."""
    calls = ", ".join(f"format(x, {spec!r})" for spec in specs.split("|"))
    return row("format", calls, x=samples(*value.split("|")), **options)


SEARCHES = ["find", "rfind", "index", "rindex", "count", "startswith", "endswith"]
CASES = ["lower", "upper", "swapcase", "title", "capitalize"]
TESTS = ["isalnum", "isalpha", "isascii", "isdigit", "isspace"]
CASE_TESTS = ["islower", "isupper", "istitle"]
UNICODE_TESTS = ["isdecimal", "isnumeric", "isprintable", "isidentifier"]
STRIPS = ["strip", "lstrip", "rstrip"]
CUTS = ["partition", "rpartition", "removeprefix", "removesuffix"]
PADS = ["ljust", "rjust", "center"]

STR = [
    row("+, *", "s + t, s * 2, n * 'ab'", s="str", t="str", n=between(-1, 3)),
    row("==, <", "s == t, s != t, s < t, s >= t", s=WORDS, t=WORDS),
    row("in", "t in s", s=WORDS, t=WORDS),
    row("[]", "s[i]", s="str", i="int"),
    row("[]", "s[i:j:k]", s="str", i=BOUND, j=BOUND, k=between(-2, 2)),
    row("len, iter", "len(s), bool(s), list(s)", s="str"),
    *(row(name, f"s.{name}(t)", s=WORDS, t=WORDS) for name in SEARCHES + CUTS),
    *(row(name, f"s.{name}(t, i, j)", s=WORDS, t=WORDS, i=SMALL, j=BOUND) for name in SEARCHES),
    row("count", "s.count('aa', i)", s=text("aaab"), i=SMALL),
    row("startswith", "s.startswith(ts)", s=WORDS, ts=samples("()", "('b', 'ab')", "('a', 1)")),
    *(row(name, f"s.{name}()", s=CASED) for name in [*CASES, "casefold", *CASE_TESTS]),
    *(row(name, f"s.{name}()", s=KINDS) for name in TESTS + UNICODE_TESTS),
    *(row(name, f"s.{name}(), s.{name}(None), s.{name}(t)", s=SPACED, t=WORDS) for name in STRIPS),
    *(row(name, f"s.{name}(n), s.{name}(n, t)", s=WORDS, n=SMALL, t=text("*")) for name in PADS),
    row("zfill", "s.zfill(n)", s=text("+-1"), n=SMALL),
    row("expandtabs", "s.expandtabs()", s=samples("''", "'a\\t'", "'a\\n\\tb'")),
    row("expandtabs", "'a\\tbc\\t'.expandtabs(tabsize=n)", n=between(-1, 4)),
    *(
        row(name, f"s.{name}({arguments})", s=letters, n=between(-1, 2))
        for name in ("split", "rsplit")
        for arguments, letters in [("maxsplit=n", SPACED), ("'aa', n", text("aaab"))]
    ),
    row("split", "s.split()", s=samples("''", "' '", "' a b'")),
    row("split", "s.split('a')", s=samples("''", "'a'", "'bab'")),
    row("split", "s.split('')", s=WORDS),
    row("splitlines", "s.splitlines(keep)", s=text("a\r\n\x85"), keep="bool"),
    row("join", "s.join(xs), s.join(iter(xs))", s=WORDS, xs="list[str]"),
    row("replace", "s.replace(t, 'xy'), s.replace(t, '', n)", s=WORDS, t=WORDS, n=SMALL),
    row("replace", "s.replace('a', 'b')", s=WORDS),
    row("translate, maketrans", "s.translate(str.maketrans('ab', t, 'c'))", s=text("abc"), t=WORDS),
    row(
        "translate, maketrans",
        "s.translate(str.maketrans({'a': image}))",
        s=WORDS,
        image=samples("'xy'", "None", "66", "-1", "1.5"),
    ),
    row("encode", "s.encode(e, errors=h)", s=text("aé€😀\ud800"), e=ENCODINGS, h=ERRORS),
    row("format", "'{1}{{{0:>3}}}{k[0]!s}{0.__class__.__name__}'.format(s, 5, k=[s])", s=WORDS),
    *(
        row("format", f"{template!r}.format(n, 'x', k=4)", n=samples("3", "-12"))
        for template in ("{}{!r}", "{:{k}}", "{}{0}", "{2}", "{j}", "{", "}", "{!x}")
    ),
    row("encode", "message_of(s.encode, 'ascii'), message_of(s.encode().decode, 'ascii')", s=KINDS),
    row("format_map", "'{a}-{b:3}'.format_map({'a': s, t: 1})", s=WORDS, t=WORDS),
    row("%", "'%s|%-3s|%.1s|%%' % (s, s, s), '%(k)4s' % {'k': s}", s=WORDS),
    row("%", "'%+05d' % n", n=NUMBERS),
    row("%", "'%d|%#x|%.3o|%*d|% i' % (2**70, -255, 8, -4, 7, True)"),
    *(
        row("%", f"{each!r} % x", x="float", partial=FLOATS)
        for each in ("%f", "%8.2e", "%-+7g", "%d")
    ),
    *(row("%", f"{bad!r} % (65,)") for bad in ("%s%s", "", "%", "%q", "%(k)s")),
    row("%", "'%c%r' % (n, None)", n=samples("65", "-1")),
    row(
        "subclasses", "w = Word(s)\nw.upper(), f'{w:>4}.', w + w, w in s, '-'.join([w, s])", s=WORDS
    ),
]

BYTES = [
    row("bytes", "bytes(x)", x=samples("2", "-1", "[1, 255]", "[256]", "b'a'", "'a'", "None")),
    row("bytes", "bytes(s, 'utf-8'), str(s.encode(), 'utf-8')", s=text("aé")),
    row("+, *, <, []", "b + c, b * 2, b < c, b[1:], list(b), b[i]", b="bytes", c="bytes", i=SMALL),
    row("in", "x in b", b=DATA, x=samples("97", "256", "b'ab'", "'a'")),
    *(row(name, f"b.{name}(c, i)", b=DATA, c=NEEDLE, i=SMALL) for name in SEARCHES),
    *(row(name, f"b.{name}(c)", b=DATA, c=NEEDLE) for name in [*CUTS, *STRIPS, "split", "rsplit"]),
    *(
        row(name, f"b.{name}()", b=DATA)
        for name in [*CASES, *TESTS, *CASE_TESTS, "strip", "split", "splitlines", "expandtabs"]
    ),
    *(row(name, f"b.{name}(n)", b=DATA, n=SMALL) for name in [*PADS, "zfill"]),
    row("join, replace", "c.join([b, b]), b.replace(c, b'-')", b=DATA, c=NEEDLE),
    row("translate, maketrans", "b.translate(bytes.maketrans(b'a', b'x'), c)", b=DATA, c=NEEDLE),
    row("%", "b'%s|%3b|%c|%02x|%a' % (b, bytearray(b), 65, 10, 'é')", b=DATA),
    row("+, split", "b + bytearray(c), b.split(memoryview(c))", b=DATA, c=samples("b'a'", "b''")),
    row("hex", "b.hex(), b.hex(':', n)", b=DATA, n=between(-2, 2)),
    row("fromhex", "bytes.fromhex(s)", s=samples("''", "'0aFF'", "' 00 '", "'0'", "'0g'")),
    row(
        "decode",
        "b.decode(e, h)",
        b=samples("b'a'", "'é€'.encode()", "b'\\xe2\\x82'", "b'\\xed\\xa0a'", "b'\\xff'"),
        e=ENCODINGS,
        h=ERRORS,
    ),
]

INT_NUMERALS = (
    "' +1_0 '|'-07'|'0x_fF'|'0b11'|'0o8'|'0_0'|'1__0'|'_1'|'1_'|'- 1'|'٣2'|'²'|'\\x1c1'|''"
)
FLOAT_NUMERALS = "'1.5'|' -.5e+2 '|'1_0.'|'٣e1'|'-Infinity'|'1e999'|'.'|'1e'|'1_.0'|'0x1'|b'2'"

BUILT_INS = [
    row("ord", "ord(s)", s="str"),
    row("chr", "chr(n)", n=samples("0", "65", "0xD800", "0x10FFFF", "0x110000", "-1", "2**40")),
    row("bin, oct, hex", "bin(n), oct(n), hex(n)", n=between(-20, 20), partial=HUGE),
    row("bin, oct, hex", "bin(-(2**70)), oct(2**70), hex(2**70 - 1)"),
    row("str, repr", "str(n), repr(n)", n="int", partial=HUGE),
    row("str", "len(str(10**4299))"),
    row("str", "str(10**4300)"),
    row("str, repr", "str(x), repr(x)", x="float", partial=FLOATS),
    row("str", "str(), str(b), str(None), str(...), str(object=b)", b="bool"),
    row("repr, ascii", "repr(s), ascii(s)", s=text("a'\"\\\né\u200b😀"), partial=ESCAPES),
    row("repr", "repr(b)", b="bytes", partial=ESCAPES),
    row("repr", "repr([(), {1: [2]}, set(), frozenset([1]), range(3), slice(4)])"),
    row("repr", "repr([(b,), {None: b}])", b="bool", wrong_types=False),
    row("repr", "repr({n: 1}.items()), repr(range(0, 9, n))", n=SMALL),
    row("repr", "xs = [n]\nxs.append({1: xs, 2: (xs,)})\nrepr(xs)", n=SMALL, partial=FLOATS),
    row("repr, str", "repr([Named(s)]), str(Named(s)), str(Shown(s))", s=WORDS),
    row("f-strings", "x = Shown(s)\nf'{x}|{x!r}|{x!s:.2}|{x:{n}}|{n=}'", s=WORDS, n=SMALL),
    with_specs("''|'ab'|'abcde'", "|4|*^5|>4.1|04"),
    with_specs("0|-7|1234567|True", "|5|+05d|,|#_b|*=+9X|08,| #o"),
    with_specs("65|-1", "^3c"),
    with_specs(
        "0.0|-0.0004|2.5|1234567.891|1e16|1e999|3", ".2f|z.1f|012,.1f|+.3e|#g|.0%|G", partial=FLOATS
    ),
    with_specs("100.0|0.5|1e22", "8|.3|#.1", partial=FLOATS),
    row("format", "format(x, s)", x=samples("1", "'a'", "None"), s=samples("'.1'", "'+'", "',,'")),
    row("int", "int(s)", s=samples(*INT_NUMERALS.split("|"))),
    row("int", "int(s, b)", s=samples(*INT_NUMERALS.split("|")), b=samples("0", "2", "16", "37")),
    row(
        "float",
        "float(s)",
        s=samples(*FLOAT_NUMERALS.split("|")),
        partial="the value of a symbolic numeral is open, though not whether it is well formed",
    ),
    row("print", "print()\nprint(s, 1, [None], sep=t, end=t, flush=True)", s=WORDS, t="str | None"),
    row("print", "out = Sink()\nprint(s, Shown(s), file=out, flush=True)\nout.seen", s=WORDS),
]

CONSTANTS = (
    "ascii_letters, ascii_lowercase, ascii_uppercase, digits, hexdigits, octdigits, printable, "
    "punctuation, whitespace"
)

OUTLINED = "a match in a text of any length is known only in outline"

STRING = [
    row(CONSTANTS, ", ".join(f"string.{name}" for name in CONSTANTS.split(", "))),
    row("capwords", "string.capwords(s), string.capwords(s, 'b')", s=text("aB b")),
    *(
        row(
            "Template",
            f"string.Template(s).{method}({{'a': 1}}, aa=2)",
            s=text("$$a{} "),
            partial=OUTLINED,
        )
        for method in ("substitute", "safe_substitute")
    ),
    row("Formatter", "list(string.Formatter().parse('a{{{0.b!r:>{c}}'))"),
]

SUBJECT = text("ab1 ")
RE = [
    *(
        row(name, f"m = re.{name}(r'(?P<x>a)(b)?', s); m and (m.groups(), m.span())", s=SUBJECT)
        for name in ("match", "fullmatch", "search")
    ),
    row(
        "compile, Pattern, Match",
        "m = re.compile('(?P<x>A)|b', re.I).search('1ab', 1); "
        "repr(m), repr(m.re), m.groupdict(), m.lastgroup, m.expand(r'[\\g<x>]'), m.pos",
    ),
    row("findall", "re.findall(r'[ab]+', s)", s=SUBJECT, partial=OUTLINED),
    row("finditer", "[m.end() for m in re.finditer('a', s)]", s=SUBJECT),
    row("split", "re.split(r' +', s)", s=SUBJECT, partial=OUTLINED),
    row("sub", "re.sub(r'\\d', '#', s)", s=SUBJECT),
    row("subn", "re.subn(r'(a)b?', r'<\\1>', s, count=1)", s=SUBJECT),
    row("escape", "re.escape('a.b c'), re.escape(b'[')"),
]

SECTIONS = [
    Section("str", STR, CLASSES),
    Section("bytes", BYTES),
    Section("Built-ins for text", BUILT_INS, CLASSES),
    Section("re", RE, "import re"),
    Section("string", STRING, "import string"),
]
