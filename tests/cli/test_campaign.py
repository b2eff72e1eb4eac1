"""A whole project in one command: no target, `--budget`, the short summary and the baseline."""

import json

import pytest

SHARE = "def share(total: int, people: int):\n    return total // people\n"
SAFE = "def double(n: int):\n    return 2 * n\n"
ENDLESS = """
def collatz(n: int):
    while n > 1:
        n = n // 2 if n % 2 == 0 else 3 * n + 1
        assert n * n * n != 7 * n * n + 2**70 + 1
"""


def test_no_target_takes_the_project_from_any_folder_in_it(cli):
    cli.write("pyproject.toml", "")
    cli.write("src/shop/cart.py", SHARE + SAFE)
    cli.folder = cli.write("docs/notes.txt", "").parent
    done = cli.run("check")
    assert done.returncode == 1
    assert done.stdout.count("bug in share") == 1
    assert "2 functions: 1 bug, 1 proved" in done.stdout


def test_a_budget_leaves_no_function_out(cli):
    cli.write("slow.py", "".join(ENDLESS.replace("collatz", f"f{n}") for n in range(30)))
    results = cli.json("check", "slow.py", "--budget=0.3", "--jobs=1")["results"]
    assert [each["verdict"] for each in results] == ["unknown"] * 30
    assert results[-1]["explanation"] == "the budget ran out before its turn"


def test_many_functions_are_counted_and_their_obstacles_named(cli):
    safe = "".join(SAFE.replace("double", f"f{n}") for n in range(40))
    cli.write("many.py", f"import absent\n{SHARE}{safe}def load(): return absent.load()\n")
    brief = cli.run("check", "many.py")
    assert "many.py::f7" not in brief.stdout
    assert "1 unsupported  the package absent is not installed" in brief.stdout
    assert "as in many.py::load; install it" in brief.stdout
    assert brief.stderr.count("absent is not installed") == 1
    assert "many.py::f7" in cli.run("check", "many.py", "--verbose").stdout
    quiet = cli.run("check", "many.py", "--quiet").stdout
    assert "bug in share" in quiet
    assert "42 functions" not in quiet


def fingerprints(cli):
    results = cli.json("check", "shop.py")["results"]
    return [finding["fingerprint"] for each in results for finding in each["findings"]]


def test_a_fingerprint_survives_edits_elsewhere(cli):
    cli.write("shop.py", SHARE)
    before = fingerprints(cli)
    cli.write(
        "shop.py", SAFE + SHARE.replace("    return total // ", "    pass\n    return total//")
    )
    assert fingerprints(cli) == before


def test_the_same_text_at_two_places_has_two_fingerprints(cli):
    cli.write(
        "shop.py", "def f(a: int, b: bool):\n    if b:\n        return 1 // a\n    return 1 // a"
    )
    assert len(set(fingerprints(cli))) == 2


@pytest.fixture
def accepted(cli):
    cli.write("shop.py", SHARE)
    assert cli.run("check", "shop.py", "--baseline=known", "--update-baseline").returncode == 0
    return cli.folder / "known"


def test_only_new_findings_fail_the_run(cli, accepted):
    done = cli.run("check", "shop.py", "--baseline=known")
    assert done.returncode == 0
    assert "1 finding in the baseline" in done.stdout
    cli.write("shop.py", "def first(items: list[int]): return items[0]\n" + SHARE)
    done = cli.run("check", "shop.py", "--baseline=known")
    assert done.returncode == 1
    assert "bug in first" in done.stdout
    assert "bug in share" not in done.stdout


def test_a_script_of_the_same_name_has_its_own_findings(cli):
    for folder in ("a", "b"):
        cli.write(f"{folder}/main.py", "def share(n: int):\n    return 1 // n\n")
    assert cli.run("check", "--budget=100").stdout.count("return 1 // n") == 2
    cli.run("check", "a", "--baseline=known", "--update-baseline")
    assert cli.run("check", "b", "--baseline=known").returncode == 1
    cli.run("check", "b", "--baseline=known", "--update-baseline")
    assert cli.run("check", "a", "b", "--baseline=known").returncode == 0
    (cli.folder / "a").rename(cli.folder / "moved")
    assert cli.run("check", "moved", "--baseline=known").returncode == 0


def test_format_1_of_the_baseline_stays_as_it_is(accepted):
    assert accepted.read_text() == (
        "# everypath baseline, format 1\n"
        "# file | function | failure | fingerprint | source\n"
        "shop.py | share | ZeroDivisionError | 510a92b437fe0937 | return total // people\n"
    )


def test_a_baseline_reads_as_windows_saves_it(cli, accepted):
    accepted.write_bytes(b"\xef\xbb\xbf" + accepted.read_bytes().replace(b"\n", b"\r\n"))
    assert cli.run("check", "shop.py", "--baseline=known").returncode == 0


@pytest.mark.parametrize("name", ["shop.py", "two  spaces.py", "#1.py"])
def test_an_update_keeps_the_entries_of_an_odd_file(cli, name):
    source = "# coding: latin-1\ndef share(n: int):\n    return len('é') // n\n"
    (cli.folder / name).write_text(source, encoding="latin-1")
    cli.write("other.py", SAFE)
    for target in (name, "other.py"):
        assert cli.run("check", target, "--baseline=known", "--update-baseline").returncode == 0
    assert cli.run("check", name, "--baseline=known").returncode == 0


def test_the_output_never_replaces_the_baseline(cli, accepted):
    text = accepted.read_text()
    done = cli.run("check", "shop.py", "--baseline=known", "-o", "./known", "--format=json")
    assert (done.returncode, accepted.read_text()) == (2, text)


def test_an_update_keeps_what_it_did_not_check_and_drops_what_is_mended(cli, accepted):
    cli.write("other.py", SAFE)
    cli.run("check", "other.py", "--baseline=known", "--update-baseline")
    assert "share" in accepted.read_text()
    cli.write("shop.py", SHARE.replace("    return", "    people = people or 1\n    return"))
    cli.run("check", "shop.py", "--baseline=known", "--update-baseline")
    assert "share" not in accepted.read_text()


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("notes\n", "known:1:1: this is no baseline"),
        ("# everypath baseline, format 2\n", "known:1:1: this format needs a newer"),
        ("# everypath baseline, format 1\n<<<<<<< HEAD\n", "known:2:1: expected FILE"),
    ],
)
def test_a_broken_baseline_is_refused_and_kept(cli, accepted, text, error):
    accepted.write_text(text)
    done = cli.run("check", "shop.py", "--baseline=known", "--update-baseline")
    assert (done.returncode, accepted.read_text()) == (2, text)
    assert error in done.stderr


def test_sarif_has_fingerprints_and_suppressions(cli, accepted):
    done = cli.run("check", "shop.py", "--baseline=known", "--format=sarif")
    [result] = json.loads(done.stdout)["runs"][0]["results"]
    assert result["partialFingerprints"] == {"everypath/v1": fingerprints(cli)[0]}
    assert result["suppressions"] == [{"kind": "external"}]


def test_no_text_of_the_program_starts_a_command_of_github(cli):
    cli.write("a,b.py", 'def f():\n    assert False, "100%\\n::stop-commands::x"\n')
    [line] = cli.run("check", "a,b.py", "--format=github").stdout.splitlines()
    assert line.startswith("::error file=a%2Cb.py,line=2,col=5,title=bug in f::AssertionError")


@pytest.mark.parametrize(
    ("target", "functions"),
    [
        ("src/shop/cart.py:4", ["double"]),
        ("shop.cart.share", ["share"]),
        ("shop.cart", ["share", "double"]),
        ("shop", ["share", "double"]),
    ],
)
def test_a_target_may_be_a_line_or_a_dotted_name(cli, target, functions):
    cli.write("src/shop/cart.py", SHARE + SAFE)
    assert [each["function"] for each in cli.json("check", target)["results"]] == functions


def test_the_words_of_crosshair_lead_to_ours(cli):
    assert "`everypath tests`" in cli.run("cover", "a.py").stderr
    assert "--timeout" in cli.run("check", "a.py", "--per_condition_timeout=1").stderr


def test_the_project_leaves_its_tests_out_unless_a_folder_is_named(cli):
    cli.write("pyproject.toml", "")
    for name in ("shop/cart.py", "shop/cart_test.py", "tests/helpers.py", "conftest.py"):
        cli.write(name, SAFE)
    assert cli.run("check", "--list").stdout == "shop/cart.py::double\n"
    assert cli.run("check", ".", "--list").stdout.count("::double") == 4


def test_a_folder_without_python_is_pointed_out(cli):
    assert "has no Python file" in cli.run("check").stderr
