"""A private function is proved within its callers only if their proofs cover all its calls."""

import json

import pytest

SHARE = "def _share(n: int):\n    return 1 // n\n"
HALF = SHARE + "def half():\n    return _share(2)\n"
STEP = "    def _step(self, n: int) -> int:\n        return 1 // n\n"
OWN_CALL = "    def half(self):\n        return self._step(2)\n"
DISPATCH = "    def run(self, verb: str, n: int):\n        return getattr(self, f'_{verb}')(n)\n"

PACKAGES = {
    "an override in a module that the caller does not import": {
        "base": "class Base:\n    def run(self, n: int):\n        return self._step(n)\n"
        "    def _step(self, n: int) -> int:\n        return n\n",
        "own": "from .base import Base\nclass Job(Base):\n" + STEP,
    },
    "a collaborator stands in": {
        "own": "from typing import Protocol\nclass Stepper(Protocol):\n"
        "    def _step(self, n: int) -> int: ...\n"
        "def run(job: Stepper, n: int):\n    return job._step(n)\nclass Job:\n" + STEP
    },
    "a name that is put together": {"own": "class Job:\n" + STEP + OWN_CALL + DISPATCH},
    "a name that another file puts together": {
        "base": "class Base:\n" + DISPATCH,
        "own": "from .base import Base\nclass Job(Base):\n" + STEP + OWN_CALL,
    },
    "a script": {"own": HALF + "if __name__ == '__main__':\n    _share(0)\n"},
    "a generator expression": {
        "own": "def _share(n: int):\n    return (1 // each for each in (n,))\n"
        "def shares(n: int):\n    return [_share(n)]\n"
    },
    "a generator that another returns": {
        "own": "def _share(n: int):\n    yield 1 // n\n"
        "def shares(n: int):\n    yield 0\n    return _share(n)\n"
    },
    "a handler": {
        "own": SHARE + "def safe(n: int):\n    try:\n        return _share(n)\n"
        "    except ZeroDivisionError:\n        return 0\n"
    },
    "an announcement": {
        "own": SHARE + "def share(n: int):\n    'Raises ZeroDivisionError.'\n    return _share(n)\n"
    },
}


@pytest.mark.parametrize("case", PACKAGES)
def test_it_is_not_proved(cli, case):
    for name, source in {"__init__": "", **PACKAGES[case]}.items():
        cli.write(f"shop/{name}.py", source)
    output = cli.run("check", "shop", "--timeout", "0.3", "--format", "json").stdout
    verdicts = {each["function"]: each["verdict"] for each in json.loads(output)["results"]}
    assert verdicts.get("Job._step", verdicts.get("_share")) == "unknown"
