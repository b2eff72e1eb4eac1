"""`check` on a Dask cluster, whose workers have everypath but not the sources.

The scheduler need not have everypath, so a task names nothing of it outside a pickle.
"""

import itertools
import math
import operator
import os
import pickle
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from everypath._binary import Error, execute
from everypath._options import Options, flags_for
from everypath._parcel import Parcel, configuration_for
from everypath._source import Source
from everypath._targets import Invocation

_Fields = dict[str, Any]

# Several, so that a slow function holds up few others and a lost worker loses little.
_TASKS_PER_THREAD = 4
# An adaptive cluster starts with no workers, and a command line has a limited length.
_MOST_FUNCTIONS_PER_TASK = 200
_STATUSES_BY_WEIGHT = (0, 3, 1, 2, 70)


class _Function(NamedTuple):
    file: str  # as the results name it
    named: str  # as the listing names it
    path: str  # absolute, without links
    name: str


class _Job:
    """What the tasks of one configuration have in common."""

    def __init__(self, files: set[Path], configuration: bytes | None, options: Options) -> None:
        self._parcel = Parcel(files)
        self._configuration = configuration
        self._cwd = os.getcwd()
        # The shard is chosen already, and Dask gives a task one thread.
        flags = flags_for({name: value for name, value in options.items() if name != "shard"})
        self._flags = ["--jobs=1", *flags, *(["--no-config"] if configuration is None else [])]

    def check(self, pickled_functions: bytes) -> _Fields:
        functions: Sequence[_Function] = pickle.loads(pickled_functions)
        with tempfile.TemporaryDirectory(prefix="everypath-") as scratch:
            # The configuration lies above all files, so that it holds whichever comes first.
            Path(scratch, "pyproject.toml").write_bytes(self._configuration or b"")
            root = os.path.join(os.path.realpath(scratch), "file-system")
            self._parcel.unpack(root)
            os.makedirs(root + self._cwd, exist_ok=True)
            targets = [f"{root}{function.path}::{function.name}" for function in functions]
            renamed = {root + function.path: function.file for function in functions} | {root: ""}
            words = ["check", "--format=json", *self._flags, "--", *targets]
            return execute(words, renamed, root + self._cwd).fields()


def check_on_cluster(client: Any, targets: Sequence[str | Source], options: Options) -> _Fields:
    if client.asynchronous:
        raise Error("check() waits for its results, so it needs a Client that is not asynchronous")
    # A task names its functions one by one, which must not make the private ones targets.
    is_named = any(each.function if isinstance(each, Source) else "::" in each for each in targets)
    if not is_named and not options.get("only_contracts"):
        options = {"private": "callers", **options}
    invocation = Invocation("check", targets, [*flags_for(options), "--list"], os.getcwd())
    with tempfile.TemporaryDirectory(prefix="everypath-") as scratch:
        words, renamed = invocation.write_sources(scratch)
        listing = invocation._replace(targets=words).run("json").fields()
        functions = [
            _Function(
                _without_folders(result["file"], renamed),
                result["file"],
                os.path.realpath(result["file"]),
                result["function"],
            )
            for result in listing["results"]
        ]
        configurations = {
            file: None
            if options.get("no_config")
            else configuration_for(Path(os.path.abspath(file)))
            for file in {function.named for function in functions}
        }
        jobs = []
        for configuration, run in itertools.groupby(functions, lambda f: configurations[f.named]):
            part = list(run)
            jobs.append((_Job({Path(each.path) for each in part}, configuration, options), part))
    for error in listing["errors"]:
        error["file"] = _without_folders(error["file"], renamed)
    tasks = [task for job, part in jobs for task in _submit(client, job, part)]
    return _merged(listing, client.gather(tasks))


def _without_folders(file: str, folders: dict[str, str]) -> str:
    return next((file.removeprefix(each) for each in folders if file.startswith(each)), file)


def _submit(client: Any, job: _Job, functions: Sequence[_Function]) -> list[Any]:
    threads = max(sum(client.nthreads().values()), 1)
    wanted = max(_TASKS_PER_THREAD * threads, math.ceil(len(functions) / _MOST_FUNCTIONS_PER_TASK))
    # No task has a lone function, for which `inputs` would be read more strictly than for several.
    count = max(min(len(functions) // 2, wanted), 1)
    bounds = [len(functions) * number // count for number in range(count + 1)]
    # Unlike scattered data, the result of a task is made again if its worker dies.
    shared = client.submit(pickle.loads, pickle.dumps(job), pure=False)
    parts = (pickle.dumps(functions[begin:end]) for begin, end in itertools.pairwise(bounds))
    return [
        client.submit(operator.methodcaller("check", part), shared, pure=False) for part in parts
    ]


def _merged(listing: _Fields, parts: Sequence[_Fields]) -> _Fields:
    errors = list(listing["errors"])
    for error in (error for part in parts for error in part["errors"]):
        if error not in errors:
            errors.append(error)
    statuses = {fields["exit_status"] for fields in (listing, *parts)}
    return {
        **listing,
        "results": [result for part in parts for result in part["results"]],
        "errors": errors,
        "exit_status": max(statuses, key=_STATUSES_BY_WEIGHT.index),
    }
