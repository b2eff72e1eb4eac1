"""`model_config`."""

from __future__ import annotations

from _native import unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ConfigDict = dict

_FOLLOWED = (
    "alias_generator", "allow_inf_nan", "arbitrary_types_allowed", "extra", "from_attributes",
    "frozen", "populate_by_name", "serialize_by_alias", "str_max_length", "str_min_length",
    "str_strip_whitespace", "str_to_lower", "str_to_upper", "strict", "use_enum_values",
    "validate_assignment", "validate_by_name", "validate_default",
)  # fmt: skip
_WITHOUT_EFFECT = (
    "cache_strings", "defer_build", "hide_input_in_errors", "json_schema_extra",
    "protected_namespaces", "title", "use_attribute_docstrings",
)  # fmt: skip


def is_setting(name: str) -> bool:
    return name in _FOLLOWED or name in _WITHOUT_EFFECT


def checked(config: dict[str, Any]) -> dict[str, Any]:
    for name in config:
        if not is_setting(name):
            unsupported(f"pydantic's setting {name} is not modelled")
    return config
