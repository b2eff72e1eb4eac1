"""Finding the interpreter and its packages, on installations that are made of a few empty files."""

import json

import pytest

PROGRAM = """
    import library

    def f():
        return library.NAME
"""


def install(cli, prefix, version):
    """An installation whose executable leaves a mark if it is ever run."""
    name = "python" + version.rpartition(".")[0]
    cli.write(f"{prefix}/lib/{name}/os.py", "")
    cli.write(f"{prefix}/include/{name}/patchlevel.h", f'#define PY_VERSION "{version}"')
    cli.write(f"{prefix}/bin/{name}", f"#!/bin/sh\n: > {cli.folder}/was_run").chmod(0o755)
    (cli.folder / prefix / "bin/python3").symlink_to(name)
    return cli.folder / prefix


def make_environment(cli, folder, base, system_packages="false"):
    settings = f"home = {base}/bin\ninclude-system-site-packages = {system_packages}\n"
    cli.write(f"{folder}/pyvenv.cfg", settings)
    (cli.folder / folder / "bin").mkdir()
    (cli.folder / folder / "bin/python3").symlink_to(base / "bin/python3")
    return cli.folder / folder


def run(cli, *words, **variables):
    cli.write("project/a.py", PROGRAM)
    variables = {"HOME": cli.folder / "home", "PATH": "", **variables}
    done = cli.run(*words, "project/a.py::f", "--format=json", env=variables)
    assert not (cli.folder / "was_run").exists()
    return done


def version(cli, *words, **variables):
    return json.loads(run(cli, "check", *words, **variables).stdout)["python"]["version"]


def library(cli, **variables):
    return json.loads(run(cli, "run", **variables).stdout)["value"]


def test_the_order_of_the_search(cli):
    places = {}
    install(cli, "home/.local/share/uv/python/cpython-3.12.1-linux-x86_64-gnu", "3.12.1")
    assert version(cli) == "3.12.1"
    install(cli, "home/.pyenv/versions/3.12.2", "3.12.2")
    assert version(cli) == "3.12.2"
    places["PATH"] = install(cli, "usr", "3.12.3") / "bin"
    assert version(cli, **places) == "3.12.3"
    make_environment(cli, "project/.venv", install(cli, "a", "3.12.4"))
    assert version(cli, **places) == "3.12.4"
    places["CONDA_PREFIX"] = install(cli, "conda", "3.12.5")
    assert version(cli, **places) == "3.12.5"
    places["VIRTUAL_ENV"] = make_environment(cli, "active", install(cli, "b", "3.12.6"))
    assert version(cli, **places) == "3.12.6"
    assert version(cli, "--python=3.12.2", **places) == "3.12.2"
    assert version(cli, "--python=usr", **places) == "3.12.3"
    assert version(cli, "--python=python3.12", **places) == "3.12.3"


def test_the_environment_of_a_pre_commit_hook_does_not_count(cli):
    hook = make_environment(cli, "hook", install(cli, "a", "3.12.1"))
    cli.write("hook/.install_state_v2", "")
    active = make_environment(cli, "active", install(cli, "b", "3.12.2"))
    assert version(cli, VIRTUAL_ENV=hook, PATH=f"{hook}/bin:{active}/bin") == "3.12.2"


def test_without_an_interpreter(cli):
    assert json.loads(run(cli, "check").stdout)["python"]["executable"] is None


def test_a_shim_stands_for_what_pyenv_selects(cli):
    for each in ("3.11.9", "3.12.9", "3.12.10", "3.13.0"):
        install(cli, f"pyenv/versions/{each}", each)
    shims = cli.write("pyenv/shims/python3", "#!/bin/sh").parent
    cli.write("pyenv/version", "3.11.9\n")
    assert version(cli, PATH=shims) == "3.11.9"
    cli.write("project/.python-version", "3.12\n")
    assert version(cli, PATH=shims) == "3.12.10"
    assert version(cli, PATH=shims, PYENV_VERSION="3.13.0") == "3.13.0"


def test_requires_python_passes_over_an_environment_with_a_warning(cli):
    make_environment(cli, "project/.venv", install(cli, "old", "3.11.1"))
    cli.write("project/pyproject.toml", '[project]\nrequires-python = ">=3.13"')
    done = run(cli, "check", PATH=install(cli, "new", "3.13.1") / "bin")
    assert json.loads(done.stdout)["python"]["version"] == "3.13.1"
    assert ".venv is not used: it has Python 3.11.1" in done.stderr


def test_a_path_in_the_configuration_is_relative_to_its_file(cli):
    install(cli, "project/tools", "3.14.1")
    cli.write("project/pyproject.toml", '[tool.everypath]\npython = "tools/bin/python3"')
    assert version(cli) == "3.14.1"


@pytest.mark.parametrize(
    ("wanted", "complaint"),
    [
        ("3.14", "there is no Python 3.14; sought in VIRTUAL_ENV"),
        ("3.8", "everypath supports 3.11"),
        ("old", "is Python 3.9.1"),
        ("no/such", "there is no CPython with a standard library at"),
        ("", "name a version"),
    ],
)
def test_one_that_is_asked_for_must_be_there(cli, wanted, complaint):
    install(cli, "old", "3.9.1")
    done = run(cli, "check", "--python", wanted)
    assert done.returncode == 2
    assert complaint in done.stderr


SITE = "project/.venv/lib/python3.12/site-packages"


@pytest.mark.parametrize(
    "files",
    [
        {f"{SITE}/library.py": "NAME = 1"},
        {
            f"{SITE}/a.pth": "# comment\nimport os\n../../../../../src\n",
            "src/library.py": "NAME = 1",
        },
        {
            f"{SITE}/__editable__.a.pth": "import __editable___a; __editable___a.install()",
            f"{SITE}/__editable___a.py": "MAPPING: dict[str, str] = {'library': 'ROOT/library'}",
            "library/__init__.py": "NAME = 1",
        },
    ],
    ids=["installed", "pth", "hook"],
)
def test_where_packages_are_found(cli, files):
    make_environment(cli, "project/.venv", install(cli, "base", "3.12.0"))
    for name, text in files.items():
        cli.write(name, text.replace("ROOT", str(cli.folder)))
    assert library(cli) == "1"


@pytest.mark.parametrize(("included", "value"), [("true", "1"), ("false", None)])
def test_the_packages_of_debians_interpreter(cli, included, value):
    make_environment(cli, "project/.venv", install(cli, "usr", "3.12.0"), included)
    cli.write("usr/share/python3/debian_defaults", "")
    cli.write("usr/lib/python3/dist-packages/library.py", "NAME = 1")
    assert library(cli) == value
