"""Why a value is refused."""

from __future__ import annotations

from _native import open_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Those that programs pass on most. Any other message is left open.
_MESSAGES = {
    "missing": "Field required",
    "extra_forbidden": "Extra inputs are not permitted",
    "frozen_instance": "Instance is frozen",
    "frozen_field": "Field is frozen",
    "bool_type": "Input should be a valid boolean",
    "int_type": "Input should be a valid integer",
    "float_type": "Input should be a valid number",
    "string_type": "Input should be a valid string",
    "value_error": "Value error, {error}",
    "assertion_error": "Assertion failed, {error}",
}


class Problem:
    def __init__(self, kind: str, value: object, context: Any) -> None:
        self.kind = kind
        self.value = value
        self.context = context
        self.place: tuple[Any, ...] = ()
        self.is_custom = False
        self.text: str | None = None

    def message(self) -> str:
        if self.text is not None:
            return self.text
        if self.kind in _MESSAGES:
            return _MESSAGES[self.kind].format(**self.context)
        return open_text("", "the wording of one of pydantic's errors")


class InvalidError(Exception):
    """It travels up to the call of pydantic, which makes a `ValidationError` of it."""

    def __init__(self, problems: list[Problem]) -> None:
        self.problems = problems

    def inside(self, *place: object) -> list[Problem]:
        for problem in self.problems:
            problem.place = (*place, *problem.place)
        return self.problems


def invalid(kind: str, value: object, /, **context: object) -> InvalidError:
    return InvalidError([Problem(kind, value, context)])
