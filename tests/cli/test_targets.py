"""Which functions a command takes: folders, shards, configuration and revisions."""

import subprocess

import pytest

PLAIN = "def f(n: int) -> int:\n    return n\n"
MANY = "".join(f"def f{k}(n: int) -> int:\n    return 1 // (n - {k})\n" for k in range(7))


def targets(report):
    return [f"{result['file']}::{result['function']}" for result in report["results"]]


def test_a_folder_skips_what_is_not_the_project(cli):
    for name in ("b.py", "a é/x.py", "build/x.py", ".tox/x.py", "env/x.py", "env/pyvenv.cfg"):
        cli.write(name, PLAIN)
    cli.write(".gitignore", "/build\n")
    (cli.folder / "a é" / "loop").symlink_to("..")
    assert targets(cli.json("check", ".")) == ["a é/x.py::f", "b.py::f"]
    assert targets(cli.json("check", "build/x.py")) == ["build/x.py::f"]


def git(cli, *words):
    command = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *words]
    subprocess.run(command, cwd=cli.folder, check=True, capture_output=True)


def test_git_says_what_is_ignored(cli):
    for name in ("p/build/kept.py", "p/build/made.py", "p/new.py", "p/mine.py", "out/deep/x.py"):
        cli.write(name, PLAIN)
    git(cli, "init")
    git(cli, "add", "p/build/kept.py")
    cli.write(".gitignore", "build/\nout/\n")
    cli.write(".git/info/exclude", "mine.py\n")
    for folder in (".", "p"):
        assert targets(cli.json("check", folder)) == ["p/build/kept.py::f", "p/new.py::f"]
    assert targets(cli.json("check", "out/deep")) == ["out/deep/x.py::f"]


@pytest.mark.parametrize("words", [["a/x.py", "b/x.py"], ["b/x.py", "a/x.py"], ["a", "b"], ["."]])
def test_each_project_has_its_own_configuration(cli, words):
    cli.write("a/pyproject.toml", "[tool.everypath]\nleading-asserts = 'assume'\nexclude = ['old']")
    cli.write("b/pyproject.toml", "[project]\nname = 'b'\n")
    for name in ("a/x.py", "a/old/x.py", "b/x.py"):
        cli.write(name, "def f(n: int):\n    assert n\n")
    verdicts = {each["file"]: each["verdict"] for each in cli.json("check", *words)["results"]}
    assert verdicts == {"a/x.py": "proved", "b/x.py": "bug"}


def test_a_faulty_configuration_costs_only_its_project(cli):
    cli.write("b/pyproject.toml", "[tool.everypath]\ntimeot = 5\n")
    for name in ("a/x.py", "b/x.py", "b/y.py"):
        cli.write(name, PLAIN)
    report = cli.json("check", ".")
    assert targets(report) == ["a/x.py::f"]
    assert [error["file"] for error in report["errors"]] == ["b/pyproject.toml"]


def test_a_function_named_twice_is_checked_once(cli):
    cli.write("a.py", PLAIN)
    assert targets(cli.json("check", ".", "./a.py", "a.py::f")) == ["a.py::f"]


def test_shards_cover_each_function_once(cli):
    cli.write("a.py", MANY)
    cli.write("b.py", PLAIN)
    parts = [targets(cli.json("check", ".", f"--shard={k}/3")) for k in (1, 2, 3)]
    assert [len(part) for part in parts] == [3, 3, 2]
    assert sorted(name for part in parts for name in part) == targets(cli.json("check", "."))


def test_results_do_not_depend_on_jobs(cli):
    cli.write("a.py", MANY)
    one, four = (
        [{**result, "stats": None} for result in cli.json("check", "a.py", jobs)["results"]]
        for jobs in ("--jobs=1", "--jobs=4")
    )
    assert one == four


def test_a_bare_file_gives_its_one_target_or_the_choices(cli):
    cli.write("one.py", PLAIN)
    cli.write("script.py", PLAIN + "print(f(2))\n")
    cli.write("many.py", MANY)
    assert cli.json("explore", "one.py")["function"] == "f"
    assert cli.json("run", "script.py")["stdout"] == "2\n"
    assert "the choices are f0, f1," in cli.run("explore", "many.py").stderr
    assert "did you mean `f3`?" in cli.run("explore", "many.py::ff3").stderr


def test_a_run_shows_its_variables_readably(cli):
    source = """
        import datetime, io, struct
        days = [datetime.date(2020, 1, 2)]
        stream = io.StringIO("ab")
        layout = struct.Struct("i")
        long = "x" * 700_000
        """
    cli.write("script.py", source)
    store = cli.json("run", "script.py", "--timeout=100")["store"]
    assert (store["days"], store["stream"]) == ("[datetime.date(2020, 1, 2)]", "StringIO('ab')")
    assert (store["layout"], len(store["long"])) == ("<Struct>", 700_002)
    assert len(cli.run("run", "script.py", "--timeout=100").stdout) < 1_000


def test_configuration(cli):
    cli.write("pyproject.toml", '[tool.everypath]\nonly-contracts = true\nexclude = ["src/old"]\n')
    cli.write("src/a.py", PLAIN + "def g(n: int):\n    assert n == n\n")
    cli.write("src/old/b.py", "def g(n: int):\n    assert n\n")
    report = cli.json("check", "src")
    assert (targets(report), report["skipped"]) == (["src/a.py::g"], 1)
    assert len(targets(cli.json("check", "src", "--no-config"))) == 3


def test_an_unknown_key_is_an_error_at_its_line(cli):
    cli.write("pyproject.toml", "[tool.everypath]\ntimeot = 5\n")
    done = cli.run("check", ".")
    assert done.returncode == 2
    assert done.stderr.startswith(
        "pyproject.toml:2:1: unknown key `timeot`; did you mean `timeout`"
    )


@pytest.mark.parametrize("folder", ["", "src/"])
def test_a_revision_imports_its_own_modules(cli, folder):
    cli.write(f"{folder}a.py", "from rates import RATE\ndef f(n: int):\n    return n * RATE\n")
    cli.write(f"{folder}rates.py", "RATE = 2\n")
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "first"]):
        git(cli, *words)
    pair = (f"HEAD:{folder}a.py::f", f"{folder}a.py::f")
    assert cli.json("diff", *pair)["verdict"] == "equivalent"
    cli.write(f"{folder}rates.py", "RATE = 3\n")
    assert cli.json("diff", *pair)["verdict"] == "different"
    assert cli.run("diff", "nowhere:a.py::f", pair[1]).returncode == 2
    assert "has no file" in cli.run("diff", "HEAD:b.py::f", pair[1]).stderr


def test_list_names_the_functions_and_analyses_none(cli):
    cli.write("a.py", "def f(): assert False\nclass C:\n    def m(self): pass\n")
    done = cli.run("check", ".", "--list")
    assert (done.returncode, done.stdout) == (0, "a.py::f\na.py::C.m\n")


@pytest.mark.parametrize(
    ("target", "advice"),
    [
        ("a.py::Cart", "name a method, as in a.py::Cart.add"),
        ("a.py::g", "choose from f, Cart.add"),
        ("a.py:f", "FILE::function"),
        ("a.ipynb", "notebooks are not read"),
    ],
)
@pytest.mark.parametrize("command", ["check", "explore"])
def test_a_mistaken_target_says_what_to_write(cli, command, target, advice):
    cli.write("a.py", PLAIN + "class Cart:\n    def add(self): pass\n")
    cli.write("a.ipynb", '{"cells": [], "nbformat": 4}')
    done = cli.run(command, target)
    assert done.returncode == 2
    assert advice in done.stderr


def test_runs_of_several_targets_are_independent(cli):
    (cli.folder / "counter.py").write_text(
        "seen = []\n"
        "def first():\n    seen.append(1)\n    return seen\n"
        "def second():\n    return seen[0]\n"
    )
    runs = cli.json("run", "counter.py::first", "counter.py::second")["results"]
    assert [(run["function"], run["value"], run["exception"]) for run in runs] == [
        ("first", "[1]", None),
        ("second", None, "IndexError"),
    ]
