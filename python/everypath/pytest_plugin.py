"""`pytest --everypath PATH`: each function under PATH is a test, which `check` decides."""

import linecache
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

import everypath
from everypath.results import Finding, Listing

_SUFFIXES = (".py", ".minipy", ".simpl")
_INCONCLUSIVE_UNDER_STRICT = 3


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("everypath").addoption(
        "--everypath",
        action="store_true",
        help="check each function outside the test files by symbolic execution",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "everypath: a function that everypath checks")
    if config.getoption("everypath"):
        config.pluginmanager.register(Collection(config))


class Collection:
    """The hooks that are on under `--everypath`."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._functions: dict[Path, list[tuple[str, int]]] = {}
        self._errors: dict[Path, list[str]] = {}

    def pytest_collection(self) -> None:
        # everypath walks the folders too, since its configuration says what to leave out.
        for argument in self._config.args:
            path = self._config.invocation_params.dir / argument.partition("::")[0]
            if path.is_dir() or path.suffix in _SUFFIXES:
                try:
                    self._take(everypath.functions(path))
                except everypath.Error as error:
                    raise pytest.UsageError(str(error)) from error

    def _take(self, listing: Listing) -> None:
        for function in listing.results:
            known = self._functions.setdefault(Path(function.file).resolve(), [])
            if (function.function, function.line) not in known:
                known.append((function.function, function.line))
        for error in listing.errors:
            self._errors.setdefault(Path(error.file).resolve(), []).append(str(error))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collect_directory(self, path: Path, parent: pytest.Collector) -> pytest.Dir | None:
        # pytest would import the `__init__.py` of a package, which only its tests need.
        if any(self._holds_tests(file) for file in path.glob("*.py")):
            return None
        return pytest.Dir.from_parent(parent, path=path)

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, Sequence[pytest.Collector], Sequence[pytest.Collector]]:
        collectors = yield
        if file_path.suffix not in _SUFFIXES or self._holds_tests(file_path):
            return collectors
        # pytest would import any file that the command line names.
        others = [each for each in collectors if type(each) is not pytest.Module]
        functions = self._functions.get(file_path.resolve(), [])
        errors = self._errors.get(file_path.resolve(), [])
        file = CheckedFile.from_parent(parent, path=file_path, functions=functions, errors=errors)
        return [*others, file]

    def _holds_tests(self, file: Path) -> bool:
        patterns = ["conftest.py", *self._config.getini("python_files")]
        return any(file.match(pattern) for pattern in patterns)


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

    def runtest(self) -> None:
        try:
            report = everypath.check(f"{self.path}::{self.name}")
        except everypath.Error as error:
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
