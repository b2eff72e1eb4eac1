"""Random calls of the methods and formats that have a quick way for constants, against CPython."""

from random import Random

VALUES = (0, -7, 255, 2**70, 1.5, -0.0, 2.675, 1e22, True, None, "", "ab", "é'", b"x", (1,), [2])
PERCENT = [*"%%%%sdrxXofc-+05.2#* ", "(k)", "%s", "%d", "%5.1f", "%-4s", "%03d"]
BRACES = [*"{{}}:!rs01<>^=+05.2dxXfb*", "k", "{}", "{0}", "{k}", "{:>4}", "{!r:", "{:"]
SPECS = [*"<>^=+005.2*sdxXobf", ".2f", "04"]
SEARCHES = ("find", "rfind", "index", "rindex", "count", "startswith", "endswith")
PLAIN = ("title", "capitalize", "lower", "upper", "split", "rsplit", "strip", "splitlines")
WITH_TEXT = ("partition", "rpartition", "strip", "lstrip", "rstrip", "split", "__contains__")

PROGRAM = """
def outcome(subject, method, arguments, named):
    try:
        return getattr(subject, method)(*arguments, **named)
    except Exception as error:
        return type(error).__name__

def main():
    return [(call, outcome(*call), seen) for call, seen in CALLS if outcome(*call) != seen][:3]
"""


def format_call(random):
    def text(pieces):
        return "".join(random.choices(pieces, k=random.randint(1, 4)))

    values = tuple(random.choices(VALUES, k=random.randint(1, 2)))
    return random.choice(
        [
            (text(PERCENT), "__mod__", (random.choice((values, {"k": values[0]})),), {}),
            (text(PERCENT).encode(), "__mod__", (values,), {}),
            (text(BRACES), "format", values, {"k": values[-1]}),
            ("{:" + text(SPECS) + "}", "format", values, {}),
        ]
    )


def method_call(random):
    is_bytes = random.random() < 0.3

    def text(longest):
        letters = "".join(random.choices("aaB, \n\r\x1cé", k=random.randint(0, longest)))
        return letters.encode("latin-1") if is_bytes else letters

    def number():
        return random.randint(-3, 9)

    method, arguments = random.choice(
        [
            (random.choice(SEARCHES), (text(2), number(), number())[: random.randint(1, 3)]),
            (random.choice(PLAIN), ()),
            (random.choice(WITH_TEXT), (text(2),)),
            (random.choice(("split", "rsplit")), (random.choice((None, text(1))), number())),
            (random.choice(("ljust", "rjust", "center")), (number(), text(1))),
            ("replace", (text(2), text(2), number())),
            ("join", ([text(2) for _ in range(random.randint(0, 3))],)),
            ("splitlines", (True,)),
            ("translate", ({97: random.choice((None, "xy", 66, -1, 1.5))},)),
        ]
    )
    return text(7), method, arguments, {}


def test_agrees_with_cpython(cli):
    random = Random(0)
    namespace = {}
    exec(PROGRAM, namespace)
    calls = [draw(random) for draw in (format_call, method_call) for _ in range(2500)]
    seen = [(call, namespace["outcome"](*call)) for call in calls]
    cli.write("calls.py", f"CALLS = {seen!r}\n{PROGRAM}")
    result = cli.json("run", "calls.py::main", "--timeout=100")
    assert (result["outcome"], result.get("value")) == ("return", "[]"), result
