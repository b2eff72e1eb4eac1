"""The parsers that libFuzzer does not reach, through the binary. Set FUZZ_SEED and FUZZ_ROUNDS."""

import json
import os
import subprocess
from random import Random

import pytest

SEED = os.environ.get("FUZZ_SEED", "0")
ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "10"))

SOURCE = "def share(total: int, people: int) -> int:\n    return total // people\n"
PIECES = [
    *(bytes([byte]) for byte in b"\0\n\r\t \"'\\[]{}=|#:,.*-!/\xff\xc3"),
    *b'-1 0 1e999 nan 99999999999999999999 true null [] {} "" \\ud800 \xef\xbb\xbf ** ::'.split(),
]
CONFIGURATION = b"""[tool.everypath]
timeout = 10
memory = 500
unroll = 3
seed = 1
only-contracts = false
leading-asserts = "assume"
exclude = ["migrations/", "*_pb[0-9].py"]
[tool.everypath.inputs]
"a.share" = { total = "int", people = "int | None" }
"""
CONTRACT = b"""
    pre: a > 0 and all(x for x in
         range(a))
    post[a]: implies(_ > __old__.a, __return__)
    raises: KeyError, (A, B)
    :raises ValueError: when
    Raises:
        TypeError: if
    >>> f(1)
    Traceback (most recent call last):
    IndexError: no
"""


@pytest.fixture
def random(request):
    return Random(f"{SEED} {request.node.name}")


def mangled(random, data):
    for _ in range(random.choice((1, 1, 2, 4))):
        start = random.randint(0, len(data))
        end = start + random.choice((0, 0, 1, 2, 8))
        other = random.randint(0, len(data))
        piece = random.choice((b"", data[other : other + 12], *random.sample(PIECES, 3)))
        data = data[:start] + piece + data[end:]
    return data


def assert_survives(cli, *words, feed=b""):
    done = subprocess.run(
        [cli.binary, *words],
        cwd=cli.folder,
        input=feed,
        capture_output=True,
        timeout=120,
        check=False,
    )
    assert done.returncode in (0, 1, 2), done
    assert done.returncode != 2 or done.stderr, done
    assert b"internal error" not in done.stdout + done.stderr, done
    return done


@pytest.mark.parametrize("name", ["pyproject.toml", "baseline", ".gitignore", "env/pyvenv.cfg"])
def test_a_mangled_file_is_read_or_refused(cli, random, name):
    cli.write("a.py", SOURCE)
    cli.write(".git/HEAD", "")
    cli.run("check", "a.py", "--baseline=baseline", "--update-baseline")
    original = {
        "pyproject.toml": CONFIGURATION,
        "baseline": (cli.folder / "baseline").read_bytes(),
        ".gitignore": b"*.py[cod]\n!keep/**/b?.py\n/build/\n\\#x\n",
        "env/pyvenv.cfg": b"home = /usr/bin\nversion = 3.11.2\n",
    }[name]
    flags = {"baseline": ["--baseline=baseline"], "env/pyvenv.cfg": ["--python=env"]}.get(name, [])
    for _ in range(ROUNDS):
        cli.write(name, "").write_bytes(mangled(random, original))
        update = ["--update-baseline"] * (name == "baseline" and random.random() < 0.5)
        assert_survives(cli, "check", ".", "--jobs=1", *flags, *update)


def test_a_mangled_cache_changes_no_result(cli, random, monkeypatch):
    monkeypatch.delenv("EVERYPATH_NO_CACHE")
    cli.write("a.py", "import textwrap\n" + SOURCE)
    cli.run("check", "a.py")
    entries = {path: path.read_bytes() for path in sorted(cli.folder.glob(".*/*.everypath-entry"))}
    assert entries
    for _ in range(ROUNDS // 3):
        for path, content in entries.items():
            path.write_bytes(mangled(random, content) if random.random() < 0.6 else content)
        assert b"share(total=0, people=0)" in assert_survives(cli, "check", "a.py").stdout


def test_mangled_contracts_cost_only_their_functions(cli, random):
    docstrings = [mangled(random, CONTRACT).decode(errors="replace") for _ in range(3 * ROUNDS)]
    functions = [
        f"def f{n}(a: int):\n    {text!r}\n    return a\n" for n, text in enumerate(docstrings)
    ]
    cli.write("a.py", "".join(functions) + SOURCE)
    done = assert_survives(cli, "check", "a.py", "--jobs=1", "--timeout=0.05", "--format=json")
    assert json.loads(done.stdout)["results"][-1]["function"] == "share"


def test_the_language_server_answers_after_mangled_messages(cli, random):
    def framed(body):
        return b"Content-Length: %d\r\n\r\n%b" % (len(body), body)

    def message(method, params, **more):
        return json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()

    document = {"uri": cli.write("a.py", SOURCE).as_uri(), "version": 1}
    span = {"start": {"line": 1, "character": 4}, "end": {"line": 1, "character": 10}}
    opening = message("textDocument/didOpen", {"textDocument": {**document, "text": SOURCE}})
    change = {"textDocument": document, "contentChanges": [{"range": span, "text": "\xe9"}]}
    bodies = [
        opening,
        message("textDocument/didChange", change),
        message("textDocument/codeLens", {"textDocument": document}, id=2),
        message("textDocument/codeAction", {"textDocument": document, "range": span}, id=3),
        message("textDocument/didSave", {"textDocument": document}),
    ]
    start = framed(message("initialize", {"capabilities": {}}, id=1)) + framed(opening)
    for _ in range(ROUNDS // 3):
        feed = start + b"".join(framed(mangled(random, random.choice(bodies))) for _ in range(60))
        feed += framed(message("shutdown", None, id="last")) + mangled(random, start)
        assert b'"id":"last"' in assert_survives(cli, "lsp", "--jobs=1", feed=feed).stdout


FORMATS = """
def outcome(how, text, value):
    try:
        if how == "%":
            return text % value
        return format(value, text) if how == "" else text.format(value, 3, k=value)
    except (ValueError, TypeError, LookupError, OverflowError, AttributeError) as error:
        return type(error).__name__, str(error)
"""
VALUES = (
    0,
    -12345,
    65,
    10**20,
    True,
    1.5,
    -0.0,
    1234567.891,
    1e-7,
    1e22,
    "ab",
    "",
    (1, "x"),
    {"k": 2},
    None,
)
SYNTAX = {
    "": [*"<>^=+- z#0,_.19bcdeEfFgGnosxX%*\xe9", "12", ".3"],
    "%": [*"%%%%-+ #0.*19sradiuxXoeEfFgGclh()k", "(k)"],
    "{": [*"{}{}!:rsa01k.[]<>^5,fd", "{", "}", "{}", "{0", "{k", "{1}", ".real"],
}


def test_formats_are_read_as_in_cpython(cli, random):
    namespace = {}
    exec(FORMATS, namespace)
    cases = []
    while len(cases) < 50 * ROUNDS:
        how = random.choice(list(SYNTAX))
        text = how + "".join(random.choices(SYNTAX[how], k=random.randint(1, 5)))
        case = (how, text, random.choice(VALUES))
        if len(repr(seen := namespace["outcome"](*case))) < 200:
            cases.append((case, seen))
    wrong = f"[(it, outcome(*it[0])) for it in {cases!r} if outcome(*it[0]) != it[1]]"
    cli.write("cases.py", f"{FORMATS}def main():\n    return {wrong}[:3]\n")
    result = cli.json("run", "cases.py::main", "--timeout=100")
    assert (result["outcome"], result.get("value")) == ("return", "[]"), result
