"""Programs that would exhaust time, memory or the stack end in a verdict, and cost no other."""

import json
import resource

import pytest

NEIGHBOUR = "\n\ndef neighbour(n: int) -> int:\n    return 1 // n\n"
HOGS = {
    "endless loop": "while True:\n        n += 1",
    "tower of powers": "return 9 ** 9 ** 9",
    "huge list": "return len([0] * 10**11 + [n])",
    "doubling text": "text = 'ab'\n    while True:\n        text += text",
    "doubling number": "x = 3\n    while True:\n        x *= x",
    "growing heap": "rows = []\n    while True:\n        rows.append([0] * 1000)",
    "deep term": "for k in range(200_000):\n        n = n * n % (k + 2)\n    return 1 // (n + 1)",
    "high power": "p = 1\n    while p < m:\n        p *= n\n    return p == m",
    "list in itself": "items = [n]\n    items.append(items)\n    print(items)\n    return items",
}
NOT_WRONG = {"unknown", "proved", "unsupported"}


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (4 << 30, 4 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


def verdicts(cli, source, *flags):
    cli.write("hog.py", source + NEIGHBOUR)
    done = cli.run("check", "hog.py", "--format", "json", *flags, preexec_fn=capped)
    assert done.returncode == 1, done.stderr
    return {result["function"]: result for result in json.loads(done.stdout)["results"]}


@pytest.mark.parametrize("name", HOGS)
def test_a_hog_ends_in_a_verdict(cli, name):
    results = verdicts(
        cli, f"def hog(n: int, m: int = 9):\n    {HOGS[name]}", "--timeout=1", "--memory=200"
    )
    assert results["hog"]["verdict"] in NOT_WRONG
    assert results["neighbour"]["verdict"] == "bug"


@pytest.mark.parametrize("command", ["run", "explore"])
@pytest.mark.parametrize("name", HOGS)
def test_a_hog_ends_a_run_and_a_tree(cli, name, command):
    cli.write("hog.py", f"def hog(n: int, m: int = 9):\n    {HOGS[name]}")
    flags = ["--arg=n=2"] if command == "run" else []
    done = cli.run(command, "hog.py", "--timeout=0.5", "--memory=200", *flags, preexec_fn=capped)
    assert done.returncode in (0, 3), done.stderr


def test_memory_is_named_as_the_reason(cli):
    source = f"def hog(n: int, m: int = 9):\n    {HOGS['growing heap']}"
    results = verdicts(cli, source, "--timeout=20", "--memory=50", "--no-infer")
    assert (results["hog"]["verdict"], results["hog"]["reasons"]) == ("unknown", ["memory"])


def test_a_cubic_is_left_open(cli):
    source = (
        "def hog(x: int, y: int, z: int):\n"
        "    assert min(x, y, z) < 1 or x * x * x + y * y * y != z * z * z"
    )
    assert verdicts(cli, source, "--timeout=1")["hog"]["verdict"] == "unknown"


@pytest.mark.parametrize(
    ("content", "limit"),
    [
        (b"x = " + b"(" * 50_000, "200"),
        (b"x = " + b" + ".join([b"1"] * 200_000), "3000"),
        (b"#" * (17 << 20), "16 MiB"),
        (bytes(range(256)), "null"),
    ],
    ids=["brackets", "sum", "size", "binary"],
)
def test_a_file_past_a_limit_is_refused_by_name(cli, content, limit):
    (cli.folder / "large.py").write_bytes(content)
    cli.write("other.py", NEIGHBOUR)
    done = cli.run("check", ".", preexec_fn=capped)
    assert done.returncode == 2
    assert limit in done.stderr.replace(",", "")
    assert "ZeroDivisionError" in done.stdout
