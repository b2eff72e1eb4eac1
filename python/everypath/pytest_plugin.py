"""`pytest --everypath PATH`: each function under PATH is a test, which `check` decides.

Every run of pytest loads this module, so it may use only what every version of pytest has.
"""

from __future__ import annotations

import pytest

_OLDEST_PYTEST = 7


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("everypath").addoption(
        "--everypath",
        action="store_true",
        help="check each function outside the test files by symbolic execution",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "everypath: a function that everypath checks")
    if not config.getoption("everypath"):
        return
    if int(pytest.__version__.partition(".")[0]) < _OLDEST_PYTEST:
        raise pytest.UsageError(f"--everypath needs pytest {_OLDEST_PYTEST} or later")

    from everypath._pytest_collection import Collection

    config.pluginmanager.register(Collection(config))
