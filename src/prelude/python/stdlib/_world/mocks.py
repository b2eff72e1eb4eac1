"""Where a reproducer must put a mock, and what that gives."""

from __future__ import annotations

from _native import own_attributes, recall
from runtime.reproducer import Script, project_globals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def endless(script: Script, results: Sequence[object]) -> str:
    """An iterator. A library may make a call that its model does not, so the last result stays."""
    script.imports("itertools")
    last = f"itertools.repeat({results[-1]!r})"
    return last if len(set(results)) == 1 else f"itertools.chain({results[:-1]!r}, {last})"


def giving(script: Script, results: Sequence[object]) -> str:
    """The argument of `mock.patch` for a function that gives these in turn."""
    if len(set(results)) == 1:
        return f"return_value={results[0]!r}"
    return f"side_effect={endless(script, results)}"


def names_of(qualified: str) -> list[str]:
    """A name such as "time.time", and each global of the project that was imported from it."""
    modules = recall("sys.modules")
    home, _, attribute = qualified.rpartition(".")
    names = [qualified]
    if home not in modules:
        return names
    value = own_attributes(modules[home]).get(attribute, names)
    return names + [name for name, held in project_globals() if held is value]
