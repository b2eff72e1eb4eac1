"""The sources keep to the architecture: its layers, no import cycles, and no idle intrinsics."""

import ast
import graphlib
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


def imports_of(path, package):
    """The dotted names that a file imports as it runs: not in a function, nor only for mypy."""
    pending = ast.parse(path.read_text(encoding="utf-8")).body
    while pending:
        match pending.pop():
            case ast.Import(names):
                yield from (name.name for name in names)
            case ast.ImportFrom(module, names, level):
                parents = package[: len(package) + 1 - level] if level else ()
                origin = ".".join(filter(None, (*parents, module)))
                yield from (f"{origin}.{name.name}" for name in names)
            case ast.If(ast.Name("TYPE_CHECKING"), _, otherwise):
                pending += otherwise
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                pass
            case node:
                pending += ast.iter_child_nodes(node)


@pytest.mark.parametrize(
    "root", [SOURCE / "prelude" / "python", ROOT / "python"], ids=["prelude", "package"]
)
def test_python_modules_import_each_other_in_no_cycle(root):
    imports = {}
    for path in root.rglob("*.py"):
        parts = path.relative_to(root).with_suffix("").parts
        module = ".".join(parts).removeprefix("stdlib.").removesuffix(".__init__")
        imports[module] = [name.removeprefix("stdlib.") for name in imports_of(path, parts[:-1])]
    graph = {
        module: {name if name in imports else name.rpartition(".")[0] for name in names} - {module}
        for module, names in imports.items()
    }
    assert any(used in graph for uses in graph.values() for used in uses)
    graphlib.TopologicalSorter(graph).prepare()


def test_each_declared_intrinsic_is_defined_and_called():
    prelude = SOURCE / "prelude" / "python"
    declared = set(re.findall(r"^def (\w+)", (prelude / "_native.pyi").read_text(), re.MULTILINE))
    native = "".join(path.read_text(encoding="utf-8") for path in SOURCE.rglob("*.cpp"))
    python = "".join(path.read_text(encoding="utf-8") for path in prelude.rglob("*.py"))
    defined = set(re.findall(r'\{\s*"(\w+)",', native))
    called = {*re.findall(r"\w+", python), *re.findall(r'"_native\.(\w+)"', native)}
    assert (declared - defined, declared - called) == (set(), set())
