"""One function for each command. They raise `Error` where there is no result at all."""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Unpack

from everypath._binary import Error
from everypath._options import Options, flags_for
from everypath._targets import Invocation, Target, resolve
from everypath.results import Batch, CheckReport, Diff, Listing, Run, TestsReport, Tree

if TYPE_CHECKING:
    from distributed import Client


def check(
    *targets: Target, client: "Client | None" = None, **options: Unpack[Options]
) -> CheckReport:
    """For each function, a failing input or a proof that there is none.

    With a Dask `client`, the functions are spread over its cluster.
    """
    if client is None:
        fields = _fields("check", targets, options)
    else:
        from everypath._cluster import check_on_cluster

        fields = check_on_cluster(client, [resolve(target) for target in targets], options)
    report = CheckReport.from_json(fields)
    _require_any(report, bool(report.results))
    return report


def functions(*targets: Target, **options: Unpack[Options]) -> Listing:
    """The functions that `check` would take, and the files that it could not read."""
    fields = _invocation("check", targets, options, "--list").run("json").fields()
    fields["results"] = [
        {name: result[name] for name in ("file", "function", "line")}
        for result in fields["results"]
    ]
    return Listing.from_json(fields)


def explore(target: Target, **options: Unpack[Options]) -> Tree:
    """The symbolic execution tree. In a notebook, it draws itself."""
    invocation = _invocation("explore", [target], options)
    tree = Tree.from_json(invocation.run("json").fields())
    tree._draw = invocation.text
    return tree


def run(target: Target, **options: Unpack[Options]) -> Run:
    """One concrete run on `args`, in everypath's own interpreter."""
    return Run.from_json(_fields("run", [target], options))


def diff(first: Target, second: Target, **options: Unpack[Options]) -> Diff:
    """An input on which two functions differ, or a proof that there is none."""
    return Diff.from_json(_fields("diff", [first, second], options))


def tests(*targets: Target, **options: Unpack[Options]) -> TestsReport:
    """For each function, an input and its outcome for each path."""
    report = TestsReport.from_json(_fields("tests", targets, options))
    _require_any(report, bool(report.results))
    return report


vars(tests)["__test__"] = False  # or pytest would collect it from a module that imports it


def _invocation(
    command: str, targets: Iterable[Target], options: Options, *flags: str
) -> Invocation:
    resolved = [resolve(target) for target in targets]
    return Invocation(command, resolved, [*flags_for(options), *flags], os.getcwd())


def _fields(command: str, targets: Iterable[Target], options: Options) -> dict[str, Any]:
    return _invocation(command, targets, options).run("json").fields()


def _require_any(report: Batch, has_results: bool) -> None:
    if report.errors and not has_results:
        raise Error("\n".join(map(str, report.errors)))
