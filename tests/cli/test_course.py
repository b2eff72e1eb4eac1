"""What a lecturer asks of `explore`, `transform` and `run`."""

import shlex
import shutil
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
PATIENT = "--timeout=60"
FARE = (EXAMPLES / "course" / "fare.py").read_text()


def explore(cli, name, source, *flags):
    cli.write(name, source)
    return cli.json("explore", name, PATIENT, *flags)


def written_branches(tree):
    vertices = tree["nodes"] + tree["leaves"]
    return {vertex["written_branch"] for vertex in vertices} - {None}


@pytest.mark.parametrize(
    ("test", "branches"),
    [
        ("a + 1 >= b", {"a + 1 >= b", "not (a + 1 >= b)"}),
        ("not a", {"a", "not a"}),
        ("0 < a < b", {"0 < a and a < b", "0 < a and not (a < b)", "not (0 < a)"}),
        ("a > 0 or b > 0", {"a > 0", "not (a > 0) and b > 0", "not (a > 0) and not (b > 0)"}),
        ("a >= a and 1 // b", {"a >= a and 1 // b", "a >= a and not (1 // b)"}),
        ("a not in range(5)", {"a in range(5)", "a not in range(5)"}),
    ],
)
def test_an_edge_has_its_test_as_written(cli, test, branches):
    source = f"def f(a: int, b: int):\n    if {test}:\n        return 1\n    return 2\n"
    assert written_branches(explore(cli, "f.py", source)) == branches


def test_a_pattern_is_no_written_test(cli):
    source = "def f(a: int):\n    match a:\n        case 1:\n            return 1\n    return 2\n"
    assert written_branches(explore(cli, "f.py", source)) == set()


@pytest.mark.parametrize("order", ["dfs", "bfs", "random", "coverage"])
def test_every_order_gives_the_same_tree(cli, order):
    def states(tree):
        return sorted((node["line"], node["condition"]) for node in tree["nodes"])

    assert states(explore(cli, "f.py", FARE, "--search", order)) == states(
        explore(cli, "f.py", FARE)
    )


def test_breadth_first_finishes_each_level(cli):
    depths = []
    for node in explore(cli, "f.py", FARE, "--search=bfs")["nodes"]:
        depths.append(0 if node["parent"] is None else depths[node["parent"]] + 1)
    assert depths == sorted(depths)


@pytest.mark.parametrize("flags", [[], ["--search=bfs"], ["--merge"]])
def test_a_tree_of_few_nodes_says_that_it_is_cut(cli, flags):
    source = "def f(n: int):\n    while n > 0:\n        n -= 1\n    return n\n"
    tree = explore(cli, "f.py", source, "--max-nodes=4", *flags)
    assert tree["not_exhaustive"] == ["cut after 4 nodes"]
    assert "cut" in [leaf["outcome"] for leaf in tree["leaves"]]


def test_a_merged_node_has_two_parents_at_its_own_line(cli):
    nodes = explore(cli, "f.py", FARE, "--merge")["nodes"]
    merged = [node for node in nodes if node["merged_from"]]
    assert [node["condition"] for node in merged] == ["True", "True"]
    for node in merged:
        assert {nodes[at]["line"] for at in [node["parent"], *node["merged_from"]]} == {
            node["line"]
        }


def test_two_orders_are_refused(cli):
    cli.write("f.py", FARE)
    done = cli.run("explore", "f.py", "--merge", "--search=bfs")
    assert (done.returncode, "pass only one" in done.stderr) == (2, True)


def test_at_gives_its_leaf_its_input_and_says_what_is_excluded(cli):
    source = 'def f(n: int):\n    """pre: n > 0"""\n    return n\n'
    tree = explore(cli, "f.py", source, "--at=n=41")
    assert (tree["leaves"][0]["witness"], tree["at_excluded"]) == ({"n": "41"}, False)
    assert "excludes n=-1" in cli.run("explore", "f.py", "--at=n=-1", PATIENT).stdout


def test_only_a_failure_is_called_one(cli):
    source = "def f(n: int):\n    if n < 0:\n        raise ValueError\n    return 1 // n\n"
    leaves = explore(cli, "f.py", source)["leaves"]
    assert {leaf["exception"] for leaf in leaves if leaf["failure"]} == {"ZeroDivisionError"}


def test_assume_false_is_drawn_as_preserved(cli):
    tree = explore(cli, "f.minipy", "if n > 0:\n    assume False\n")
    assert (len(tree["leaves"]), len(tree["preserved"])) == (1, 1)
    assert "● preserved" in cli.run("explore", "f.minipy", PATIENT).stdout


@pytest.mark.parametrize(
    ("program", "inputs"),
    [
        ("y = x", {"x": "int"}),
        ("y = t[i] + len(u)", {"t": "tuple[int, ...]", "i": "int", "u": "tuple[int, ...]"}),
        ("if flag and n:\n    y = n + 1", {"flag": "bool", "n": "int"}),
        ("t = s\ny = len(t)", {"s": "tuple[int, ...]"}),
        ("def f(a: bool, b):\n    return b[0]\ny = f(p, q)", {"p": "bool", "q": "tuple[int, ...]"}),
        ("y = undefined(1)", {}),
    ],
)
def test_use_tells_the_type_of_a_free_variable(cli, program, inputs):
    cli.write("f.minipy", program + "\n")
    assert cli.json("explore", "f.minipy::<module>", PATIENT)["inputs"] == inputs


def test_simpl_writes_unit_outside_json(cli):
    cli.write("f.simpl", "f(n) { assert !n≤0 }\nf(n)\n")
    assert cli.run("run", "f.simpl", "--arg=n=1").stdout == "return unit\n"
    assert cli.json("run", "f.simpl", "--arg=n=1")["value"] == "None"


def test_run_repeats_a_bug_behind_havoc(cli):
    cli.write("f.minipy", "x = 0\nhavoc x\nhavoc t: tuple\nassert x != 7 or len(t) != 1\n")
    (finding,) = cli.json("check", "f.minipy", PATIENT)["results"][0]["findings"]
    choices = [f"--choice={literal}" for literal in finding["choices"]]
    assert cli.json("run", "f.minipy", *choices)["exception"] == "AssertionError"
    for wrong, message in [
        (["--choice='7'"], "line 2 takes a value of type int"),
        ([*choices, "--choice=1"], "ends after 2 choices"),
        (["--choice=nope"], "--choice nope: "),
    ]:
        done = cli.run("run", "f.minipy", *wrong)
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_transform_takes_the_types_of_inputs(cli):
    cli.write("f.py", "def f(n):\n    # invariant: n >= 0\n    while n > 0:\n        n -= 1\n")
    assert "loop-scope" not in cli.run("transform", "f.py", "--loop-scopes").stdout
    assert "loop-scope" in cli.run("transform", "f.py", "--loop-scopes", "--input=n:int").stdout
    assert cli.run("transform", "f.py", "--loop-scopes", "--input=m:int").returncode == 2


def test_no_infer_leaves_a_loop_without_an_invariant(cli):
    shutil.copy(EXAMPLES / "course" / "pairs.py", cli.folder)
    assert "while" in cli.run("transform", "pairs.py", "--loop-scopes", "--no-infer").stdout
    tree = cli.json("explore", "pairs.py", "--loops=invariant", "--no-infer", PATIENT)
    assert not tree["exhaustive"]


def test_a_recursion_gets_an_inferred_summary(cli):
    source = """
        def depth(n: int) -> int:
            if n <= 0:
                return 0
            below = depth(n - 1)
            assert below >= 0
            return below + 1
    """
    tree = explore(cli, "f.py", source, "--calls=contract")
    assert tree["exhaustive"]
    assert [each["kind"] for each in tree["invariants"]] == ["summary"]
    assert [leaf["outcome"] for leaf in tree["leaves"]] == ["return", "return"]


@pytest.mark.parametrize(("name", "magic"), [("t.png", b"\x89PNG"), ("t.pdf", b"%PDF")])
def test_pictures_for_slides(cli, name, magic):
    cli.write("f.py", FARE)
    assert cli.run("explore", "f.py", "--compact", "-o", name, PATIENT).returncode == 0
    assert (cli.folder / name).read_bytes().startswith(magic)


def test_an_unknown_suffix_is_an_error(cli):
    cli.write("f.py", FARE)
    done = cli.run("explore", "f.py", "-o", "x.tex")
    assert (done.returncode, ".tex" in done.stderr) == (2, True)
    assert not (cli.folder / "x.tex").exists()
    assert cli.run("explore", "f.py", "-o", "x.tex", "--format=text").returncode == 0


@pytest.mark.parametrize("command", ["explore", "run"])
def test_the_examples_in_the_help_work(cli, command):
    shutil.copytree(EXAMPLES, cli.folder, dirs_exist_ok=True)
    for example in cli.run(command, "--help").stdout.partition("Examples:\n")[2].splitlines():
        done = cli.run(*shlex.split(example)[1:])
        assert done.returncode == 0, (example, done.stderr)


def test_the_help_groups_the_flags_that_a_command_takes(cli):
    text = cli.run("lsp", "--help").stdout
    assert "\n  -j, --jobs N " in text.partition("\nLimits:")[2]
    assert "The search" not in text


def test_an_import_is_one_node(cli):
    cli.write("a.py", "def f(): pass\nf()\n")
    cli.write("main.py", "import a\nx = 1\n")
    nodes = cli.json("explore", "main.py", PATIENT)["nodes"]
    assert [node["statement"] for node in nodes] == ["import a", "x = 1"]
