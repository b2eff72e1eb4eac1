"""The pytest files that `everypath tests` writes, run by pytest and read by ruff."""

import subprocess
import sys

import pytest

SHOP = """
    from dataclasses import dataclass


    class SoldOut(Exception):
        pass


    @dataclass
    class Shelf:
        count: int

        def take(self, wanted: int) -> bool:
            if wanted > self.count:
                raise SoldOut
            self.count -= wanted
            return self.count == 0


    def share(share: int, request: int, *, expected: bool) -> int:
        return share // request if expected else 0


    def test_push(items: list[int], result: int) -> None:
        if result > 5:
            items.append(result)


    def countdown(n: int):
        if n == 2:
            yield from (2, 1)
"""


def run_module(folder, *words):
    command = [sys.executable, "-B", "-m", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    ("module", "suite"),
    [
        ("shop.py", "test_shop.py"),
        ("src/store/shop.py", "tests/unit/test_shop.py"),
        ("my shop-é.py", "test_shop.py"),
        ("src/calendar.py", "tests/test_shop.py"),
    ],
)
def test_the_file_passes_and_is_clean(cli, module, suite):
    cli.write("src/store/__init__.py", "")
    cli.write(module, SHOP)
    path = cli.folder / suite
    path.parent.mkdir(parents=True, exist_ok=True)
    assert cli.run("tests", module, "-o", suite, "--timeout=30").returncode == 0
    assert "@pytest.mark.xfail(" in path.read_text()
    assert "pytest.raises(" in path.read_text()
    for words in (["pytest", "-q"], ["ruff", "check", "-n"], ["ruff", "format", "-n", "--diff"]):
        done = run_module(cli.folder.parent, *words, str(path))
        assert done.returncode == 0, done.stdout + path.read_text()


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("items.append(result)", "items.append(0)"),
        ("raise SoldOut", "raise ValueError"),
        ("return self.count == 0", "return int(self.count == 0)"),
        ("(2, 1)", "(2, 0)"),
    ],
)
def test_the_file_notices_a_change(cli, old, new):
    cli.write("shop.py", SHOP)
    cli.run("tests", "shop.py", "-o", "test_shop.py", "--timeout=30")
    cli.write("shop.py", SHOP.replace(old, new))
    assert run_module(cli.folder, "pytest", "-q", "test_shop.py").returncode == 1


def test_writing_again_into_the_same_folder_changes_nothing(cli):
    cli.write("a.py", "def f(n: int) -> bool:\n    return n > 0\n")
    texts = []
    for _ in range(2):
        assert cli.run("tests", ".", "-o", "test_a.py").returncode == 0
        texts.append((cli.folder / "test_a.py").read_text())
    assert texts[0] == texts[1]


@pytest.mark.parametrize(
    ("module", "statement"),
    [
        ("src/space/cart.py", "from .fees import FEE"),
        ("src/space/inner/__init__.py", "from space.fees import FEE"),
        ("src/shop/loose/cart.py", "from ..fees import FEE"),
        ("src/shop/cart.py", "from settings import FEE"),
        ("scripts/report.py", "from shop.fees import FEE"),
    ],
)
def test_the_file_imports_what_the_module_needs(cli, module, statement):
    for name in ("pyproject.toml", "src/shop/__init__.py"):
        cli.write(name, "")
    for name in ("src/space/fees.py", "src/shop/fees.py", "settings.py"):
        cli.write(name, "FEE = 3\n")
    cli.write(module, f"{statement}\ndef fee() -> int:\n    return FEE\n")
    assert cli.run("tests", module, "-o", "tests/").returncode == 0
    assert "1 passed" in run_module(cli.folder / "tests", "pytest", "-q").stdout


def test_minipy_gets_a_table(cli):
    cli.write("a.minipy", "y: int\nreturn 1 // y\n")
    done = cli.run("tests", "a.minipy", "-o", "test_a.py")
    assert "0  raise ZeroDivisionError" in done.stdout
    assert not (cli.folder / "test_a.py").exists()


STATEFUL = """
    import functools
    import time
    from collections import namedtuple
    from contextlib import contextmanager
    from itertools import count

    SEEN = {}
    SERIALS = count()
    calls = 0


    def remember(key: bool) -> int:
        global calls
        calls += 1
        SEEN[key] = calls
        return len(SEEN)


    def size() -> int:
        return len(SEEN) + calls


    def collect(item: bool, items=[]) -> int:
        items.append(item)
        return len(items)


    @functools.cache
    def first_count(key: bool) -> int:
        return calls


    def serial() -> int:
        return next(SERIALS)


    class Ticket:
        issued = 0

        def __init__(self) -> None:
            Ticket.issued += 1
            self.number = Ticket.issued

        def is_last(self) -> bool:
            return self.number == Ticket.issued


    class Refusal(Exception):
        def __init__(self, code: int):
            self.code = code


    def is_early(clock=time.monotonic) -> bool:
        return clock() < 1


    def pair(n: int):
        return namedtuple("Pair", "low high")(n, n + 1)


    @contextmanager
    def opened(n: int):
        yield n


    def maybe(flag: bool):
        return (n for n in (1, 2)) if flag else None


    async def later(n: int) -> int:
        return n + 1


    async def stream(n: int):
        yield n
"""


def test_the_tests_pass_in_any_order(cli):
    cli.write("stateful.py", STATEFUL)
    cli.write("conftest.py", "def pytest_collection_modifyitems(items): items.reverse()")
    assert cli.run("tests", "stateful.py", "-o", "test_it.py", "--timeout=60").returncode == 0
    text = (cli.folder / "test_it.py").read_text()
    for name in ("size", "collect", "ticket_is_last", "refusal", "pair", "maybe", "stream"):
        assert f"def test_{name}" in text
    assert "first_count.cache_clear()" in text
    for words in ([], ["--noconftest"]):
        done = run_module(cli.folder, "pytest", "-q", "test_it.py", *words)
        assert done.returncode == 0, done.stdout + text


PRICES = """
    import os
    from dataclasses import dataclass
    from datetime import date, timedelta
    from decimal import Decimal


    @dataclass
    class Plan:
        days: int

        def __post_init__(self) -> None:
            if not 0 <= self.days <= 90:
                raise ValueError("too long")


    def discounted(cents: int, percent: int) -> int:
        if cents < 0 or percent > 100:
            raise ValueError("bad discount")
        return cents - cents * percent // 100


    def is_bulk(boxes: int, loose: int) -> bool:
        if 12 * boxes + loose >= 5000:
            return True
        return False


    def week_after(day: date) -> date | None:
        return day + timedelta(days=7) if day.year < 9000 else None


    def euros(is_large: bool) -> list[Decimal]:
        return [Decimal(250 if is_large else 5) / 100]


    def home() -> str:
        return "set" if "SHOP_HOME" in os.environ else "unset"


    def doubled(n: int) -> int:
        '''post: _ >= n'''
        return 2 * n
"""
FAULTS = [
    ("<= 90", "<= 91"),
    ("0 <= self", "0 < self"),
    ("percent > 100", "percent >= 100"),
    ("cents * percent", "cents + percent"),
    ("// 100", "// 101"),
    (">= 5000", "> 5000"),
    ("days=7", "days=8"),
    ("250", "251"),
    ('"set"', '"unset"'),
]


def test_the_tests_catch_small_faults(cli):
    cli.write("prices.py", PRICES)
    done = cli.run("tests", "prices.py", "-o", "test_prices.py", "--timeout=60")
    assert "not reached" not in done.stderr
    suite = (cli.folder / "test_prices.py").read_text()
    assert "def test_doubled_keeps_its_contract" in suite
    for words in (["pytest", "-q"], ["ruff", "check", "-n"], ["ruff", "format", "-n", "--diff"]):
        done = run_module(cli.folder, *words, "test_prices.py")
        assert done.returncode == 0, done.stdout + suite

    # One run of pytest does for all the faults.
    for number, (old, new) in enumerate(FAULTS):
        cli.write(f"faults/prices_{number}.py", PRICES.replace(old, new))
        cli.write(f"faults/test_{number}.py", suite.replace("from prices", f"from prices_{number}"))
    report = run_module(cli.folder / "faults", "pytest", "-q", "--tb=no").stdout
    assert [it for at, it in enumerate(FAULTS) if f"FAILED test_{at}.py" not in report] == []


def test_a_folder_gets_one_file_for_each_module(cli):
    for module in ("shop/__init__", "shop/cart", "shop/tax/__init__", "shop/tax/cart", "shop/till"):
        cli.write(f"{module}.py", "def is_due(n: int) -> bool:\n    return n > 0\n")
    for _ in range(2):
        assert cli.run("tests", ".", "-o", "tests/").returncode == 0
    names = {path.stem for path in (cli.folder / "tests").iterdir()}
    assert names == {"test_shop", "test_shop_cart", "test_tax", "test_tax_cart", "test_till"}
    assert run_module(cli.folder, "pytest", "-q", "tests").returncode == 0

    own = cli.write("tests/test_till.py", "# Written by hand.\n")
    done = cli.run("tests", "shop", "-o", "tests")
    assert (done.returncode, own.read_text()) == (2, "# Written by hand.\n")
    assert "tests/test_till.py, which everypath did not write" in done.stderr


@pytest.mark.parametrize("runs", [["."], ["api", "db", "db_models.py", "db"]])
def test_each_module_keeps_a_file_of_its_own(cli, runs):
    for number, module in enumerate(["api/models", "db/models", "db_models"]):
        cli.write(f"{module}.py", f"def f{number}() -> int:\n    return {number}\n")
    for target in runs:
        assert cli.run("tests", target, "-o", "tests/").returncode == 0
    assert len(list((cli.folder / "tests").iterdir())) == 3
    if runs == ["."]:
        assert "3 passed" in run_module(cli.folder, "pytest", "-q", "tests").stdout


def test_the_tests_of_the_project_stay_and_still_run(cli):
    cli.write("pyproject.toml", "")
    cli.write("shop/cart.py", "def size() -> int:\n    return 1\n")
    own = cli.write("tests/test_cart.py", "def test_own():\n    pass\n")
    done = cli.run("tests", "shop", "-o", "tests/test_cart.py")
    assert (done.returncode, "test_own" in own.read_text()) == (2, True)
    assert cli.run("tests", "shop", "-o", "tests/new/").returncode == 0
    assert "2 passed" in run_module(cli.folder, "pytest", "-q", "tests").stdout


def test_a_private_static_method_and_the_machine_break_no_test(cli):
    source = (
        "import os, platform\n"
        "class A:\n    @staticmethod\n    def __twice(n: int): return 2 * n\n"
        "def system(): return platform.release()\n"
        "def place(): return os.path.abspath('a')\n"
    )
    cli.write("a.py", source)
    cli.run("tests", "a.py", "-o", "test_a.py", "--timeout=1")
    command = [sys.executable, "-m", "pytest", "-q", "test_a.py"]
    done = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout
