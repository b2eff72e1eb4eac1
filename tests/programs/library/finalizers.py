#: check drops_a_temporary_file => unsupported
#: check closes_it_first => proved
#: run writes_what_it_can => return 'resund'
"""A library's `__del__` does not run, which matters only where it has something left to do."""

import os
import tempfile


def _name_of_a_dropped_file():
    return tempfile.NamedTemporaryFile().name  # noqa: SIM115


def drops_a_temporary_file():
    assert not os.path.exists(_name_of_a_dropped_file())


def _name_of_a_closed_file():
    with tempfile.NamedTemporaryFile() as file:
        return file.name


def closes_it_first():
    assert not os.path.exists(_name_of_a_closed_file())


def writes_what_it_can():
    with tempfile.TemporaryFile("w+", encoding="ascii", errors="ignore") as file:
        file.write("\xd8resund")
        file.seek(0)
        return file.read()
