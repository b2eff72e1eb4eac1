"""Turns an annotation into a check, which takes a value and a `ValidationInfo`.

A check gives the converted value, or raises `InvalidError`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from _native import unsupported
from stdlib.pydantic._limits import limited, prepared
from stdlib.pydantic._problems import InvalidError, Problem, invalid
from stdlib.pydantic._scalars import CONVERTERS, has_no_surrogate
from stdlib.pydantic.fields import CONSTRAINTS, Constraints, FieldInfo
from stdlib.pydantic.functional_validators import Validator, count_required
from stdlib.pydantic_core import PydanticCustomError, ValidationError

_PLAIN = (int, str, bool, float, bytes)
_COLLECTIONS = {list: "list", set: "set", frozenset: "frozen_set", tuple: "tuple"}
_LIMITS_IN_CONFIG = {
    "allow_inf_nan": "allow_inf_nan", "str_max_length": "max_length", "strict": "strict",
    "str_min_length": "min_length", "str_strip_whitespace": "strip_whitespace",
    "str_to_lower": "to_lower", "str_to_upper": "to_upper",
}  # fmt: skip


def run_validator(function: Any, value: Any, given: Any, info: Any) -> Any:
    """Calls the program's code, whose refusals become problems with `given`."""
    try:
        return function(value, info) if count_required(function) > 1 else function(value)
    except ValidationError as error:
        raise InvalidError(error.__everypath_problems__) from None
    except PydanticCustomError as error:
        problem = Problem(error.type, given, error.context)
        problem.is_custom, problem.text = True, error.message()
        raise InvalidError([problem]) from None
    except ValueError as error:
        raise invalid("value_error", given, error=error) from None
    except AssertionError as error:
        raise invalid("assertion_error", given, error=error) from None


def _limits_in(rule: Any) -> dict[str, Any]:
    if isinstance(rule, Constraints):
        return rule.limits
    home = type(rule).__module__
    if hasattr(rule, "__get_pydantic_core_schema__") or (
        home == "annotated_types" and hasattr(rule, "func")
    ):
        unsupported(f"{type(rule).__name__} in a field of pydantic is not modelled")
    if home != "annotated_types":
        return {}
    found = {name: getattr(rule, name, None) for name in CONSTRAINTS}
    return {name: limit for name, limit in found.items() if limit is not None}


def check_for(annotation: Any, config: dict[str, Any], rules: Iterable[Any] = ()) -> Any:
    if get_origin(annotation) is Annotated:
        inner, *own = get_args(annotation)
        return check_for(inner, config, [*own, *rules])
    limits: dict[str, Any] = {}
    later: list[Any] = []
    for item in rules:
        for rule in item._rules if isinstance(item, FieldInfo) else (item,):
            # A constraint goes into the conversion, unless a validator may change its result.
            if isinstance(rule, Validator) or any(
                [isinstance(each, Validator) and each.mode != "before" for each in later]
            ):
                later.append(rule)
            else:
                limits |= _limits_in(rule)
    check = _check_of_type(annotation, config, limits)
    for rule in later:
        check = _wrapped(check, rule)
    return check


def _wrapped(inner: Any, rule: Any) -> Any:
    if not isinstance(rule, Validator):
        limits = prepared(_limits_in(rule))
        return lambda value, info: limited(inner(value, info), value, limits)
    if rule.mode == "after":
        return lambda value, info: run_validator(rule.func, inner(value, info), value, info)
    if rule.mode == "before":
        return lambda value, info: inner(run_validator(rule.func, value, value, info), info)
    return lambda value, info: run_validator(rule.func, value, value, info)


def _is_strict(info: Any, limits: dict[str, Any]) -> bool:
    is_strict = bool(limits.get("strict") if info._strict is None else info._strict)
    if is_strict and info.mode == "json" and limits.get("is_text_in_json"):
        unsupported("pydantic's strict reading of this type from JSON is not modelled")
    return is_strict


def _check_of_type(annotation: Any, config: dict[str, Any], limits: dict[str, Any]) -> Any:
    origin, arguments = get_origin(annotation) or annotation, get_args(annotation)
    if origin is Union or origin is UnionType:
        return _union_check(arguments, config, limits)
    if hasattr(annotation, "__supertype__"):
        return check_for(annotation.__supertype__, config, [Constraints(**limits)])
    if isinstance(annotation, TypeVar) and not annotation.__constraints__:
        return check_for(annotation.__bound__ or Any, config)
    inherited = {
        limit: config[setting]
        for setting, limit in _LIMITS_IN_CONFIG.items()
        if setting in config and (origin is str or not setting.startswith("str_"))
    }
    limits = prepared(inherited | limits)
    is_native = origin in (int, str, bool, float, list, dict)
    convert = _converter(origin, arguments, config, limits | {"is_text_in_json": not is_native})
    if not limits and getattr(origin, "__name__", "") != "Decimal":
        return convert
    return lambda value, info: limited(convert(value, info), value, limits)


def _converter(origin: Any, arguments: Any, config: dict[str, Any], limits: dict[str, Any]) -> Any:
    if origin is Any or origin is object:
        return lambda value, info: value
    if origin is None or origin is NoneType:
        return _instance_check(NoneType, "none_required")
    if origin is Literal:
        return _literal_check(arguments)
    if not isinstance(origin, type) or hasattr(origin, "__get_pydantic_core_schema__"):
        return _unmodelled(origin)
    scalar = CONVERTERS.get(f"{origin.__module__}.{origin.__name__}")
    if origin.__module__ == "datetime":
        from stdlib.pydantic._moments import CONVERTERS as OF_MOMENTS

        scalar = OF_MOMENTS.get(origin.__name__)
    if scalar is not None:
        return lambda value, info: scalar(value, _is_strict(info, limits))
    if hasattr(origin, "__everypath_check__"):
        return origin.__everypath_check__
    if issubclass(origin, Enum):
        return _enum_check(origin, config, limits)
    if origin in _COLLECTIONS or origin is Sequence:
        return _collection_check(origin, arguments, config, limits)
    if origin is dict or origin is Mapping:
        return _dict_check(arguments or (Any, Any), config, limits)
    is_structure = hasattr(origin, "__dataclass_fields__") or issubclass(origin, (tuple, dict))
    is_standard = origin.__module__ in ("builtins", "collections", "collections.abc", "ipaddress")
    if config.get("arbitrary_types_allowed") and not is_structure and not is_standard:
        return _instance_check(origin, "is_instance_of")
    return _instance_check(Callable, "callable_type") if origin is Callable else _unmodelled(origin)


def _unmodelled(annotation: Any) -> Any:
    name = getattr(annotation, "__name__", "type")
    return lambda value, info: unsupported(f"pydantic's validation of a {name} is not modelled")


def _instance_check(cls: Any, kind: str) -> Any:
    def check(value: Any, info: Any) -> Any:
        if not isinstance(value, cls):
            raise invalid(kind, value)
        return value

    return check


def _literal_check(options: tuple[Any, ...]) -> Any:
    def check(value: Any, info: Any) -> Any:
        for option in options:
            if type(value) is type(option) and value == option:
                return option
        if (
            isinstance(value, str)
            and str in [type(each) for each in options]
            and not has_no_surrogate(value)
        ):
            raise invalid("string_unicode", value)
        if isinstance(value, (int, float, str)) and value in options:
            unsupported("pydantic's match of a literal of another type is not modelled")
        raise invalid("literal_error", value)

    return check


def _enum_check(cls: Any, config: dict[str, Any], limits: dict[str, Any]) -> Any:
    base = next((each for each in (int, str, float) if issubclass(cls, each)), None)

    def member_for(value: Any, info: Any) -> Any:
        if isinstance(value, cls):
            return value
        if _is_strict(info, limits):
            raise invalid("is_instance_of", value)
        if base is int and type(value) is int and not -(2**63) <= value < 2**63:
            raise invalid("int_parsing_size", value)
        try:
            return cls(CONVERTERS[f"builtins.{base.__name__}"](value, False) if base else value)
        except (InvalidError, ValueError):
            raise invalid("enum", value) from None

    if config.get("use_enum_values"):
        return lambda value, info: member_for(value, info).value
    return member_for


def _are_unchanged(items: Any, annotation: Any, config: dict[str, Any]) -> bool:
    """Whether they need no conversion. It takes no loop, so their number may stay symbolic."""
    if annotation is Any:
        return True
    if annotation not in _PLAIN or any([setting in config for setting in _LIMITS_IN_CONFIG]):
        return False
    return all(type(item) is annotation for item in items)


def _each_checked(items: Any, checks: Any, info: Any) -> list[Any]:
    converted, problems = [], []
    for at, item in enumerate(items):
        try:
            converted.append((checks[at] if isinstance(checks, list) else checks)(item, info))
        except InvalidError as error:
            problems += error.inside(at)
    if isinstance(checks, list):
        for at in range(len(items), len(checks)):
            problems += invalid("missing", items).inside(at)
    if problems:
        raise InvalidError(problems)
    return converted


def _collection_check(
    origin: Any, arguments: Any, config: dict[str, Any], limits: dict[str, Any]
) -> Any:
    is_fixed = origin is tuple and bool(arguments) and arguments[-1] is not ...
    item_type = arguments[0] if arguments else Any
    checks = (
        [check_for(each, config) for each in arguments]
        if is_fixed
        else check_for(item_type, config)
    )

    def check(value: Any, info: Any) -> Any:
        if origin is Sequence and not isinstance(value, (list, tuple)):
            if isinstance(value, Sequence) and not isinstance(value, (str, bytes)):
                unsupported("pydantic's validation of this sequence is not modelled")
            raise invalid(
                "sequence_str" if isinstance(value, (str, bytes)) else "is_instance_of", value
            )
        is_other = isinstance(value, (str, bytes, bytearray, Mapping)) or not isinstance(
            value, Iterable
        )
        if not isinstance(value, origin) and (_is_strict(info, limits) or is_other):
            raise invalid(f"{_COLLECTIONS[origin]}_type", value)
        items = value if type(value) in _COLLECTIONS else list(value)
        most = len(checks) if is_fixed else limits.get("max_length")
        if most is not None and origin in (list, tuple) and len(items) > most:
            raise invalid("too_long", value, max_length=most)
        if is_fixed or not _are_unchanged(items, item_type, config):
            items = _each_checked(items, checks, info)
        try:
            return (type(value) if origin is Sequence else origin)(items)
        except TypeError:
            unsupported("pydantic's error for an item that is not hashable is not modelled")

    return check


def _dict_check(arguments: Any, config: dict[str, Any], limits: dict[str, Any]) -> Any:
    check_key, check_item = (check_for(each, config) for each in arguments)

    def check(value: Any, info: Any) -> Any:
        if not isinstance(value, dict) and (
            _is_strict(info, limits) or not isinstance(value, Mapping)
        ):
            raise invalid("dict_type", value)
        if _are_unchanged(value, arguments[0], config) and _are_unchanged(
            value.values(), arguments[1], config
        ):
            return dict(value)
        converted, problems = {}, []
        for key, item in value.items():
            new_key = key
            try:
                new_key = check_key(key, info)
            except InvalidError as error:
                problems += error.inside(key, "[key]")
            try:
                converted[new_key] = check_item(item, info)
            except InvalidError as error:
                problems += error.inside(key)
        if problems:
            raise InvalidError(problems)
        return converted

    return check


def _label(annotation: Any) -> str:
    arguments = ",".join([_label(each) for each in get_args(annotation)])
    name = str(getattr(get_origin(annotation) or annotation, "__name__", "any"))
    return f"{name}[{arguments}]" if arguments else name


def _union_check(options: Any, config: dict[str, Any], limits: dict[str, Any]) -> Any:
    others = [each for each in options if each is not NoneType]
    is_optional = len(others) < len(options)
    if len(others) == 1:
        only = check_for(others[0], config, [Constraints(**limits)])
        return lambda value, info: None if value is None else only(value, info)
    checks = [(each, check_for(each, config)) for each in others]
    limits = prepared(limits)

    def check(value: Any, info: Any) -> Any:
        if value is None and is_optional:
            return None
        return limited(_best_fit(checks, value, info), value, limits)

    return check


def _best_fit(checks: list[Any], value: Any, info: Any) -> Any:
    """The value's own type goes first, then what needs no conversion, and then the leftmost."""
    own = [pair for pair in checks if (get_origin(pair[0]) or pair[0]) is type(value)]
    plain = [pair for pair in checks if not hasattr(pair[0], "__everypath_check__")]
    for _, check in own + (plain if info.mode != "json" or type(value) in _PLAIN else []):
        try:
            return check(
                value,
                info._strictly() if info.mode != "json" else info._at(info.field_name, info.data),
            )
        except InvalidError:
            pass
    fits, problems = [], []
    for option, check in checks:
        try:
            fits.append(check(value, info))
        except InvalidError as error:
            problems += error.inside(_label(option))
    if not fits:
        raise InvalidError(problems)
    return max(fits, key=lambda fit: len(getattr(fit, "__pydantic_fields_set__", ())))
