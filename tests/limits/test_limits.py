"""Programs that would exhaust time, memory or the stack end in a verdict, and cost no other."""

import json
import resource
import subprocess
import sys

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
    "high power": "p = 1\n    while p < m and n > 1:\n        p *= n\n    return p == m",
    "long product": "x = (1 << 8_000_000) - 5\n    while True:\n        x * x",
    "long quotient": "x = (1 << 16_000_000) - 1\n    while True:\n        x // (x >> 8_000_000)",
    "long numeral": "return len(bin((1 << 16_000_000) - 1))",
    "long number for the solver": "assert n * m != (1 << 4_000_000) - 1 or min(n, m) < 1 << 99",
    "long sort": "return sorted([3, 1, 2] * 3_000_000)[0]",
    "long replacement": "return len(('a' * 10**6).replace('a', 'b' * 10**4))",
    "wide padding": "return len(f'{1:>9999999999}')",
    "slow steps": "rows = list(range(2_000_000))\n    while True:\n        rows.insert(0, 1)",
    "large copies": "a, b = list(range(10**6)), []\n    while True:\n        b.append(a[1:])",
    "deep list": "x = []\n    for _ in range(300_000):\n        x = [x]\n    return x",
    "shared halves": "x = (1,)\n    for _ in range(100):\n        x = (x, x)\n    return {x}",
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


@pytest.mark.parametrize("name", ["long number for the solver", "slow steps", "large copies"])
def test_the_timeout_ends_a_hog_long_before_the_cap(cli, name):
    def cap_processor_time():
        resource.setrlimit(resource.RLIMIT_CPU, (2, 2))

    cli.write("hog.py", f"def hog(n: int, m: int = 9):\n    {HOGS[name]}")
    done = cli.run("check", "hog.py", "--timeout=0.7", "--jobs=1", preexec_fn=cap_processor_time)
    assert done.returncode == 0


@pytest.mark.parametrize("name", ["large copies", "growing heap", "doubling text", "deep list"])
def test_a_run_stays_near_its_memory_limit(cli, name):
    cli.write("hog.py", f"def hog(n: int, m: int = 9):\n    {HOGS[name]}")
    words = [cli.binary, "run", "hog.py", "--arg=n=1", "--memory=30", "--format=json"]
    # From a new interpreter, since a child's peak starts at the size of its parent.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:]);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)"
    )
    done = subprocess.run(
        [sys.executable, "-c", measure, *words],
        cwd=cli.folder,
        capture_output=True,
        preexec_fn=capped,
        check=True,
    )
    assert json.loads(done.stdout)["outcome"] == "cut"
    assert int(done.stderr) < 70 << 10


def test_the_memory_of_the_solver_counts(cli):
    source = (
        "def hog(x: float):\n"
        "    for _ in range(100):\n        x = x * x / (x * x + 1.5) + 0.1\n"
        "    assert x != 0.3"
    )
    results = verdicts(cli, source, "--timeout=20", "--memory=50", "--no-infer")
    assert (results["hog"]["verdict"], results["hog"]["reasons"][0]) == ("unknown", "memory")


@pytest.mark.parametrize("name", ["growing heap", "doubling text", "large copies"])
def test_a_system_without_memory_is_the_memory_limit(cli, name):
    def cap_memory():
        capped()
        resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))

    cli.write("hog.py", f"def hog(n: int, m: int = 9):\n    {HOGS[name]}{NEIGHBOUR}")
    flags = ["--timeout=25", "--jobs=1", "--no-infer", "--format=json"]
    hog, neighbour = json.loads(cli.run("check", "hog.py", *flags, preexec_fn=cap_memory).stdout)[
        "results"
    ]
    assert (hog["verdict"], hog["reasons"][0], neighbour["verdict"]) == ("unknown", "memory", "bug")


def test_a_hog_keeps_the_bug_that_it_had_found(cli):
    source = (
        "def hog(n: int):\n    assert n != 0\n"
        f"    for _ in range(300):\n        pass\n    {HOGS['long quotient']}"
    )
    (finding,) = verdicts(cli, source, "--timeout=2")["hog"]["findings"]
    assert finding["inputs"]["n"] == "0"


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
