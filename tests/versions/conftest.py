"""Finds the versions of CPython that `scripts/install-pythons` has installed, or that PATH has."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

VERSIONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
INSTALLED = Path(os.environ.get("EVERYPATH_PYTHONS") or Path(__file__).parents[2] / ".pythons")


@pytest.fixture(params=VERSIONS)
def python(request):
    """The executable of each version that there is."""
    folders = os.pathsep.join([str(INSTALLED / "bin"), os.environ["PATH"]])
    found = shutil.which(f"python{request.param}", path=folders)
    # A shim of pyenv is there even for a version that is not selected.
    asked = [found, "-I", "-c", "import sys; print(sys.executable)"]
    done = found and subprocess.run(asked, capture_output=True, text=True, check=False)
    if not done or done.returncode != 0:
        pytest.skip(f"scripts/install-pythons {request.param} installs it")
    return done.stdout.strip()
