"""Random regular expressions, and texts that often match them."""

import re
import warnings

LETTERS = "aabbc1_ \nA\u017f"
SETS = (".", r"\d", r"\w", r"\W", r"\s", r"\S", "[ab]", "[^a]", "[a-c1]", r"[^\w\n]", "[r-t]")
# Their cases are not one to one, or lie past the first plane.
ODD_LETTERS = (
    "iI\u0130\u0131kK\u212a\xb5\u03bc\u039c\u03c2\u03c3\u03a3\xdf\u1e9e"
    "\u0345\u03b9\u01c4\u01c5\u01c6\u0390\u1fd3\ufb05\ufb06\u0663\x1c\x85"
)
LOOKS_BACK = (
    r"\1",
    r"\2",
    r"(?i:\1)",
    "(?(1)a|b)",
    "(?(2)b)",
    "(?<=a)",
    "(?<=(.))",
    r"(?<!\w)",
    "(?<!a|b)",
    r"(?<=\b.)",
)
ANCHORS = ("^", "$", r"\A", r"\Z", r"\b", r"\B")
ROUNDS = ("*", "*", "+", "+", "?", "?", "{2}", "{1,2}", "{,2}", "{2,}", "{0}", "{1,6}")
FLAGS = (0, 0, 0, 0, re.I, re.M, re.S, re.A, re.I | re.A, re.X)
SYNTAX = [*r"()[]{}|*+?^$\.-,#:=!<>&ab0128 ixP", "(?", "(?P<n>", "(?P=n)", r"\x4", r"\N{EM DASH}"]


def atom(random, depth, captures):
    draw = random.random()
    if depth == 0 or draw < 0.45:
        return re.escape(random.choice(LETTERS)) if random.random() < 0.6 else random.choice(SETS)
    if draw < 0.52:
        return random.choice(LOOKS_BACK if captures else LOOKS_BACK[:6])
    opening = random.choice(("(", "(", "(", "(", "(?:", "(?:", "(?=", "(?!", "(?>", "(?i:"))
    if opening == "(" and not captures:
        opening = "(?:"
    # CPython itself leaves stale groups behind in a lookahead that fails.
    return f"{opening}{choice(random, depth - 1, captures and opening != '(?!')})"


def piece(random, depth, captures):
    draw = random.random()
    if draw < 0.1:
        return random.choice(ANCHORS)
    if draw < 0.55:
        return atom(random, depth, captures)
    if draw < 0.6:
        # Possessive repeats of more than a character differ between the patch releases.
        return atom(random, 0, captures) + random.choice(ROUNDS) + "+"
    return atom(random, depth, captures) + random.choice(ROUNDS) + random.choice(("", "", "?"))


def choice(random, depth, captures):
    return "|".join(
        "".join(piece(random, depth, captures) for _ in range(random.choice((0, 1, 1, 2, 2, 3))))
        for _ in range(random.choice((1, 1, 1, 2, 3)))
    )


def valid_pattern(random):
    while True:
        try:
            return re.compile(choice(random, 2, True), random.choice(FLAGS))
        except re.error:
            continue


def pattern_of_odd_letters(random):
    first, last, other = (*sorted(random.choices(ODD_LETTERS, k=2)), random.choice(ODD_LETTERS))
    forms = (
        "{2}",
        "[^{2}]",
        "[{0}{2}]",
        "[{0}-{1}]",
        "[^{0}-{1}]",
        "{0}|{2}",
        r"(.)\1",
        r"[\W{2}]",
        r"\b{2}",
    )
    return random.choice(forms).format(first, last, other)


def scrambled_pattern(random):
    """Pieces of syntax in any order, which CPython may refuse."""
    return "".join(random.choices(SYNTAX, k=random.randint(1, 7)))


def text(random, shortest=0, longest=6):
    letters = random.sample(LETTERS, random.randint(2, 5))
    return "".join(random.choices(letters, k=random.randint(shortest, longest)))


def in_cpython(source, call):
    namespace = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        exec(source, namespace)
        return eval(call, namespace)
