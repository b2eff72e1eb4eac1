"""Imports as CPython makes them, and the libraries that they lead to."""

import subprocess
import sys

import pytest

PACKAGE = {
    "shop/__init__.py": "print('shop')\nfrom .cart import total as cart\n",
    "shop/cart.py": "print(__name__, __package__)\n__all__ = ['total']\ntotal = 3\nhidden = 4\n",
    "shop/a.py": "from . import b\nA = 1\n",
    "shop/b.py": "from . import a\nprint(hasattr(a, 'A'))\n",
    "shop/broken.py": "print('once more')\nraise ValueError('no')\n",
    "shop/lazy.py": "def __getattr__(n):\n    if n == 'x': return 1\n    raise AttributeError\n",
    "shop/swapped.py": "import sys\nsys.modules[__name__] = 42\n",
    "plain/part.py": "X = 5\n",
    "vendor/extra.py": "Y = 6\n",
}


def attempt(statement):
    return f"try:\n    {statement}\nexcept Exception as e:\n    print(type(e).__name__)\n"


@pytest.mark.parametrize(
    "program",
    [
        "import shop.cart\nprint(shop.cart)",
        "import shop.cart as it\nprint(it)",
        "from shop.cart import *\n" + attempt("print(total, hidden)"),
        "import shop.a",
        attempt("import shop.broken") * 2 + "import sys\nprint('shop.broken' in sys.modules)",
        attempt("import shop.absent")
        + attempt("from shop import absent")
        + attempt("import absent"),
        "from shop.lazy import x\nprint(x)\n" + attempt("from shop.lazy import y"),
        "from shop import swapped\nprint(swapped)",
        "from plain.part import X\nprint(X)",
        "import sys\nsys.path.insert(0, 'vendor')\nimport extra\nprint(extra.Y)",
        "import importlib\nprint(importlib.import_module('.cart', 'shop').total)",
        "print(__import__('shop.cart').__name__, __import__('shop.a', fromlist=['A']).A)",
        "import builtins\nbuiltins.abs = builtins.extra = len\nprint(abs('ab'), extra('a'))",
    ],
)
def test_an_import_goes_as_in_cpython(cli, program):
    for name, source in PACKAGE.items():
        cli.write(name, source)
    cli.write("main.py", program)
    command = [sys.executable, "-B", "main.py"]
    expected = subprocess.run(command, cwd=cli.folder, capture_output=True, text=True, check=True)
    ran = cli.json("run", "main.py::<module>")
    assert (ran["outcome"], ran["stdout"]) == ("normal", expected.stdout)


def check(cli, target, *flags):
    return {each["function"]: each for each in cli.json("check", target, *flags)["results"]}


def test_a_module_is_checked_as_the_package_around_it_leaves_it(cli):
    cli.write("shop/__init__.py", "from shop.core import RATES\nRATES['free'] = 0\n")
    source = (
        "RATES = {}\ndef price(): return 1 // RATES.get('free', 1)\ndef free(): RATES['free']\n"
    )
    cli.write("shop/core.py", source)
    results = check(cli, "shop/core.py")
    assert (results["price"]["verdict"], results["free"]["verdict"]) == ("bug", "proved")


def test_an_import_that_raises_is_reported_and_proves_nothing(cli):
    cli.write("a.py", "def f(): return 1\nint('x')\n")
    result = check(cli, "a.py")["f"]
    assert result["verdict"] == "unsupported"
    assert result["explanation"].startswith("line 2: importing its module raises ValueError: ")


def test_the_raise_of_a_library_is_a_bug_at_the_line_of_the_project(cli):
    cli.write("a.py", "import shlex\ndef f():\n    return shlex.split('\"')\n")
    [finding] = check(cli, "a.py")["f"]["findings"]
    assert (finding["exception"], finding["file"], finding["line"]) == ("ValueError", "a.py", 3)
    assert [entry["function"] for entry in finding["trace"]][:2] == ["f", "split"]


def test_a_module_with_a_standard_name_hides_it_from_the_project_alone(cli):
    cli.write("keyword.py", "MINE = 1\n")
    cli.write("a.py", "import collections, keyword\nP = collections.namedtuple('P', 'x')\n")
    cli.write("b.py", "from a import P, keyword\ndef f(): return P(1).x // keyword.MINE\n")
    assert check(cli, "b.py")["f"]["verdict"] == "proved"


def test_a_library_that_needs_a_c_extension_costs_only_its_users(cli, monkeypatch):
    site = cli.write("env/site-packages/fast/__init__.py", "from ._core import run\n").parents[1]
    cli.write("env/site-packages/fast/_core.cpython-311-x86_64-linux-gnu.so", "")
    fallback = "try:\n    from ._core import run\nexcept ImportError:\n    run = abs\n"
    cli.write("env/site-packages/either/__init__.py", fallback)
    cli.write("env/site-packages/either/_core.abi3.so", "")
    monkeypatch.setenv("PYTHONPATH", str(site))
    source = """
        import either, fast
        ZERO = fast.run(0)
        def needs_it(): return 1 // ZERO
        def falls_back(n: int): return either.run(n)
    """
    cli.write("app/a.py", source)
    results = check(cli, "app/a.py")
    assert results["falls_back"]["verdict"] == "proved"
    assert results["needs_it"]["explanation"] == (
        "line 3: the C extension fast._core is not modelled, on import at a.py:2"
    )


def test_an_import_that_never_ends_costs_only_its_statement(cli):
    cli.write("a.py", "n = 1\nwhile n:\n    n += 1\ndef f(): return 1\ndef g(): return 1 // n\n")
    results = check(cli, "a.py", "--timeout=0.2")
    assert results["f"]["verdict"] == "proved"
    assert "it runs too long" in results["g"]["explanation"]


def test_an_import_inside_a_loop_does_not_stand_in_the_way_of_a_proof(cli):
    source = """
        def f(n: int):
            while n > 0:
                import keyword
                n -= len(keyword.kwlist)
    """
    cli.write("a.py", source)
    assert check(cli, "a.py")["f"]["verdict"] == "proved"


def test_no_import_runs_a_file_called_main(cli):
    cli.write("__main__.py", "raise ValueError\n")
    cli.write("a.py", "import __main__, sys\ndef f(): assert sys.modules['__main__'] is __main__\n")
    assert [each["verdict"] for each in cli.json("check", "a.py")["results"]] == ["proved"]


def test_a_file_called_main_is_checked_and_not_run_as_a_script(cli, tmp_path):
    source = "import sys\ndef f(n: int): return 1 // n\nif __name__ == '__main__': sys.exit(1)\n"
    cli.write("__main__.py", source)
    (finding,) = check(cli, "__main__.py")["f"]["findings"]
    script = [sys.executable, "-c", finding["reproducer"]]
    replay = subprocess.run(script, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "ZeroDivisionError" in replay.stderr
