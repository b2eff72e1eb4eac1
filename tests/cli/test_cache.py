"""The cache saves time and changes no result."""

import json
import os
import random
import re
import subprocess

import pytest

FILES = {
    "pyproject.toml": "",
    # With so many, the observations of its import make a bundle.
    "shop/__init__.py": "".join(f"from . import part_{n}\n" for n in range(30)),
    **{f"shop/part_{n}.py": "SIZE = 1\n" for n in range(30)},
    "shop/parts.py": "from . import part_7\ndef by_part(n: int):\n    return n // part_7.SIZE\n",
    "shop/limits.py": "LEAST = 1\n",
    "shop/floor.txt": "1",
    "shop/rates.py": "def rate(n: int) -> int:\n    return abs(n) + 1\n",
    "library/scale.py": "def scaled(n):\n    return n * n + 1\n",
    "library/late.py": "STEP = 1\n",
    "library/unit.py": "ONE = 1\n",
    "tests/test_shop.py": "from shop.cart import halve\nhalve(4)\n",
    "shop/data.py": """
        from pathlib import Path
        FLOOR = int((Path(__file__).parent / "floor.txt").read_text())
        def by_data(n: int):
            return n // FLOOR
        """,
    "shop/cart.py": """
        import scale, unit
        from . import limits
        from .rates import rate
        try:
            from .local import SHARE
        except ImportError:
            SHARE = 1

        def by_constant(n: int):
            return n // limits.LEAST
        def by_callee(n: int):
            return 1 // rate(n)
        def by_library(n: int):
            return 1 // scale.scaled(n % 3)
        def by_hidden_library(n: int):
            return n // unit.ONE
        def by_late_import(n: int):
            import late
            return n // late.STEP
        def by_absent_module(n: int):
            return n // SHARE
        def halve(value):
            return value * 2
        def _share(n: int):
            return 1 // n
        def by_caller(n: int):
            assert n != 0
            return _share(n)
        """,
}
# Each changes some result.
EDITS = {
    "a constant": ("shop/limits.py", "LEAST = 0\n"),
    "a module that the package imports": ("shop/part_7.py", "SIZE = 0\n"),
    "a callee": ("shop/rates.py", "def rate(n: int) -> int:\n    return abs(n) + 0\n"),
    "a library": ("library/scale.py", "def scaled(n):\n    return n * n - 1\n"),
    "a library that a function imports": ("library/late.py", "STEP = 0\n"),
    "a module that was absent": ("shop/local.py", "SHARE = 0\n"),
    "a module that hides a library": ("unit.py", "ONE = 0\n"),
    "a data file": ("shop/floor.txt", "0"),
    "the evidence for a guess": ("tests/test_shop.py", "from shop.cart import halve\nhalve('a')\n"),
    "a stub": ("shop/cart.pyi", "def halve(value: bytes) -> bytes: ...\n"),
    "a caller": ("shop/other.py", "from .cart import _share\ndef f():\n    return _share(1)\n"),
    "the configuration": ("pyproject.toml", "[tool.everypath]\nleading-asserts = 'assume'\n"),
}


@pytest.fixture(autouse=True)
def _with_cache(cli, monkeypatch):
    monkeypatch.delenv("EVERYPATH_NO_CACHE")
    monkeypatch.setenv("PYTHONPATH", str(cli.folder / "library"))


@pytest.fixture
def shop(cli):
    for name, text in FILES.items():
        cli.write(name, text)
    return cli


@pytest.fixture
def small(cli):
    cli.write("a.py", "def safe(n: int):\n    return n\ndef share(n: int):\n    return 1 // n\n")
    return cli


def results(cli, *words):
    found = cli.json("check", *words, "--timeout=100", "--jobs=1")["results"]
    return [{**each, "stats": None} for each in found]


def hits(cli, *words):
    found = re.search(r"(\d+) from the cache", cli.run("check", *words, "--timeout=100").stdout)
    return int(found[1]) if found else 0


def test_a_second_run_takes_every_result_from_the_cache(shop):
    first = results(shop, "shop")
    assert hits(shop, "shop") == len(first)
    assert results(shop, "shop") == first


def test_no_edit_leaves_a_stale_result(shop):
    before = results(shop, "shop")
    for name in random.Random(0).sample(sorted(EDITS), len(EDITS)):
        shop.write(*EDITS[name])
        after = results(shop, "shop")
        assert after == results(shop, "shop", "--no-cache"), name
        assert after != before, name
        before = after


def test_an_edit_elsewhere_costs_no_result(shop):
    count = len(results(shop, "shop/cart.py"))
    shop.write("shop/unrelated.py", "def f():\n    return 1\n")
    shop.write("notes.txt", "")
    assert hits(shop, "shop/cart.py") == count


@pytest.mark.parametrize("flag", ["--input=n:bool", "--seed=1", "--unroll=2", "--no-infer"])
def test_a_flag_is_part_of_the_key(small, flag):
    assert [hits(small, "a.py"), hits(small, "a.py", flag), hits(small, "a.py")] == [0, 0, 2]


def test_the_note_on_a_missing_package_comes_from_the_cache_too(cli):
    cli.write("a.py", "import absent\ndef f():\n    return absent.g()\n")
    first, second = (cli.run("check", "a.py", "--timeout=100") for _ in range(2))
    assert "1 from the cache" in second.stdout
    assert "absent is not installed" in second.stderr == first.stderr


def test_it_can_be_turned_off(small, monkeypatch):
    hits(small, "a.py", "--no-cache")
    assert os.listdir(small.folder) == ["a.py"]
    hits(small, "a.py")
    monkeypatch.setenv("EVERYPATH_NO_CACHE", "1")
    assert hits(small, "a.py") == 0


def test_git_ignores_it(small):
    subprocess.run(["git", "init", "-q"], cwd=small.folder, check=True)
    hits(small, "a.py")
    status = subprocess.check_output(["git", "status", "--porcelain"], cwd=small.folder, text=True)
    assert (status, hits(small, "a.py")) == ("?? a.py\n", 2)


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda data: data[:-9], lambda data: data.replace(b"1 // n", b"2 // n")],
    ids=["empty", "half written", "changed"],
)
def test_a_damaged_one_is_rebuilt_without_a_word(small, damage):
    first = results(small, "a.py")
    [entry] = (small.folder / ".everypath_cache").glob("*-entry")
    entry.write_bytes(damage(entry.read_bytes()))
    done = small.run("check", "a.py", "--timeout=100")
    assert (done.stderr, "from the cache" in done.stdout) == ("", False)
    assert (hits(small, "a.py"), results(small, "a.py")) == (2, first)


def test_a_folder_that_cannot_be_written_goes_without(small):
    small.write(".everypath_cache", "a file in its place")
    done = small.run("check", "a.py")
    assert (done.returncode, done.stderr) == (1, "")


def test_it_writes_through_no_link(small):
    hits(small, "a.py")
    [entry] = (small.folder / ".everypath_cache").glob("*-entry")
    entry.unlink()
    entry.symlink_to(small.write("notes.txt", "kept"))
    hits(small, "a.py")
    assert (small.folder / "notes.txt").read_text() == "kept"


def test_runs_at_once_do_no_harm(small):
    expected = results(small, "a.py", "--no-cache")
    words = [small.binary, "check", "a.py", "--timeout=100", "--format=json"]
    runs = [subprocess.Popen(words, cwd=small.folder, stdout=subprocess.PIPE) for _ in range(6)]
    for run in runs:
        found = json.loads(run.communicate()[0])["results"]
        assert [{**each, "stats": None} for each in found] == expected
    assert hits(small, "a.py") == 2


def test_a_saved_input_is_tried_once_the_time_is_up(cli):
    cli.write("a.py", "def f(n: int):\n    assert n != 982451653\n")
    assert cli.run("check", "a.py", "--timeout=100").returncode == 1
    # The solver cannot find that number again, and nothing in the text gives it away.
    cli.write(
        "a.py",
        f"""
        def f(n: int):
            assert pow(n, 17, 2**61 - 1) != {pow(982451653, 17, 2**61 - 1)}
            for _ in range(n):
                n = n * n % 1009
                assert n != 11
        """,
    )
    [found] = cli.json("check", "a.py", "--timeout=1")["results"]
    assert [(each["inputs"], each["found_by"]) for each in found["findings"]] == [
        ({"n": "982451653"}, "saved input")
    ]
