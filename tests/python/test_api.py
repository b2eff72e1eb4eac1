import ast
import html
import math
import subprocess
import sys
import typing
from pathlib import Path

import everypath
import pytest
from everypath.results import Record


def verdicts(report):
    return {result.function: result.verdict for result in report.results}


def inverse(n: int) -> int:
    return 1 // n


def test_a_target_may_be_a_string_or_a_path(shop):
    expected = {"share": "bug", "larger": "proved", "load": "unsupported"}
    for target in ("shop.py", shop, shop.parent):
        assert verdicts(everypath.check(target)) == expected
    report = everypath.check("shop.py::share", "shop.py::larger")
    assert verdicts(report) == {"share": "bug", "larger": "proved"}
    assert report.exit_status == 1
    assert report.results[0].findings[0].inputs["people"] == "0"


def test_a_target_may_be_source_text():
    (result,) = everypath.check("def f(n: int): return 1 // n").results
    assert (result.file, result.findings[0].call) == ("snippet.py", "f(n=0)")
    two = everypath.Source("def f(): pass\ndef g(): assert False\n", "g", "two.minipy")
    assert [result.target for result in everypath.check(two).results] == ["two.minipy::g"]


def test_a_function_is_found_in_its_file():
    (result,) = everypath.functions(inverse).results
    assert (result.file, result.function) == (__file__, "inverse")


def test_an_inner_function_brings_what_it_mentions():
    limit = 7

    def helper(n):
        return math.gcd(n, 1) * n

    def outer(n: int) -> int:
        return 1 // (helper(limit) - n)

    assert everypath.check(outer).results[0].findings[0].inputs == {"n": "7"}


def test_a_live_object_is_unsupported_and_no_name_error():
    handle = object()

    def uses(n: int) -> bool:
        return handle.size > n

    assert verdicts(everypath.check(uses)) == {"uses": "unsupported"}


def test_a_string_in_an_inner_function_keeps_its_indentation():
    def text():
        return """a
        b"""

    assert ast.literal_eval(everypath.run(text).value) == text()


def test_run_diff_and_tests(shop):
    assert everypath.run("shop.py::share", args={"total": "7", "people": "2"}).value == "3"
    different = everypath.diff("def f(n: int): return n", "def f(n: int): return abs(n)")
    assert different.verdict == "different"
    assert int(different.first.value) == -int(different.second.value) < 0
    cases = everypath.tests("shop.py::share").results[0].cases
    assert {case.exception for case in cases} == {None, "ZeroDivisionError"}


def test_options_become_flags(shop):
    assert verdicts(everypath.check(shop, only_contracts=True)) == {"larger": "proved"}
    assert len(everypath.functions(shop, only_contracts=False).results) == 3
    assert everypath.functions(".", exclude=["shop.py"]).results == []
    tree = everypath.explore("def f(x): return x", inputs={"x": "list[int]"})
    assert tree.inputs == {"x": "list[int]"}


def test_a_tree_draws_itself_after_its_source_is_gone():
    tree = everypath.explore("def f(n: int): return '</iframe>' if n else 0")
    assert len(tree.leaves) == 2
    frame = tree._repr_html_()
    assert frame.count("</iframe>") == 1
    assert "<!doctype html>" in html.unescape(frame).lower()
    assert tree.draw("dot").startswith("digraph")


def records_in(value):
    if isinstance(value, Record):
        yield value
        value = list(vars(value).values())
    if isinstance(value, list):
        for item in value:
            yield from records_in(item)


def test_the_annotations_name_the_fields_of_the_json(shop):
    documents = [
        everypath.check(shop, "missing.py", "def f(n: int):\n i = 0\n while i < n: i += 1\n"),
        everypath.functions(shop),
        everypath.explore("shop.py::share"),
        everypath.run("def f(): pass"),
        everypath.tests("shop.py::share"),
        everypath.diff("shop.py::share", "def f(total: int, people: int): return 0"),
    ]
    for record in records_in(documents):
        declared = {name for name in typing.get_type_hints(type(record)) if name[0] != "_"}
        assert declared == set(vars(record)), type(record)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: everypath.check("missing.py"), everypath.Error, "^missing.py"),
        (lambda: everypath.explore("def f(:\n"), everypath.Error, "^snippet.py:1:"),
        (lambda: everypath.check("shop.py", timeout=-1), everypath.Error, "--timeout"),
        (lambda: everypath.check("shop.py", timout=1), TypeError, "did you mean `timeout`"),
        (lambda: everypath.run("shop.py", args={"n": 1}), TypeError, "strings of Python source"),
        (lambda: everypath.check(len), TypeError, "a Python function"),
        (lambda: everypath.check(lambda: 0), everypath.Error, "pass it as text"),
    ],
)
def test_errors_say_what_is_wrong(shop, call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_bad_file_costs_the_others_nothing(cli, shop):
    cli.write("bad.py", "def f(:\n")
    report = everypath.check(".")
    assert (len(report.results), report.errors[0].file, report.exit_status) == (3, "bad.py", 2)


def test_a_check_of_files_imports_nothing_heavy(shop):
    script = "import everypath, sys; everypath.check('shop.py'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-S", "-c", script], text=True).split()
    assert not {"ast", "dataclasses", "distributed", "inspect", "tempfile"} & set(loaded)


def test_the_example_notebook_runs(pytestconfig):
    import nbclient
    import nbformat

    notebook = nbformat.read(Path(pytestconfig.rootpath, "examples", "tour.ipynb"), as_version=4)
    nbclient.NotebookClient(notebook, timeout=120).execute()
    shown = [output["data"] for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [data["text/plain"] for data in shown if "text/html" not in data] == [
        "('bug', 'average(scores=[])', 'len(scores) > 0')",
        "'proved'",
        "('different', {'score': '50'})",
    ]
    assert sum("<iframe" in data.get("text/html", "") for data in shown) == 1
