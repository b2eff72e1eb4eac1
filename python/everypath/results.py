"""The results, with the fields of the JSON that docs/json.md describes."""

from collections.abc import Callable, Mapping
from typing import Any, ClassVar, Literal, Self, TypeAlias

Verdict: TypeAlias = Literal["bug", "unproved", "unsupported", "unknown", "proved"]
Reason: TypeAlias = Literal[
    "bound", "timeout", "memory", "solver", "approximate", "vacuous", "interrupted"
]
Outcome: TypeAlias = Literal[
    "return", "normal", "exception", "halt", "cut", "unsupported", "infeasible"
]
Bindings: TypeAlias = dict[str, str]
"""Names, each with Python source: a literal or an expression."""


class Record:
    """A JSON object whose members are attributes."""

    __test__ = False  # pytest would collect those subclasses whose names begin with `Test`
    _nested: ClassVar[Mapping[str, type["Record"]]] = {}

    @classmethod
    def from_json(cls, fields: Mapping[str, Any]) -> Self:
        record = cls()
        vars(record).update(fields)
        for name, part in cls._nested.items():
            if isinstance(value := fields[name], list):
                setattr(record, name, [part.from_json(item) for item in value])
            elif value is not None:
                setattr(record, name, part.from_json(value))
        return record

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"


class Document(Record):
    """All that one command gave."""

    schema: int
    exit_status: int


class Stats(Record):
    paths: int
    solver_calls: int
    runs: int
    strategies: dict[str, int]
    seconds: float


class Diagnostic(Record):
    file: str
    line: int
    column: int
    message: str

    def __str__(self) -> str:
        place = [self.file, *(str(number) for number in (self.line, self.column) if number)]
        return f"{':'.join(place)}: {self.message}"


class Function(Record):
    file: str
    function: str
    line: int

    @property
    def target(self) -> str:
        return f"{self.file}::{self.function}"


class Ending(Record):
    outcome: Outcome
    value: str | None
    exception: str | None
    message: str | None
    line: int | None


class Invariant(Record):
    file: str
    line: int
    kind: Literal["loop", "summary"]
    expression: str


class StackEntry(Record):
    file: str
    line: int
    function: str


class Finding(Record):
    _nested: ClassVar = {"trace": StackEntry}

    kind: Literal[
        "exception", "postcondition", "precondition", "invariant", "mutation", "termination"
    ]
    exception: str | None
    file: str
    line: int
    column: int
    end_line: int
    end_column: int
    message: str
    inputs: Bindings | None
    call: str | None
    reproducer: str | None
    choices: list[str]
    state: Bindings | None
    confidence: Literal["high", "low"]
    doubt: str | None
    merit: str | None
    trace: list[StackEntry]
    fingerprint: str
    found_by: str | None
    in_baseline: bool
    suggested_precondition: str | None


class CheckResult(Function):
    verdict: Verdict | None
    reasons: list[Reason]
    explanation: str
    assumptions: list[str]
    findings: list[Finding]
    invariants: list[Invariant]
    warnings: list[Diagnostic]
    coverable_lines: list[int]
    covered_lines: list[int]
    internal_error: str | None
    stats: Stats

    _nested: ClassVar = {
        "findings": Finding,
        "invariants": Invariant,
        "warnings": Diagnostic,
        "stats": Stats,
    }


class Batch(Document):
    errors: list[Diagnostic]
    skipped: int
    not_started: int


class Python(Record):
    executable: str | None
    version: str


class CheckReport(Batch):
    results: list[CheckResult]
    python: Python

    _nested: ClassVar = {"results": CheckResult, "errors": Diagnostic, "python": Python}


class Listing(Batch):
    results: list[Function]
    python: Python

    _nested: ClassVar = {"results": Function, "errors": Diagnostic, "python": Python}


class Node(Record):
    id: int
    parent: int | None
    file: str
    line: int
    statement: str
    condition: str
    branch: str | None
    store: Bindings
    witness: Bindings | None
    concrete_store: Bindings | None
    written_branch: str | None
    merged_from: list[int]


class Leaf(Ending):
    node: int | None
    condition: str
    branch: str | None
    store: Bindings
    feasible: bool | None
    witness: Bindings | None
    negated: str | None
    concrete_store: Bindings | None
    concrete_value: str | None
    file: str | None
    written_branch: str | None
    failure: bool
    nodes_before: int


class Tree(Document, Function):
    inputs: Bindings
    mode: Literal["symbolic", "concolic"]
    exhaustive: bool
    precise: bool
    not_exhaustive: list[str]
    not_precise: list[str]
    assumptions: list[str]
    symbols: dict[str, str]
    at: Bindings | None
    at_excluded: bool
    search: str | None
    invariants: list[Invariant]
    preserved: list[Leaf]
    coverable_lines: list[int]
    stats: Stats
    leaves: list[Leaf]
    nodes: list[Node]

    _nested: ClassVar = {
        "invariants": Invariant,
        "preserved": Leaf,
        "stats": Stats,
        "leaves": Leaf,
        "nodes": Node,
    }

    # A slot keeps it out of `vars`, and so out of comparisons.
    __slots__ = ("_draw",)
    _draw: Callable[[str], str]

    def draw(self, output_format: Literal["text", "summary", "dot", "svg", "html"] = "text") -> str:
        """Explores the target again, and gives the tree in that format."""
        return self._draw(output_format)

    def _repr_html_(self) -> str:
        import html

        # The frame keeps the explorer's styles and keys apart from the notebook's.
        return (
            '<iframe sandbox="allow-scripts" style="width: 100%; height: 36em; border: 0" '
            f'srcdoc="{html.escape(self.draw("html"))}"></iframe>'
        )

    def __repr__(self) -> str:
        return f"<Tree of {self.target}: {len(self.nodes)} nodes, {len(self.leaves)} leaves>"


class Execution(Ending):
    store: Bindings
    changed_arguments: Bindings
    stdout: str
    caveats: list[str]


class Run(Document, Execution):
    pass


class DiffSide(Execution):
    file: str
    function: str


class Diff(Document):
    verdict: Literal["equivalent", "different", "unknown", "unsupported"]
    reasons: list[Reason]
    explanation: str
    assumptions: list[str]
    invariants: list[Invariant]
    inputs: Bindings | None
    first: DiffSide | None
    second: DiffSide | None
    stats: Stats

    _nested: ClassVar = {
        "invariants": Invariant,
        "first": DiffSide,
        "second": DiffSide,
        "stats": Stats,
    }


class TestCase(Ending):
    inputs: Bindings
    afterwards: Bindings
    bug: str | None


class TestsResult(Function):
    cases: list[TestCase]
    unreached: list[Diagnostic]
    explanation: str
    stats: Stats

    _nested: ClassVar = {"cases": TestCase, "unreached": Diagnostic, "stats": Stats}


class TestsReport(Batch):
    results: list[TestsResult]

    _nested: ClassVar = {"results": TestsResult, "errors": Diagnostic}
