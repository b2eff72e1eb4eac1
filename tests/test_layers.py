"""The `#include`s of src/ follow the USES table of CMakeLists.txt."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCE = ROOT / "src"
LAYER = re.compile(r"^everypath_layer\((\w+)[^)]*?USES([^)]*)\)", re.MULTILINE)
USES = {name: uses.split() for name, uses in LAYER.findall((ROOT / "CMakeLists.txt").read_text())}
FOLDERS = sorted(path.name for path in SOURCE.iterdir() if path.is_dir())


def reachable_from(layer):
    return {layer}.union(*(reachable_from(used) for used in USES[layer] if used in USES))


def includes_of(layer, opener):
    """Pairs of a file and a header that it includes between quotes, or between angle brackets."""
    pattern = re.compile(rf'^\s*#\s*include\s*{opener}([^">]+)', re.MULTILINE)
    for path in sorted((SOURCE / layer).rglob("*")):
        if path.suffix in (".cpp", ".h", ".inc"):
            for header in pattern.findall(path.read_text(encoding="utf-8")):
                yield str(path.relative_to(SOURCE)), header


def test_every_folder_is_a_layer():
    assert set(FOLDERS) <= set(USES)


@pytest.mark.parametrize("layer", FOLDERS)
def test_includes_only_what_it_uses(layer):
    allowed = reachable_from(layer)
    includes = includes_of(layer, '"')
    assert [pair for pair in includes if pair[1].split("/")[0] not in allowed] == []


def test_z3_stays_inside_the_solver():
    users = {
        file
        for layer in FOLDERS
        for file, header in includes_of(layer, "<")
        if header.startswith("z3")
    }
    assert users
    assert {file for file in users if not file.startswith("solver/z3/")} == set()
