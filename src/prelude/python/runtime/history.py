"""The calls that come before the one under analysis.

A step is a tuple: a description of its operation, and then its arguments. The description has the
member of the class or module, its name, the way that it is used, the keywords of the arguments, the
names of the function's parameters, the clauses of its `pre:`, and the names of the exceptions that
it announces.
"""

from __future__ import annotations

from _native import (
    assume,
    checkpoint,
    definition,
    get_own,
    has_changed_since,
    is_plain_record,
    parameters,
    under_approximate,
    was_raised_on_purpose,
)
from runtime.validation import holds

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def live(self: Any, history: tuple[Any, ...], declared: object) -> None:
    """Gives an object or a module a history. An invariant of this loop is one of its class.

    `declared` is the type of the object, and None for a module.
    """
    at = 0
    while True:
        # A search takes the first side of a branch first, and short histories are the best.
        if at >= len(history) or at < 0:
            return
        _take_if_new(self, history[at], declared)
        at += 1


def replay(subject: Any, history: tuple[Any, ...], declared: object) -> list[type | None]:
    """The same for known steps. Gives the class of what each has raised."""
    return [_take(subject, step, declared is None) for step in history]


def _take_if_new(subject: Any, step: tuple[Any, ...], declared: object) -> None:
    """A shorter history leads to the same state, if this step adds nothing."""
    before = checkpoint()
    _take(subject, step, declared is None)
    assume(has_changed_since(before))
    assume(declared is None or not is_plain_record(subject, declared))


def _take(subject: Any, step: tuple[Any, ...], is_module: bool) -> type | None:
    member, name, way, keywords, names, preconditions, announced = step[0]
    assume(is_module or definition(type(subject), name) is member)
    positional = [step[at + 1] for at in range(len(keywords)) if not keywords[at]]
    named = {keywords[at]: step[at + 1] for at in range(len(keywords)) if keywords[at]}
    if preconditions:
        leading = positional if is_module else [subject, *positional]
        _assume_preconditions(preconditions, dict(zip(names, leading, strict=False)) | named)
    try:
        if way == "call":
            (member if is_module else getattr(subject, name))(*positional, **named)
        elif way == "set":
            setattr(subject, name, step[1])
        elif way == "delete":
            delattr(subject, name)
        else:
            getattr(subject, name)
    except BaseException as error:
        if isinstance(error, TypeError) and way == "call" and _is_wrapper(member):
            under_approximate(f"{name}() may take other arguments than those that it declares")
            raise
        # A caller may go on after a refusal. A crash is a finding of that function's own.
        assume(_is_refusal(error, announced))
        return type(error)
    return None


def _is_wrapper(member: object) -> bool:
    return type(member).__name__ != "function" or get_own(member, "__wrapped__") is not None


def _is_refusal(error: BaseException, announced: tuple[str, ...]) -> bool:
    if was_raised_on_purpose(error):
        return not isinstance(error, AssertionError)
    if isinstance(error, (OSError, SystemExit)) or get_own(error, "__everypath_is_refusal__"):
        return True
    kinds = [kind for kind in type(error).__mro__ if not issubclass(Exception, kind)]
    return any([kind.__name__ in announced for kind in kinds])


def _assume_preconditions(clauses: tuple[Any, ...], arguments: dict[str, Any]) -> None:
    for clause in clauses:
        assume(holds(clause, *[arguments.get(each[0]) for each in parameters(clause) or ()]))
