"""Odd files and folders, and that the analysed program touches none of them."""

import os

import pytest

DIVIDE = "def divide(n: int):\n    return 1 // n\n"


@pytest.mark.parametrize("name", ["empty.py", "empty.minipy"])
def test_an_empty_file_has_nothing_to_check(cli, name):
    cli.write(name, "")
    done = cli.run("check", name)
    assert done.returncode == 0
    assert done.stdout.startswith("0 functions")


@pytest.mark.parametrize("suffix", ["py", "minipy", "simpl"])
def test_a_binary_file_is_an_error_and_steers_no_terminal(cli, suffix):
    (cli.folder / f"a.{suffix}").write_bytes(b"\x7fELF\x1b[2J" + bytes(range(255, -1, -1)))
    cli.write("b.py", DIVIDE)
    done = cli.run("check", ".")
    assert done.returncode == 2
    assert done.stderr.startswith(f"a.{suffix}:")
    assert "\x1b" not in done.stderr
    assert "ZeroDivisionError" in done.stdout


def test_links_in_a_circle_end_the_walk(cli):
    cli.write("src/a.py", DIVIDE)
    (cli.folder / "src/up").symlink_to("..")
    (cli.folder / "src/ping").symlink_to("pong")
    (cli.folder / "src/pong").symlink_to("ping")
    assert [result["file"] for result in cli.json("check", "src")["results"]] == ["src/a.py"]


@pytest.mark.parametrize(
    "words", ["check loop.py", "run loop.py", "check a.py --format=text -o loop.py"]
)
def test_a_link_to_itself_is_an_error(cli, words):
    cli.write("a.py", DIVIDE)
    (cli.folder / "loop.py").symlink_to("loop.py")
    done = cli.run(*words.split())
    assert done.returncode == 2
    assert "symbolic links" in done.stderr


def test_an_import_of_a_link_to_itself_is_unsupported(cli):
    cli.write("a.py", "import loop\ndef f(n: int):\n    return loop.g(n)\n")
    (cli.folder / "loop.py").symlink_to("loop.py")
    assert cli.json("check", "a.py")["results"][0]["verdict"] == "unsupported"


def test_a_named_pipe_in_a_folder_is_not_waited_for(cli):
    cli.write("a.py", DIVIDE)
    os.mkfifo(cli.folder / "pipe.py")
    assert [result["verdict"] for result in cli.json("check", ".")["results"]] == ["bug"]


def test_a_name_that_is_not_utf_8_gives_valid_json(cli):
    cli.write(os.fsdecode(b"caf\xe9.py"), DIVIDE)
    assert [result["verdict"] for result in cli.json("check", ".")["results"]] == ["bug"]


@pytest.mark.parametrize("command", ["check", "explore", "run", "tests", "selfcheck"])
def test_the_program_never_runs_on_the_host(cli, command):
    cli.write("helper.py", "open('imported', 'w')\n")
    cli.write(
        "a.py",
        """
        import os, pathlib, subprocess, helper
        open("top", "w")
        def f():
            try:
                os.system("touch shell")
            finally:
                pathlib.Path("path").touch()
                subprocess.run(["touch", "process"])
                exec("open('exec', 'w')")
        """,
    )
    assert cli.run(command, "a.py::f").returncode in (0, 3)
    assert sorted(os.listdir(cli.folder)) == ["a.py", "helper.py"]
