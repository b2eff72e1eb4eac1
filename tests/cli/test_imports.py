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
    "shop/twin.py": "from importlib import util\nspec = util.find_spec('shop.cart')\n"
    "copy = util.module_from_spec(spec)\nspec.loader.exec_module(copy)\n",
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
        "import builtins\nprint(hasattr(builtins, 'unicode'), hasattr(builtins, 'len'))",
        "from importlib.util import find_spec\n"
        "print(find_spec('absent'), find_spec('shop.absent'))\n"
        "for name in 'shop', 'shop.a', 'plain', 'sys', 'json':\n"
        "    spec = find_spec(name)\n"
        "    print(spec.name, spec.has_location, spec.submodule_search_locations is None)",
        "from shop.twin import copy\nprint(copy.total)",
        "import sys, types\nfrom importlib.util import spec_from_loader\nclass Finder:\n"
        "    def find_spec(self, name, *_): return spec_from_loader(name, self)\n"
        "    def create_module(self, spec): return None\n"
        "    def exec_module(self, module): module.x, module.__path__ = module.__name__, []\n"
        "sys.meta_path.append(Finder())\nfrom made.up.name import x\nprint(x)",
        "import fcntl, mmap, resource, ssl, termios\n"
        "for it in fcntl, mmap, resource, ssl, termios:\n"
        "    for name in 'LOCK_EX ACCESS_READ RLIMIT_AS OP_NO_TLSv1 ECHO'.split():\n"
        "        print(name in vars(it) and repr(vars(it)[name]))\n"
        "print(ssl.SSLError(1, 'a'), ssl.SSLEOFError('a'), ssl.Purpose.SERVER_AUTH.oid)",
        "import selectors, socket\n"
        "print(selectors.DefaultSelector.__name__, hasattr(socket.socket, 'share'))",
        attempt("import _typeshed"),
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
    assert results["f"]["assumptions"][0].startswith("the import gets past a.py:")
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


def test_a_library_that_one_path_imports_is_not_there_for_the_others(cli):
    source = """
        import sys, wsgiref
        def submodule(wanted: bool):
            if wanted:
                import wsgiref.headers as _
            return wsgiref.headers
        """
    cli.write("a.py", source)
    cli.write("b.py", source.replace("return wsgiref.headers", "sys.modules['wsgiref.headers']"))
    for file in ("a.py", "b.py"):
        (finding,) = check(cli, file, "--timeout=100")["submodule"]["findings"]
        assert finding["inputs"] == {"wanted": "False"}


def test_the_signature_of_a_function_in_c_is_no_bug(cli):
    cli.write("a.py", "import inspect, math\ndef f():\n    return inspect.signature(math.sqrt)\n")
    assert check(cli, "a.py", "--timeout=100")["f"]["verdict"] == "unsupported"


def test_an_import_finds_the_modules_of_a_package(cli):
    for name in ("__init__", "one", "more/__init__", "more/two"):
        cli.write(f"plugins/{name}.py", "")
    source = """
        import pkgutil, plugins
        NAMES = [it.name for it in pkgutil.walk_packages(plugins.__path__, "plugins.")]
        def f(): return NAMES
        """
    cli.write("a.py", source)
    expected = ["plugins.more", "plugins.more.two", "plugins.one"]
    assert cli.json("run", "a.py::f")["value"] == repr(expected)


def test_a_run_and_tests_name_a_statement_that_the_import_skipped(cli):
    cli.write("a.py", "for i in range(10**12): pass\ndef f(): return 1\n")
    assumption = "the import gets past a.py:1, where it ran too long"
    assert cli.json("run", "a.py::f", "--timeout=100")["caveats"] == [f"assuming {assumption}"]
    done = cli.run("tests", "a.py::f", "--strict", "--timeout=100")
    assert (done.returncode, assumption in done.stderr) == (3, True)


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


def test_an_unknown_type_in_one_annotation_leaves_typing_usable(cli):
    source = """
        from typing import Optional, Union
        import absent

        def first(x: Union[str, absent.Thing]): pass
        Count = Union[int, None]
        def second(x: Count): return x or 0
    """
    cli.write("a.py", source)
    assert check(cli, "a.py::second")["second"]["verdict"] == "proved"


def test_a_package_that_only_an_input_names_is_not_taken_to_exist(cli):
    cli.write(
        "a.py", "import sys\ndef f(name: str):\n    __import__(name)\n    sys.modules[name]\n"
    )
    assert cli.json("run", "a.py::f", "--arg=name='absent'")["outcome"] == "unsupported"


def test_a_method_of_a_class_that_the_import_left_unknown_is_unsupported(cli):
    source = """
        import absent

        class Base: pass
        class Shape(Base):
            def area(self): return 1

        absent.register(Base)
    """
    cli.write("a.py", source)
    assert check(cli, "a.py")["Shape.area"]["verdict"] == "unsupported"


def test_the_first_bound_of_a_search_does_not_cut_an_import_short(cli):
    cli.write("slow.py", "TOTAL = 0\nfor n in range(100_000):\n    TOTAL += 1\n")
    cli.write("a.py", "import slow\nassert slow.TOTAL == 100_000\n")
    assert check(cli, "a.py::<module>", "--timeout=60")["<module>"]["verdict"] == "proved"


def test_annotations_may_use_the_aliases_of_type_checkers(cli):
    source = """
        from typing import TYPE_CHECKING
        if TYPE_CHECKING:
            from _typeshed import StrPath

        def f(file: "StrPath"): return len(file)
    """
    cli.write("a.py", source)
    assert check(cli, "a.py", "--timeout=20")["f"]["findings"][0]["exception"] == "TypeError"


def test_unknown_code_may_fill_a_module_that_the_program_has_made(cli):
    source = """
        import types, absent
        made = types.ModuleType("made")
        absent.fill(made)
        def f(): return made.value
    """
    cli.write("a.py", source)
    assert check(cli, "a.py")["f"]["verdict"] == "unsupported"


def test_a_name_that_may_come_from_an_unknown_module_is_not_left_to_getattr(cli):
    hook = "def __getattr__(name): raise AttributeError(name)\n"
    cli.write("facade.py", "from absent import *\n" + hook)
    cli.write("a.py", "import facade\ndef f(): return facade.thing\n")
    assert check(cli, "a.py")["f"]["verdict"] == "unsupported"


def test_a_fallback_that_the_import_does_not_need_has_no_bug(cli):
    source = """
        try:
            from operator import getitem
        except ImportError:
            def getitem(items: list[int], at: int): return items[at]
    """
    cli.write("a.py", source)
    assert check(cli, "a.py")["getitem"]["verdict"] == "unsupported"


def test_a_coroutine_that_asks_for_its_event_loop_finds_one(cli):
    cli.write("sniffio.py", "import sys\ndef library(): assert 'asyncio' in sys.modules\n")
    cli.write("a.py", "import sniffio\nasync def f():\n    sniffio.library()\n")
    assert check(cli, "a.py", "--timeout=60")["f"]["verdict"] == "proved"
