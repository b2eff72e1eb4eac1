"""Makes one test of each row."""

import sys

import pytest

from conformance.table import all_sections

FAULTS_SHOWN = 5
THIS_PYTHON = ("--python", sys.executable)  # which is the judge
EACH_ROW = pytest.mark.parametrize(
    ("section", "row"),
    [
        pytest.param(section, row, id=f"{section.title}:{row.names[0]}".replace(" ", "_"))
        for section in all_sections()
        for row in section.rows
    ],
)
