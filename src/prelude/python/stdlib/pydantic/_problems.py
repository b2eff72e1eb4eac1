"""Why a value is refused."""

from __future__ import annotations

from _native import unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Those that programs pass on most. Any other message is unknown.
_MESSAGES = {
    "missing": "Field required",
    "extra_forbidden": "Extra inputs are not permitted",
    "frozen_instance": "Instance is frozen",
    "frozen_field": "Field is frozen",
    "bool_type": "Input should be a valid boolean",
    "int_type": "Input should be a valid integer",
    "float_type": "Input should be a valid number",
    "string_type": "Input should be a valid string",
    "int_parsing": "Input should be a valid integer, unable to parse string as an integer",
    "float_parsing": "Input should be a valid number, unable to parse string as a number",
    "bool_parsing": "Input should be a valid boolean, unable to interpret input",
    "list_type": "Input should be a valid list",
    "dict_type": "Input should be a valid dictionary",
    "greater_than": "Input should be greater than {gt}",
    "greater_than_equal": "Input should be greater than or equal to {ge}",
    "less_than": "Input should be less than {lt}",
    "less_than_equal": "Input should be less than or equal to {le}",
    "string_too_short": "String should have at least {min_length} character{s}",
    "string_too_long": "String should have at most {max_length} character{s}",
    "string_pattern_mismatch": "String should match pattern '{pattern}'",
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

    def message(self) -> Any:
        if self.text is not None:
            return self.text
        limits = list(self.context.values())
        if self.kind in _MESSAGES and all(
            [isinstance(each, (int, str, Exception)) for each in limits]
        ):
            return _MESSAGES[self.kind].format(**self.context, s="" if limits == [1] else "s")
        return unknown(f"the wording of pydantic's {self.kind} is not modelled")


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
