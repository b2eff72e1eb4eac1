"""The instances of a model, as inputs: whatever passes its validation."""

from __future__ import annotations

from _native import set_own
from runtime.recipes import Recipe
from stdlib.pydantic._classes import complete
from stdlib.pydantic._instances import keys_of
from stdlib.pydantic._problems import InvalidError
from stdlib.pydantic.functional_validators import ValidationInfo, Validator

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ODD_DEFAULTS = 3


def _validator_modes(cls: Any, name: str) -> list[str]:
    hooks = cls.__everypath_hooks__.values()
    modes = [hook.mode for hook in hooks if hook.role == "field" and hook.applies_to(name)]
    rules = cls.model_fields[name]._rules
    return modes + [rule.mode for rule in rules if isinstance(rule, Validator)]


def _has_odd_default(cls: Any, name: str, field: Any) -> bool:
    """Whether its default, which is not validated, may be a value that no caller could give."""
    if field.is_required() or field.validate_default:
        return False
    if field.default_factory not in (None, list, dict, set):
        return bool(field._rules or _validator_modes(cls, name))
    if _validator_modes(cls, name):
        return True
    default = field.get_default(call_default_factory=True)
    try:
        converted = complete(cls)[name](default, ValidationInfo(None, None, "python"))
    except InvalidError:
        return True
    return type(converted) is not type(default) or bool(converted != default)


def _caveat(cls: Any, odd: list[str]) -> str:
    modes = [mode for name in cls.model_fields for mode in _validator_modes(cls, name)]
    modes += [hook.mode for hook in cls.__everypath_hooks__.values() if hook.role == "model"]
    if "plain" in modes:
        return f"a plain validator of {cls.__name__} is tried only on the declared type"
    if "before" in modes:
        return f"a validator of {cls.__name__} that runs first is tried only on the declared type"
    if len([each for each in cls.__mro__[:-1] if "__init__" in vars(each)]) > 1:
        return f"the constructor of {cls.__name__} is tried only on its fields"
    if cls.model_config.get("extra") == "allow":
        return f"no extra fields of {cls.__name__} are tried"
    if len(odd) > _MOST_ODD_DEFAULTS:
        return f"not every mix of the defaults of {cls.__name__} is tried"
    return ""


def recipes_for(cls: Any) -> list[Recipe]:
    fields = cls.model_fields
    odd = [name for name, field in fields.items() if _has_odd_default(cls, name, field)]
    omissions: list[list[str]] = [[]]
    for name in odd[:_MOST_ODD_DEFAULTS]:
        omissions += [[*omitted, name] for omitted in omissions]
    optional = [name for name, field in fields.items() if not field.is_required()]
    if optional not in omissions:
        omissions.append(optional)
    if len(omissions) < 2 ** len(optional):
        set_own(cls, "__everypath_lacks_mixes__", True)
    caveat = _caveat(cls, odd)
    recipes = []
    for omitted in reversed(omissions):
        given = {
            keys_of(cls, name, field)[-1]: field.annotation
            for name, field in fields.items()
            if name not in omitted
        }
        recipes.append(Recipe(cls, **given).partial(caveat))
    return recipes
