"""What type parameters and the `type` statement make. Each part is a function, or None."""

from __future__ import annotations

from _native import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def type_var(name: str, bound: Any, constraints: Any, default: Any) -> Any:
    parts = {"bound": bound, "constraints": constraints, "default": default}
    return import_module("_typing").TypeVar._declared(name, parts, infer_variance=True)


def param_spec(name: str, default: Any) -> Any:
    return import_module("_typing").ParamSpec._declared(
        name, {"default": default}, infer_variance=True
    )


def type_var_tuple(name: str, default: Any) -> Any:
    return import_module("_typing").TypeVarTuple._declared(name, {"default": default})


def type_alias(name: str, parameters: Any, value: Any) -> Any:
    kind = import_module("_typing").TypeAliasType
    return kind._declared(
        name, {"value": value}, type_params=parameters or (), module=value.__module__
    )


def with_generic_base(bases: tuple[Any, ...], parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    typing = import_module("typing")
    return (
        *bases,
        typing._GenericAlias(typing.Generic, import_module("_typing")._unpacked(parameters)),
    )
