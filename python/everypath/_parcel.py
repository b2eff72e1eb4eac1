"""Gathers the files that an analysis reads, so that it can run on another machine."""

import ast
import contextlib
import re
import tomllib
from collections.abc import Iterable, Iterator
from pathlib import Path

from everypath._binary import Error

# everypath only asks whether these exist: they mark a project, and the standard library.
_MARKERS = ("pyproject.toml", "setup.py", "_collections_abc.py")
_IMPORT = re.compile(rb"\b(?:from[ \t.][^\r\n;:]*?)?\bimport\b[ \t]*(?:\([^)]*\)|[^\r\n;]*)")


class Parcel:
    """Some files, all that they may import, and what decides where imports are looked for."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._files: dict[Path, bytes] = {}
        self._folders: set[Path] = set()
        waiting = list(files)
        while waiting:
            file = waiting.pop()
            if file not in self._files:
                waiting += self._add(file)
        for folder in {folder for file in self._files for folder in file.parents}:
            for marker in (folder / name for name in _MARKERS):
                if marker.is_file():
                    self._files.setdefault(marker, b"")

    def unpack(self, root: str) -> None:
        """Writes each file at its absolute path, below `root`."""
        for folder in self._folders | {file.parent for file in self._files}:
            Path(root + str(folder)).mkdir(parents=True, exist_ok=True)
        for file, content in self._files.items():
            Path(root + str(file)).write_bytes(content)

    def _add(self, file: Path) -> list[Path]:
        """Gives the files that this one may bring in."""
        try:
            self._files[file] = file.read_bytes()
        except OSError as error:
            raise Error(f"cannot send {file} to the cluster: {error.strerror}") from error
        candidates = [file.parent / "__init__.py", file.parent.parent / "__init__.py"]
        for stem in _imported_stems(file, self._files[file]):
            if stem.is_dir():
                self._folders.add(stem)
            candidates += [stem / "__init__.py", Path(f"{stem}.py")]
        return [candidate for candidate in candidates if candidate.is_file()]


def configuration_for(target: Path) -> bytes | None:
    """The `pyproject.toml` that everypath reads for this file."""
    for folder in (target, *target.parents):
        file = folder / "pyproject.toml"
        content = file.read_bytes() if file.is_file() else b""
        tools = (
            tomllib.loads(content.decode("utf-8-sig")).get("tool", {})
            if b"everypath" in content
            else {}
        )
        if "everypath" in tools:
            return content
    return None


def _import_roots(file: Path) -> list[Path]:
    root = file.parent
    while (root / "__init__.py").is_file() and root != root.parent:
        root = root.parent
    for folder in (root, *root.parents):
        if (folder / "pyproject.toml").is_file() or (folder / "setup.py").is_file():
            return [root, folder, folder / "src"]
    return [root]


def _imports(content: bytes) -> Iterator[ast.Import | ast.ImportFrom]:
    try:
        trees = [ast.parse(content)]
    except (SyntaxError, ValueError, RecursionError):
        # minipy, or a newer Python than this one. What only looks like an import does no harm.
        trees = []
        for statement in _IMPORT.findall(re.sub(rb"\\\r?\n|#[^\r\n]*", b" ", content)):
            with contextlib.suppress(SyntaxError, ValueError):
                trees.append(ast.parse(statement))
    for tree in trees:
        yield from (n for n in ast.walk(tree) if isinstance(n, ast.Import | ast.ImportFrom))


def _imported_stems(file: Path, content: bytes) -> Iterator[Path]:
    """Each path, without suffix, at which one of the file's imports may find a module."""
    roots = _import_roots(file)
    for node in _imports(content):
        level, module = (node.level, node.module) if isinstance(node, ast.ImportFrom) else (0, None)
        for base in file.parents[level - 1 : level] if level else roots:
            yield base
            for alias in node.names:
                parts = f"{module or ''}.{alias.name}".strip(".").split(".")
                yield from (base.joinpath(*parts[: end + 1]) for end in range(len(parts)))
                if alias.name == "*":  # `__all__` may name submodules
                    package = base.joinpath(*parts[:-1])
                    yield from (child.with_suffix("") for child in package.glob("*"))
