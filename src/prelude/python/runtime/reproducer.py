"""How the outside world that a failing run has met gets into the script that reproduces it."""

from __future__ import annotations

from _native import is_project, is_unknown, own_attributes, recall, remember

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


class Script:
    """What must be in place before the inputs are made."""

    def __init__(self) -> None:
        self.modules: list[str] = []
        self.contexts: list[str] = []
        self.statements: list[str] = []
        self.preamble: list[str] = []

    def imports(self, *modules: str) -> None:
        self.modules += modules

    def enter(self, context: str) -> None:
        """Puts a `with` around all that follows. `mock` needs no import."""
        if "mock." in context:
            self.imports("unittest.mock")
        if context not in self.contexts:
            self.contexts.append(context)

    def run(self, statement: str) -> None:
        """It runs inside all contexts."""
        self.statements.append(statement)

    def before_imports(self, statement: str) -> None:
        if statement not in self.preamble:
            self.preamble.append(statement)

    def in_temporary_folder(self) -> None:
        self.imports("contextlib", "tempfile")
        # These go first, so that no mock is in place while the folder is made or removed.
        outermost = ["tempfile.TemporaryDirectory() as folder", "contextlib.chdir(folder)"]
        self.contexts = outermost + [each for each in self.contexts if each not in outermost]


def contribute(writer: Callable[[Script], None]) -> None:
    """If this path is replayed and fails, `writer` is called once, on the state that it leaves."""
    writers = recall("reproducer.writers") or ()
    if writer not in writers:
        remember("reproducer.writers", (*writers, writer))


def returned(function: str, value: object) -> None:
    """Notes what a call of a function such as "time.time" gave. Its `repr` must be source."""
    contribute(_patch_functions)
    remember("reproducer.results", (*(recall("reproducer.results") or ()), (function, value)))


def _patch_functions(script: Script) -> None:
    results: dict[str, list[object]] = {}
    for function, value in recall("reproducer.results"):
        results.setdefault(function, []).append(value)
    for function, values in results.items():
        script.enter(f"mock.patch({function!r}, side_effect={values!r})")


def project_globals() -> list[tuple[str, object]]:
    """The dotted name and the value of each known global, where a mock may have to be put."""
    return [
        (f"{module_name}.{name}", value)
        for module_name, module in recall("sys.modules").items()
        if not is_unknown(module) and is_project(module)
        for name, value in own_attributes(module).items()
        if not is_unknown(value)
    ]


def setup() -> tuple[tuple[str, ...], ...]:
    """The modules, the contexts, the statements, and what comes before any import."""
    script = Script()
    for writer in recall("reproducer.writers") or ():
        writer(script)
    parts = script.modules, script.contexts, script.statements, script.preamble
    return tuple([tuple(part) for part in parts])
