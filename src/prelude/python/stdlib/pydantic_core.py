"""The errors of pydantic 2, and its mark for a missing default."""

from __future__ import annotations

from _native import open_text, unknown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class PydanticUndefinedType:
    __unmodelled__ = ()

    def __repr__(self) -> str:
        return "PydanticUndefined"

    def __reduce__(self) -> str:
        return "PydanticUndefined"


PydanticUndefined: Any = PydanticUndefinedType()


class PydanticCustomError(ValueError):
    __module__ = "pydantic_core._pydantic_core"
    __unmodelled__ = ()

    def __init__(self, error_type: str, message_template: str, context: Any = None, /) -> None:
        self.type = error_type
        self.message_template = message_template
        self.context = context

    def message(self) -> str:
        text = self.message_template
        for name, value in (self.context or {}).items():
            text = text.replace("{" + name + "}", str(value))
        return text

    __str__ = message


class ValidationError(ValueError):
    __module__ = "pydantic_core._pydantic_core"
    __unmodelled__ = ("from_exception_data", "json")

    def __init__(self, title: str, problems: list[Any], /) -> None:
        self.args = ()
        self.title = title
        self.__everypath_problems__ = problems

    def error_count(self) -> int:
        return len(self.__everypath_problems__)

    def errors(
        self, *, include_url: bool = True, include_context: bool = True, include_input: bool = True
    ) -> list[dict[str, Any]]:
        described = []
        for problem in self.__everypath_problems__:
            entry = {"type": problem.kind, "loc": problem.place, "msg": problem.message()}
            if include_input:
                entry["input"] = problem.value
            if include_context and problem.context:
                entry["ctx"] = problem.context
            if include_url and not problem.is_custom:
                entry["url"] = unknown("the address of pydantic's manual is not modelled")
            described.append(entry)
        return described

    def __str__(self) -> str:
        count = self.error_count()
        headline = f"{count} validation error{'' if count == 1 else 's'} for {self.title}\n"
        return headline + open_text("", "pydantic's account of the errors")

    __repr__ = __str__
