from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def _use_the_binary_under_test(cli, monkeypatch, pytestconfig):
    """Points the package, here and in child processes, at it. Works in the folder of `cli`."""
    monkeypatch.setenv("EVERYPATH", cli.binary)
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath / "python"))
    monkeypatch.chdir(cli.folder)


@pytest.fixture
def shop(cli):
    return cli.write(
        "shop.py",
        """
        def share(total: int, people: int) -> int:
            return total // people

        def larger(a: int, b: int) -> int:
            '''post: _ >= a and _ >= b'''
            return a if a > b else b

        def load(name: str) -> str:
            return __import__("os").fork()
        """,
    )


@pytest.fixture
def build(cli, monkeypatch):
    """Lets a build of the package take its object files from the build under test."""
    folder = Path(cli.binary).parent
    if not list(folder.glob("CMakeFiles/*/Unity")):
        pytest.skip("the binary under test is not in a build folder of the release preset")
    monkeypatch.setenv("FINISHED_BUILD", str(folder))
    monkeypatch.setenv("CMAKE_CXX_COMPILER_LAUNCHER", str(Path(__file__).with_name("reuse-object")))
    monkeypatch.delenv("EVERYPATH")
    monkeypatch.delenv("PYTHONPATH")
    return folder
