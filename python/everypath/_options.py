"""Keyword arguments as flags."""

import os
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict


class Options(TypedDict, total=False):
    """The flags of the command line. Each command takes those that make sense for it."""

    inputs: Mapping[str, str]
    """`--input`: an annotation for each name."""
    args: Mapping[str, str]
    """`--arg`: a literal for each name, as in a finding's `inputs`."""
    at: Mapping[str, str]
    python: str | os.PathLike[str]
    """`--python`: a version such as "3.12", or the path of an interpreter or environment."""
    timeout: float
    budget: float
    baseline: str | os.PathLike[str]
    update_baseline: bool
    changed: bool | str
    memory: int
    unroll: int
    max_forks: int
    max_nodes: int
    search: Literal["dfs", "bfs", "random", "coverage"]
    merge: bool
    compact: bool
    choice: Sequence[str]
    """`--choice`: a literal for each `havoc`, as in a finding's `choices`."""
    mode: Literal["symbolic", "concolic"]
    nonlinear: Literal["solve", "concretize"]
    calls: Literal["inline", "opaque", "contract"]
    loops: Literal["unroll", "invariant"]
    leading_asserts: Literal["check", "assume"]
    no_infer: bool
    no_merge: bool
    no_decider: Sequence[str]
    show_infeasible: bool
    strict: bool
    confidence: Literal["high", "low"]
    private: Literal["callers", "inputs"]
    only_contracts: bool
    exclude: Sequence[str]
    jobs: int
    shard: str
    seed: int
    no_cache: bool
    no_config: bool


_BINDINGS = {"inputs": ("input", ":"), "args": ("arg", "="), "at": ("at", "=")}


def flags_for(options: Mapping[str, object]) -> list[str]:
    flags = []
    for name, value in options.items():
        if name not in Options.__annotations__:
            raise TypeError(_unknown_option(name))
        if name in _BINDINGS:
            flags += _binding_flags(name, value)
            continue
        flag = "--" + name.replace("_", "-")
        for item in value if isinstance(value, list | tuple) else [value]:
            flags.append(f"{flag}={str(item).lower() if isinstance(item, bool) else item}")
    return flags


def _binding_flags(name: str, bindings: object) -> list[str]:
    if not isinstance(bindings, Mapping) or not all(isinstance(v, str) for v in bindings.values()):
        raise TypeError(f"{name} must map names to strings of Python source, such as repr() gives")
    flag, separator = _BINDINGS[name]
    return [f"--{flag}={key}{separator}{text}" for key, text in bindings.items()]


def _unknown_option(name: str) -> str:
    import difflib

    nearest = difflib.get_close_matches(name, Options.__annotations__, n=1)
    return f"unknown option `{name}`" + (f"; did you mean `{nearest[0]}`?" if nearest else "")
