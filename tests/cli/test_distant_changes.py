"""What other modules of a project change, though the module under analysis does not import them."""

import pytest

STATE = """\
REGISTRY = {"a": 1}
PEOPLE = 1
class Box:
    def __init__(self): self.n = 1
    def empty(self): self.n = 0
    def share(self): return 1 // self.n
class Scale:
    def __init__(self): self.n = 1
    def share(self): return 1 // self.n
SHARED = Box()
def first(): return REGISTRY["a"]
def share(): return 1 // PEOPLE
def shared(): return SHARED.share()
"""


@pytest.mark.parametrize(
    ("function", "user", "verdict"),
    [
        ("first", "from p.state import REGISTRY as r\ndef f(): r.clear()", "unknown"),
        ("first", "from p.state import REGISTRY\ndef f(): return REGISTRY.get('a')", "proved"),
        ("share", "from p import state\ndef f(): state.PEOPLE -= 1", "unknown"),
        ("share", "def f(other): other.PEOPLE = 0", "proved"),
        ("shared", "from p.state import SHARED\nSHARED.empty()", "unknown"),
        ("Scale.share", "from p.state import Scale\ndef f(s: Scale): s.n = 0", "unknown"),
        ("Scale.share", "def f(other): other.n = 0", "proved"),
    ],
)
def test_a_change_from_afar_forbids_a_proof(cli, function, user, verdict):
    cli.write("p/__init__.py", "")
    cli.write("p/state.py", STATE)
    cli.write("p/user.py", user + "\n")
    [result] = cli.json("check", f"p/state.py::{function}")["results"]
    assert result["verdict"] == verdict


def test_a_neighbour_counts_and_a_test_does_not(cli):
    cli.write("state.py", STATE)
    cli.write("test_state.py", "import state\nstate.PEOPLE = 0\n")
    assert "proved" in cli.run("check", "state.py::share").stdout
    cli.write("main.py", "import state\nstate.PEOPLE = 0\n")
    assert "what main.py does to PEOPLE is not tried" in cli.run("check", "state.py::share").stdout
