"""Random patterns on a symbol, which only a disjunction ties to some texts.

On a text with a bound, each path must agree with CPython. On one without, some path must.
"""

import os
from random import Random

import pytest

from regex.patterns import in_cpython, text, valid_pattern

SEED = os.environ.get("REGEX_SEED", "0")
PATTERNS = int(os.environ.get("REGEX_PATTERNS", "12"))
LONGEST = 5

OBSERVE = """
import re

PATTERN = re.compile({0.pattern!r}, {0.flags})

def observe(text):
    found = PATTERN.{1}
    if isinstance(found, (str, list)):
        return found
    if hasattr(found, "search"):
        found = found.search() and found.search()
    return found and (found.regs, found.lastindex, found.groups())
"""
PROBE = """
def probe(which: int, text: str):
    {0!r}
    seen = observe(text)
    for number, expected in enumerate({1!r}):
        if which == number:
            return number if seen == expected else "differs"
"""
CALLS = (
    "match(text)",
    "fullmatch(text)",
    "search(text)",
    "search(text, 1)",
    "scanner(text)",
    "match(text, 1, 4)",
    "findall(text)",
    "split(text)",
    "sub('-', text)",
    "sub('', text)",
)


def telling_texts(random, source):
    """A few on which the pattern does different things."""
    texts = [text(random, 0, LONGEST) for _ in range(30)]
    seen = in_cpython(source, f"[observe(text) for text in {texts!r}]")
    return list({repr(each): (text, each) for text, each in zip(texts, seen, strict=True)}.values())


@pytest.mark.parametrize("is_bounded", [True, False], ids=["exact", "outline"])
@pytest.mark.parametrize("number", range(PATTERNS))
def test_paths_cover_cpython(cli, number, is_bounded):
    random = Random(f"{SEED} {number}")
    cases = []
    while len(cases) < 3:
        source = OBSERVE.format(valid_pattern(random), random.choice(CALLS))
        cases = telling_texts(random, source)[:3]
    pre = " or ".join(f"which == {at} and text == {text!r}" for at, (text, _) in enumerate(cases))
    bound = f"len(text) <= {LONGEST}" if is_bounded else "True"
    source += PROBE.format(f"pre: {bound} and ({pre})", [seen for _, seen in cases])
    cli.write("probe.py", source)
    tree = cli.json("explore", "probe.py::probe", "--calls=opaque", "--unroll=8", "--timeout=3")
    leaves = [leaf for leaf in tree["leaves"] if leaf["outcome"] != "cut"]
    if is_bounded or tree["precise"]:
        assert {leaf["value"] for leaf in leaves if leaf["feasible"]} <= {"0", "1", "2"}, source
    if not tree["exhaustive"]:
        pytest.skip("not all paths were followed in time")
    assert {leaf["value"] for leaf in leaves} >= {"0", "1", "2"}, source


# Two equations pin the length where no bound on it shows, and no letter can be guessed.
DENIAL = """
def deny(text: str, key: int):
    {0!r}
    assert observe(text) != {1!r}
"""


def test_no_outcome_of_cpython_is_proved_impossible(cli):
    for number in range(2 * PATTERNS):
        random = Random(f"{SEED} denial {number}")
        source = OBSERVE.format(valid_pattern(random), random.choice(CALLS))
        text, seen = random.choice(telling_texts(random, source))
        size = len(text)
        facts = [
            f"3 * len(text) + 2 * key == {3 * size + 154}",
            f"2 * len(text) - 3 * key == {2 * size - 231}",
        ]
        facts += [f"len(text) == {size}"] * (number % 3 == 0)
        facts += [f"3 * ord(text[{at}]) + key == {3 * ord(it) + 77}" for at, it in enumerate(text)]
        cli.write(f"case_{number}.py", source + DENIAL.format("pre: " + " and ".join(facts), seen))
    targets = [f"case_{number}.py::deny" for number in range(2 * PATTERNS)]
    results = cli.json("check", *targets, "--timeout=0.3", "--jobs=1", "--no-infer")["results"]
    assert len(results) == len(targets)
    proved = [each["file"] for each in results if each["verdict"] == "proved"]
    assert not proved, (cli.folder / proved[0]).read_text()
