"""`model_dump`: values as dicts and lists, or as what JSON can hold."""

from __future__ import annotations

from enum import Enum

from _native import holds_only_constants, unsupported
from stdlib.pydantic.functional_validators import count_required

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WRITTEN_AS_TEXT = ("Decimal", "PosixPath", "UUID")


class Dumper:
    def __init__(
        self,
        *,
        mode: str = "python",
        by_alias: bool | None = None,
        exclude_unset: bool = False,
        exclude_defaults: bool = False,
        exclude_none: bool = False,
        warnings: object = True,
        **others: object,
    ) -> None:
        if others:
            unsupported(f"the option {next(iter(others))} of model_dump is not modelled")
        self.is_json = mode == "json"
        self.by_alias = by_alias
        self.exclude_unset = exclude_unset
        self.exclude_defaults = exclude_defaults
        self.exclude_none = exclude_none

    def dump(self, value: Any, declared: Any = None) -> Any:
        if hasattr(type(value), "__everypath_check__"):
            is_base = isinstance(declared, type) and hasattr(declared, "__everypath_check__")
            return self.dump_model(value, declared if is_base else type(value))
        if isinstance(value, (list, tuple, set, frozenset)):
            if type(value) is list and not self.is_json and holds_only_constants(value):
                return value.copy()
            items = [self.dump(item, _model_in(declared)) for item in value]
            return items if self.is_json or isinstance(value, list) else type(value)(items)
        if isinstance(value, dict):
            inner = _model_in(declared)
            return {self._key(key): self.dump(item, inner) for key, item in value.items()}
        if hasattr(type(value), "__dataclass_fields__"):
            unsupported("pydantic's dump of a dataclass is not modelled")
        return _for_json(value) if self.is_json else value

    def _key(self, key: Any) -> Any:
        if not self.is_json:
            return key
        plain = _for_json(key)
        return str(plain).lower() if isinstance(plain, bool) else str(plain)

    def _is_left_out(self, model: Any, name: str, field: Any, value: Any) -> bool:
        if field.exclude or (self.exclude_unset and name not in model.model_fields_set):
            return True
        hooks = type(model).__everypath_hooks__.values()
        is_serialized = any([hook.role == "serializer" and hook.applies_to(name) for hook in hooks])
        if not self.exclude_defaults or field.is_required() or is_serialized:
            return False
        return bool(value == field.get_default(call_default_factory=True))

    def dump_model(self, model: Any, cls: Any, include: Any = None, exclude: Any = None) -> Any:
        if isinstance(include, dict) or isinstance(exclude, dict):
            unsupported("a nested include or exclude of model_dump is not modelled")
        by_alias = (
            cls.model_config.get("serialize_by_alias") if self.by_alias is None else self.by_alias
        )
        entries = [
            (name, field.serialization_alias, getattr(model, name), field.annotation)
            for name, field in cls.model_fields.items()
            if name in vars(model)
            and not self._is_left_out(model, name, field, getattr(model, name))
        ]
        entries += [(name, None, value, None) for name, value in (model.model_extra or {}).items()]
        for name, computed in cls.model_computed_fields.items():
            entries.append((name, computed.alias, getattr(model, name), None))
        dumped = {}
        for name, alias, value, declared in entries:
            is_wanted = (include is None or name in include) and name not in (exclude or ())
            if is_wanted and not (self.exclude_none and value is None):
                key = alias if by_alias and alias is not None else name
                dumped[key] = self.dump(self._serialized(model, name, value), _model_in(declared))
        return dumped

    def _serialized(self, model: Any, name: str, value: Any) -> Any:
        for method_name, hook in type(model).__everypath_hooks__.items():
            is_skipped = (hook.mode.startswith("json") and not self.is_json) or (
                hook.mode.endswith("unless-none") and value is None
            )
            if hook.role == "serializer" and hook.applies_to(name) and not is_skipped:
                method = getattr(model, method_name)
                if count_required(method) > 1:
                    from _native import unknown

                    return method(value, unknown("pydantic's SerializationInfo is not modelled"))
                return method(value)
        return value


def _model_in(annotation: Any) -> Any:
    """The one model that it names, or None. An instance of a subclass is dumped as that model."""
    if isinstance(annotation, type):
        return annotation if hasattr(annotation, "__everypath_check__") else None
    found = [_model_in(each) for each in getattr(annotation, "__args__", ())]
    models = [each for each in found if each is not None]
    return models[0] if len(models) == 1 else None


def _for_json(value: Any) -> Any:
    if isinstance(value, Enum):
        return _for_json(value.value)
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, bytes):
        return value.decode()
    name = type(value).__name__
    if name in ("date", "datetime", "time"):
        text = value.isoformat()
        return text[:-6] + "Z" if text.endswith("+00:00") else text
    if name not in _WRITTEN_AS_TEXT:
        unsupported(f"pydantic's JSON for a {name} is not modelled")
    return str(value)


def _without_odd_floats(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_odd_floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_odd_floats(item) for item in value]
    if not isinstance(value, float) or value == 0 or 1e-4 <= abs(value) < 1e16:
        return value
    if value - value == 0:
        unsupported("pydantic's JSON for a float with an exponent is not modelled")
    return None


def to_json(dumped: Any, indent: int | None) -> str:
    import json

    separators = (",", ":") if indent is None else (",", ": ")
    plain = _without_odd_floats(dumped)
    return json.dumps(plain, ensure_ascii=False, indent=indent, separators=separators)
