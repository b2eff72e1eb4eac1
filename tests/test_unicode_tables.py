import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="the tables are those of CPython 3.11")
def test_the_tables_are_what_cpython_says():
    script = ROOT / "tools" / "unicode_tables.py"
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert done.stdout == (ROOT / "src/model/text/unicode_data.inc").read_text()
