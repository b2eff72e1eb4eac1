"""`check --changed` and `diff REVISION`."""

import subprocess

import pytest

SHOP = """
def discount(total: int) -> int:
    return 10 if total >= 100 else 0

def price(total: int) -> int:
    return total - discount(total)

def double(n: int) -> int:
    return 2 * n

def share(total: int, people: int = 1) -> int:
    return total // people
"""


def git(cli, *words):
    identity = ["-c", "user.name=t", "-c", "user.email=t@example.org"]
    subprocess.run(["git", *identity, *words], cwd=cli.folder, check=True, capture_output=True)


def commit(cli, files):
    for name, text in files.items():
        cli.write(name, text)
    for words in (["init"], ["add", "."], ["commit", "-m", "base"]):
        git(cli, *words)


def edit(cli, name, old, new):
    path = cli.folder / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture
def shop(cli):
    commit(cli, {"shop.py": SHOP})
    return cli


def touched(cli, *words):
    done = cli.run("check", "--changed", "--list", *words)
    assert done.returncode == 0, done.stderr
    return {line.partition("::")[2] for line in done.stdout.splitlines()}


PROJECT = {
    "app/__init__.py": "from .core import *\n",
    "app/rates.txt": "1\n",
    "app/core.py": '''
        import logging
        from pathlib import Path

        log = logging.getLogger(__name__)
        LIMIT = 3
        TWICE = 2 * LIMIT
        HANDLERS = {}
        seen = []

        def leaf(n):
            log.info("leaf")
            return n + 1
        def logs(): log.info("logs")
        def limited(n): return n % TWICE
        def promises(n):
            """post: _ < LIMIT"""
        def shadows(LIMIT): return LIMIT
        def remember(n): seen.append(n)
        def latest(): return seen[0]
        def rates(): return (Path(__file__).parent / "rates.txt").read_text()
        def handler(function): HANDLERS[function.__name__] = function
        @handler
        def on_start(): return 5
        def dispatch(name): return HANDLERS[name]()

        class Cart:
            def __init__(self): self.count = 1
            def add(self): self.count += 1
            def mean(self): return 1 / self.count
            def label(self): return "cart"
        class Bag(Cart):
            def size(self): return self.count
        class Stranger:
            def tally(self): return self.count
        class Visitor:
            def visit(self, kind): return getattr(self, "on_" + kind)()
            def on_leaf(self): return 7
        ''',
    "app/users.py": """
        import app.core as c
        from app import leaf as renamed

        def by_alias(): return c.leaf(1)
        def by_star(): return renamed(1)
        def by_local_import():
            from .core import leaf
            return leaf(1)
        def further(): return by_star()
        def labelled(thing): return thing.label()
        def takes(cart: "c.Cart"): pass
        def adds(cart): cart.add(), cart.size()
        def apart(): pass
        """,
}
CART = {"Cart.__init__", "Cart.add", "Cart.mean", "Cart.label", "Bag.size", "takes"}
LEAF = {"leaf", "by_alias", "by_star", "by_local_import", "further"}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("n + 1", "(n+1)  # layout", set()),
        ("n + 1", "n + 2", LEAF),
        ("n + 1", "n + 1  # everypath: ignore", LEAF),
        ("def leaf(", "def other(", LEAF - {"leaf"} | {"other"}),
        ("LIMIT = 3", "LIMIT = 0", {"limited", "promises"}),
        ("LIMIT = 3\nTWICE = 2 * LIMIT", "TWICE = 2 * LIMIT\nLIMIT = 3", {"limited"}),
        ("append(n)", "clear()", {"remember", "latest"}),
        ("return 5", "return 6", {"on_start", "dispatch", "handler"}),
        ("count = 1", "count = 0", CART | {"adds"}),
        ("+= 1", "-= 1", {"Cart.add", "Cart.mean", "Bag.size", "adds"}),
        ('"cart"', "None", {"Cart.label", "labelled"}),
        ("return 7", "return 8", {"Visitor.on_leaf", "Visitor.visit"}),
    ],
)
def test_what_an_edit_touches(cli, old, new, expected):
    commit(cli, PROJECT)
    edit(cli, "app/core.py", old, new)
    assert touched(cli) == expected


def test_data_files_stubs_new_files_and_deleted_ones(cli):
    commit(cli, PROJECT)
    cli.write("app/rates.txt", "2\n")
    cli.write("app/new.py", "def fresh(): pass\n")
    assert touched(cli) == {"rates", "fresh"}
    (cli.folder / "app/core.py").unlink()
    assert touched(cli, "app/users.py") == LEAF - {"leaf"} | {"labelled", "takes", "adds"}
    cli.write("app/users.pyi", "")
    assert "apart" in touched(cli)


@pytest.mark.parametrize(
    ("binding", "module"),
    [
        ("from app import api", "api"),
        ("try: from app import fast as m\nexcept ImportError: from app import slow as m", "m"),
        ("from app import fast\nbackend = fast", "backend"),
        ("import app.fast\nBACKENDS = [app.fast]", "BACKENDS[0]"),
        ("from importlib import import_module", "import_module('app.fast')"),
    ],
)
def test_a_change_spreads_through_a_module_under_another_name(cli, binding, module):
    files = {
        "app/__init__.py": "from . import fast as api\n",
        "app/fast.py": "def size(): return 1\n",
        "app/slow.py": "",
        "holder.py": f"{binding}\ndef use(): return {module}.size()\n",
    }
    commit(cli, files)
    edit(cli, "app/fast.py", "1", "0")
    assert touched(cli) == {"size", "use"}


@pytest.mark.parametrize(
    ("source", "old", "new", "function"),
    [
        ("class A:\n  'Raises KeyError.'\n  def __init__(a): pass", "Key", "OS", "A.__init__"),
        ("if __name__ == 'a': N = 1\ndef f(): return N", "1", "0", "f"),
        ("import os\ndef f(): return open", "import os", "from os import *", "f"),
        ("match 1:\n  case N: pass\ndef f(): return N", "1", "0", "f"),
        ("pass\ndef f(): return 1", "pass", "raise ImportError", "f"),
    ],
)
def test_an_edit_outside_a_function_touches_it(cli, source, old, new, function):
    commit(cli, {"a.py": source + "\n"})
    edit(cli, "a.py", old, new)
    assert touched(cli) == {function}


def test_a_change_spreads_through_files_that_are_no_target(cli):
    files = {"a.py": "def f(): return 1\n", "b.py": "import a\ndef g(): return a.f()\n"}
    commit(cli, {**files, "c.py": "import b\ndef h(): return b.g()\n"})
    edit(cli, "a.py", "1", "2")
    assert touched(cli, "c.py") == {"h"}


def findings(cli, *words):
    results = cli.json("check", *words, "--timeout=100")["results"]
    return {each["function"]: [one["exception"] for one in each["findings"]] for each in results}


def test_an_old_finding_does_not_fail_the_run(shop):
    assert "0 functions touched since HEAD" in shop.run("check", "--changed").stdout
    edit(shop, "shop.py", "    return total //", "    total += 1\n    return total //")
    done = shop.run("check", "--changed", "--timeout=100")
    assert (done.returncode, "ZeroDivisionError" in done.stdout) == (0, False)
    assert "1 finding from before the change" in done.stdout


def test_an_old_finding_is_known_under_a_new_signature(shop):
    edit(shop, "shop.py", "share(total: int,", "share(note: str, total: int,")
    assert findings(shop, "--changed") == {"share": []}


def test_only_the_new_finding_is_reported(shop):
    edit(shop, "shop.py", "    return total //", "    assert total != 7\n    return total //")
    assert findings(shop, "--changed") == {"share": ["AssertionError"]}
    git(shop, "commit", "-am", "worse")
    assert findings(shop, "--changed") == {}
    assert shop.run("check", "--changed=HEAD~1", "--timeout=100").returncode == 1


def test_a_new_finding_in_a_caller_that_was_not_edited(cli):
    caller = "from size import size\ndef mean(n: int): return 1 // size(n)\n"
    commit(cli, {"size.py": "def size(n: int): return abs(n) + 1\n", "mean.py": caller})
    edit(cli, "size.py", " + 1", "")
    assert findings(cli, "--changed") == {"mean": ["ZeroDivisionError"], "size": []}


def test_a_finding_that_a_data_file_brings_is_new(cli):
    reader = """
        from pathlib import Path
        STEP = int((Path(__file__).parent / "step.txt").read_text())
        def steps(n: int): return n // STEP
        """
    commit(cli, {"app/__init__.py": reader, "app/step.txt": "1"})
    cli.write("app/step.txt", "0")
    assert findings(cli, "--changed") == {"steps": ["ZeroDivisionError"]}


def test_a_file_that_was_empty_is_not_new(cli):
    commit(cli, {"app/__init__.py": "", "app/shop.py": SHOP})
    cli.write("app/__init__.py", "VERSION = 1\n")
    edit(cli, "app/shop.py", "// people", "// people + 1")
    assert findings(cli, "--changed") == {"share": []}


def test_a_link_changes_with_its_file_and_may_lead_outside(cli, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "far.py"
    outside.write_text("def far(): pass\n")
    (cli.folder / "far.py").symlink_to(outside)
    (cli.folder / "alias.py").symlink_to("real.py")
    caller = "import alias\ndef use(): return alias.size()\n"
    commit(cli, {"real.py": "def size(): return 1\n", "caller.py": caller})
    edit(cli, "real.py", "1", "0")
    assert touched(cli) == {"size", "use"}


def test_the_old_code_gets_its_guesses_too(cli):
    commit(cli, {"a.py": "def first(text):\n    return text.strip()[0]\n"})
    edit(cli, "a.py", "def first(text):\n", "\n\ndef first(text):\n    text = text\n")
    assert findings(cli, "--changed") == {"first": []}


def test_before_the_first_commit_everything_is_new(cli):
    cli.write("shop.py", SHOP)
    git(cli, "init")
    assert findings(cli, "--changed")["share"] == ["ZeroDivisionError"]


@pytest.mark.parametrize("words", [["check", "--changed=nowhere"], ["diff", "nowhere"]])
def test_an_unknown_revision_is_named(shop, words):
    kept = shop.write("report.json", "kept")
    done = shop.run(*words, "-o", kept.name)
    assert (done.returncode, kept.read_text()) == (2, "kept")
    assert "git knows no revision `nowhere`" in done.stderr


@pytest.mark.parametrize("words", [["check", "--changed"], ["diff", "HEAD"]])
def test_a_folder_outside_git_is_named(cli, words):
    cli.write("shop.py", SHOP)
    done = cli.run(*words)
    assert done.returncode == 2
    assert "is in no git repository" in done.stderr


def test_a_revision_is_no_flag_of_git(shop):
    assert "is no revision" in shop.run("check", "--changed=--output=x").stderr


@pytest.mark.parametrize("target", ["absent.py", "shop.py::absent"])
def test_a_wrong_target_is_an_error_though_nothing_has_changed(shop, target):
    assert shop.run("check", target, "--changed").returncode == 2


def verdicts(cli, *words):
    results = cli.json("diff", *words, "--timeout=100")["results"]
    return {each["function"]: each["verdict"] for each in results}


def test_a_review_names_each_difference_with_its_callers(shop):
    edit(shop, "shop.py", ">= 100", "> 100")
    edit(shop, "shop.py", "2 * n", "n + n")
    done = shop.run("diff", "HEAD", "--timeout=100")
    assert done.returncode == 1
    assert done.stdout.startswith(
        "Since HEAD, 2 functions behave differently and 1 behaves as before.\n\n"
        "shop.py:1: discount behaves differently\n"
        "    discount(total=100)\n"
        "    before  return 10\n"
        "    now     return 0\n\n"
        "shop.py:4: price behaves differently, through the change to discount\n"
    )
    assert verdicts(shop, "HEAD", "shop.py::double") == {"double": "equivalent"}
    markdown = shop.run("diff", "HEAD", "--format=markdown", "--timeout=100").stdout
    assert "- `discount(total=100)` at `shop.py:1`\n  - before: `return 10`\n" in markdown


def test_a_review_lists_what_is_new_and_what_is_gone(shop):
    edit(shop, "shop.py", "def double", "def twice")
    review = shop.json("diff", "HEAD")
    names = {key: [each["function"] for each in review[key]] for key in ("added", "removed")}
    assert (names, review["results"]) == ({"added": ["twice"], "removed": ["double"]}, [])
    (shop.folder / "shop.py").unlink()
    assert "4 functions are gone" in shop.run("diff", "HEAD").stdout


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ("= 1)", "= 2)", "unknown"),
        ("share(total: int,", "share(a: str, total: int,", "unsupported"),
    ],
)
def test_a_new_default_or_signature_is_not_as_before(shop, old, new, verdict):
    edit(shop, "shop.py", old, new)
    assert verdicts(shop, "HEAD") == {"share": verdict}
    assert shop.run("diff", "HEAD", "--strict").returncode == 3


def test_a_review_of_a_package_with_a_generated_module(cli):
    cart = """
        from ._version import STEP
        class Cart:
            def __init__(self, units: int): self.units = units
            def grow(self): self.units += STEP
        def size(units): return (units + 1) * STEP
        """
    files = {"src/app/__init__.py": "", "src/app/cart.py": cart, "pyproject.toml": ""}
    commit(cli, {**files, ".gitignore": "_version.py\n", "src/app/_version.py": "STEP = 1\n"})
    edit(cli, "src/app/cart.py", ") * STEP", ")")
    assert verdicts(cli, "HEAD") == {"size": "equivalent"}
    edit(cli, "src/app/cart.py", "+= STEP", "-= STEP")
    assert verdicts(cli, "HEAD")["Cart.grow"] == "different"


def test_a_change_behind_the_search_path_is_not_as_before(cli, monkeypatch):
    caller = "import shop\ndef total(): return shop.fee()\n"
    commit(cli, {"lib/shop.py": "def fee(): return 1\n", "app/main.py": caller})
    edit(cli, "lib/shop.py", "1", "2")
    monkeypatch.setenv("PYTHONPATH", str(cli.folder / "lib"))
    assert verdicts(cli, "HEAD") == {"fee": "different", "total": "unknown"}


def test_no_text_of_the_program_becomes_markdown(cli):
    commit(cli, {"a.py": "def f(): return 1\n"})
    edit(cli, "a.py", "1", "'`<b>\\n# x'")
    assert "`` return '`<b>\\n# x' ``" in cli.run("diff", "HEAD", "--format=markdown").stdout


@pytest.mark.parametrize(("default", "verdict"), [("2", "equivalent"), ("3", "different")])
def test_a_new_optional_parameter_takes_its_default(shop, default, verdict):
    new = f"(n: int, *, by: int = {default}) -> int:\n    return by * n"
    edit(shop, "shop.py", "(n: int) -> int:\n    return 2 * n", new)
    assert verdicts(shop, "HEAD") == {"double": verdict}


def test_a_new_branch_deep_in_a_parser_is_found(cli):
    parser = """
        class Reader:
            def __init__(self, separator: str): self.separator = separator or ","
            def fields(self, line: str):
                found = [part.strip().lower() for part in line.split(self.separator)]
                return found
        """
    commit(cli, {"reader.py": parser})
    edit(cli, "reader.py", "return found", "return [] if found[-1] == 'the end' else found")
    assert verdicts(cli, "HEAD") == {"Reader.fields": "different"}


def test_a_revision_after_a_space_is_refused(shop):
    done = shop.run("check", "--changed", "HEAD")
    assert (done.returncode, "write --changed=HEAD" in done.stderr) == (2, True)
    assert shop.run("check", "--changed", "shop.py").returncode == 0
