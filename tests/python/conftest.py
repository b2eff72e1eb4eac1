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
            return open(name).read()
        """,
    )
