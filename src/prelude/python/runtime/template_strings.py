"""What a template string makes."""

from __future__ import annotations

from _native import alias, type_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Interpolation:
    __module__ = "string.templatelib"
    __slots__ = ("_parts",)
    __unmodelled__ = ()
    __match_args__ = ("value", "expression", "conversion", "format_spec")
    _parts: tuple[Any, str, str | None, str]

    def __new__(
        cls, value: Any, expression: str = "", conversion: str | None = None, format_spec: str = ""
    ) -> Any:
        if not isinstance(expression, str) or not isinstance(format_spec, str):
            raise TypeError("Interpolation() arguments 'expression' and 'format_spec' must be str")
        if conversion is not None and not isinstance(conversion, str):
            raise TypeError("Interpolation() argument 'conversion' must be str")
        if conversion not in (None, "s", "r", "a"):
            raise ValueError("Interpolation() argument 'conversion' must be one of 's', 'a' or 'r'")
        self = object.__new__(cls)
        self._parts = (value, expression, conversion, format_spec)
        return self

    value = property(lambda self: self._parts[0])
    expression = property(lambda self: self._parts[1])
    conversion = property(lambda self: self._parts[2])
    format_spec = property(lambda self: self._parts[3])

    def __class_getitem__(cls, key: Any) -> Any:
        return alias(cls, key)

    def __repr__(self) -> str:
        return f"Interpolation{self._parts!r}"

    def __reduce__(self) -> Any:
        return Interpolation, self._parts


class Template:
    __module__ = "string.templatelib"
    __slots__ = ("_fields", "_strings")
    __unmodelled__ = ()
    _strings: tuple[str, ...]
    _fields: tuple[Interpolation, ...]

    def __new__(cls, /, *parts: Any) -> Any:
        strings, fields = [""], []
        for part in parts:
            if isinstance(part, str):
                strings[-1] += part
            elif isinstance(part, Interpolation):
                fields.append(part)
                strings.append("")
            else:
                raise TypeError(
                    "Template.__new__ *args need to be of type 'str' or 'Interpolation', "
                    f"got {type_name(part)}"
                )
        self = object.__new__(cls)
        self._strings, self._fields = tuple(strings), tuple(fields)
        return self

    strings = property(lambda self: self._strings)
    interpolations = property(lambda self: self._fields)
    values = property(lambda self: tuple([field.value for field in self._fields]))

    def __class_getitem__(cls, key: Any) -> Any:
        return alias(cls, key)

    def __iter__(self) -> Any:
        parts: list[Any] = [self._strings[0]]
        for at, field in enumerate(self._fields):
            parts += (field, self._strings[at + 1])
        return iter([part for part in parts if isinstance(part, Interpolation) or part])

    def __add__(self, other: object) -> Any:
        if not isinstance(other, Template):
            raise TypeError(
                f'can only concatenate string.templatelib.Template (not "{type_name(other)}") '
                "to string.templatelib.Template"
            )
        return Template(*self, *other)

    def __repr__(self) -> str:
        return f"Template(strings={self._strings!r}, interpolations={self._fields!r})"

    def __reduce__(self) -> Any:
        return Template, tuple(self)
