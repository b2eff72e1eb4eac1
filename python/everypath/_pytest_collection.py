"""The functions under pytest's arguments, as items of pytest."""

import ast
import fnmatch
import importlib.util
import linecache
import os
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from everypath._binary import Error
from everypath._commands import check
from everypath._commands import functions as list_functions
from everypath._options import Options
from everypath.results import Finding, Listing

_SUFFIXES = (".py", ".minipy", ".simpl")
_INCONCLUSIVE_UNDER_STRICT = 3


class Collection:
    """The hooks that are on under `--everypath`."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._functions: dict[Path, list[tuple[str, int]]] = {}
        self._errors: dict[Path, list[str]] = {}

    def pytest_collection(self) -> None:
        # everypath walks the folders too, since its configuration says what to leave out.
        for argument in self._config.args:
            path = self._path_of(argument.partition("::")[0])
            if path.is_dir() or path.suffix in _SUFFIXES:
                try:
                    self._take(list_functions(path))
                except Error as error:
                    raise pytest.UsageError(str(error)) from error

    @pytest.hookimpl(hookwrapper=True)  # the newer `wrapper` needs pluggy 1.1
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo or file_path.suffix not in _SUFFIXES or self._is_test_file(file_path):
            return
        collectors = outcome.get_result()
        functions = self._functions.get(file_path.resolve(), [])
        # pytest imports any file that the command line names, whatever it is called.
        if any(type(each) is pytest.Module for each in collectors):
            if tests := self._tests_in(file_path):
                functions = [each for each in functions if each[0].split(".")[0] not in tests]
            else:
                collectors = [each for each in collectors if type(each) is not pytest.Module]
        file = CheckedFile.from_parent(
            _outside_packages(parent),
            path=file_path,
            functions=functions,
            errors=self._errors.get(file_path.resolve(), []),
        )
        file.extra_keyword_matches.update(node.name for node in parent.listchain()[1:])
        if parent.session.isinitpath(file_path):
            # For a named `__init__.py`, pytest 7 would take its package and nothing after it.
            collectors = [each for each in collectors if not isinstance(each, pytest.Package)]
        outcome.force_result([*collectors, file])

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        # Among a package's tests, an item from outside would make pytest set the package up twice.
        items.sort(key=lambda item: isinstance(item, CheckedFunction))

    def _path_of(self, name: str) -> Path:
        if self._config.getoption("pyargs"):
            try:
                spec = importlib.util.find_spec(name)
            except (AttributeError, ImportError, ValueError):
                spec = None
            if spec and spec.submodule_search_locations:
                return Path(next(iter(spec.submodule_search_locations)))
            if spec and spec.origin:
                return Path(spec.origin)
        return self._config.invocation_params.dir / name

    def _take(self, listing: Listing) -> None:
        for function in listing.results:
            known = self._functions.setdefault(Path(function.file).resolve(), [])
            if (function.function, function.line) not in known:
                known.append((function.function, function.line))
        for error in listing.errors:
            self._errors.setdefault(Path(error.file).resolve(), []).append(str(error))

    def _is_test_file(self, file: Path) -> bool:
        return any(
            fnmatch.fnmatch(str(file), os.path.join("*", pattern))
            if os.sep in pattern
            else fnmatch.fnmatch(file.name, pattern)
            for pattern in ["conftest.py", *self._config.getini("python_files")]
        )

    def _tests_in(self, file: Path) -> set[str]:
        """The globals that pytest may take for tests, as far as the source tells."""
        try:
            statements = list(_top_level(ast.parse(file.read_bytes())))
        except (OSError, SyntaxError, ValueError, RecursionError):
            return set()
        patterns = self._config.getini("python_functions") + self._config.getini("python_classes")

        def is_test(name: str) -> bool:
            return any(name.startswith(each) or fnmatch.fnmatch(name, each) for each in patterns)

        tests = {name for node in statements for name in _names_bound(node) if is_test(name)}
        for node in statements:
            # A `unittest.TestCase` may have any name, and may inherit all its tests.
            if isinstance(node, ast.ClassDef) and node.bases:
                members = (name for member in _top_level(node) for name in _names_bound(member))
                bases = [ast.unparse(base) for base in node.bases]
                if any(map(is_test, members)) or any("Test" in b or b in tests for b in bases):
                    tests.add(node.name)
            elif _names_bound(node) == ["*"] and "test" in ast.unparse(node):
                tests.add("*")
        return tests


def _top_level(scope: ast.AST) -> Iterator[ast.AST]:
    """The nodes of a module or class, without the insides of its definitions."""
    for node in ast.iter_child_nodes(scope):
        yield node
        if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.expr):
            yield from _top_level(node)


def _names_bound(node: ast.AST) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [node.name]
    if isinstance(node, ast.ImportFrom):
        return [alias.asname or alias.name for alias in node.names]
    if isinstance(node, ast.Assign) and not isinstance(node.value, ast.Constant):
        return [target.id for target in node.targets if isinstance(target, ast.Name)]
    return []


def _outside_packages(collector: pytest.Collector) -> Any:
    """The nearest collector that no package holds: setting a package up would import it."""
    chain = collector.listchain()
    packages = (at for at, node in enumerate(chain) if isinstance(node, pytest.Package))
    return chain[next(packages, len(chain)) - 1]


class CheckedFile(pytest.File):
    def __init__(
        self, *, functions: Sequence[tuple[str, int]], errors: Sequence[str], **details: Any
    ) -> None:
        super().__init__(**details)
        self._functions = functions
        self._errors = errors

    def collect(self) -> Iterator[pytest.Item]:
        if self._errors:
            raise self.CollectError("\n".join(self._errors))
        for name, line in self._functions:
            yield CheckedFunction.from_parent(self, name=name, line=line)


class CheckedFunction(pytest.Item):
    def __init__(self, *, line: int, **details: Any) -> None:
        super().__init__(**details)
        self._line = line
        self.add_marker("everypath")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._line - 1, self.name

    def _private(self) -> Options:
        """A private function is a target of its own only if the command line names it."""
        is_named = any(each.endswith(f"::{self.name}") for each in self.config.args)
        return {} if is_named else {"private": "callers"}

    def runtest(self) -> None:
        try:
            report = check(f"{self.path}::{self.name}", **self._private())
        except Error as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        (result,) = report.results
        summary = f"{self.name} is {result.verdict or 'trusted'}: {result.explanation}"
        if result.internal_error:
            pytest.fail(f"internal error: {result.internal_error}", pytrace=False)
        if result.findings:
            pytest.fail("\n\n".join(map(_describe, result.findings)), pytrace=False)
        if report.exit_status == _INCONCLUSIVE_UNDER_STRICT:
            pytest.fail(summary, pytrace=False)
        if result.verdict != "proved":
            pytest.skip(summary)


def _describe(finding: Finding) -> str:
    lines = [
        ": ".join(filter(None, [finding.exception, finding.message])),
        f"{finding.file}:{finding.line}: {linecache.getline(finding.file, finding.line).strip()}",
    ]
    if finding.inputs is None:
        state = ", ".join(f"{name}={value}" for name, value in (finding.state or {}).items())
        lines.append(f"no failing run was found, but the proof breaks at {state}")
    elif finding.call:
        lines.append(finding.call)
    if finding.choices:
        lines.append(f"with havoc choosing {', '.join(finding.choices)}")
    if finding.suggested_precondition:
        lines.append(f"if no caller does that, say so with  pre: {finding.suggested_precondition}")
    return "\n".join(lines)
