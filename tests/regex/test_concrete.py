"""Random patterns and texts, against CPython. REGEX_SEED draws others, REGEX_PATTERNS more."""

import os
from random import Random

from regex.patterns import (
    ODD_LETTERS,
    in_cpython,
    pattern_of_odd_letters,
    scrambled_pattern,
    text,
    valid_pattern,
)

SEED = os.environ.get("REGEX_SEED", "0")
PATTERNS = int(os.environ.get("REGEX_PATTERNS", "400"))

OBSERVE = r"""
import re

def found(match):
    return match and (match.regs, match.groups(), match.lastindex)

def observe(source, flags, text):
    try:
        pattern = re.compile(source, flags)
    except re.error as error:
        return str(error)
    return (
        pattern.flags,
        found(pattern.match(text)),
        found(pattern.fullmatch(text)),
        found(pattern.search(text, 1, 5)),
        [found(match) for match in pattern.finditer(text)],
        pattern.split(text),
        pattern.findall(text),
        pattern.sub(r"<\g<0>>" if isinstance(text, str) else b"-", text),
    )
"""
COMPARE = """
def main():
    return [(case, observe(*case), seen) for case, seen in {!r} if observe(*case) != seen][:3]
"""


def assert_agrees(cli, cases):
    expected = in_cpython(OBSERVE, f"[observe(*case) for case in {cases!r}]")
    cli.write("cases.py", OBSERVE + COMPARE.format(list(zip(cases, expected, strict=True))))
    result = cli.json("run", "cases.py::main", "--timeout=100")
    assert (result["outcome"], result.get("value")) == ("return", "[]"), result


def test_matches(cli):
    random = Random(SEED)
    patterns = [valid_pattern(random) for _ in range(PATTERNS)]
    cases = [(each.pattern, each.flags, text(random)) for each in patterns for _ in range(3)]
    cases += [(source.encode(), flags & ~32, text.encode()) for source, flags, text in cases[:150]]
    assert_agrees(cli, cases)


def test_case_is_ignored_as_in_cpython(cli):
    random = Random(SEED)
    cases = [
        (
            pattern_of_odd_letters(random),
            random.choice((2, 2, 258)),
            "".join(random.sample(ODD_LETTERS, 12)),
        )
        for _ in range(PATTERNS // 4)
    ]
    assert_agrees(cli, cases)


def test_syntax(cli):
    random = Random(SEED)
    texts = ("ab0", "a-b,1 ", "{1}#", "AB\n")
    cases = [
        (scrambled_pattern(random), random.choice((0, 64)), random.choice(texts))
        for _ in range(2 * PATTERNS)
    ]
    assert_agrees(cli, cases)
