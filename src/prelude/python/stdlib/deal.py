"""The decorators of deal. A broken condition ends the path instead of raising."""

from __future__ import annotations

from _native import (
    definition,
    is_generator_function,
    own_attributes,
    rest_on,
    set_own,
    source_of,
    violate,
)
from runtime.wrapping import Record, disguise, holds, named_arguments, parameter_names, signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


class ContractError(AssertionError):
    __unmodelled__ = ("message", "errors", "validator", "params", "origin", "source")


class PreContractError(ContractError):
    pass


class PostContractError(ContractError):
    pass


class InvContractError(ContractError):
    pass


class RaisesContractError(ContractError):
    pass


class _Validator:
    def __init__(self, kind: str, condition: Any, message: str | None) -> None:
        self.kind = kind
        self.condition = condition
        self.text = message or source_of(condition)
        self.takes_record = parameter_names(condition) == ["_"]

    def passes(self, /, *arguments: Any, **keywords: Any) -> bool:
        verdict = self.condition(*arguments, **keywords)
        return not isinstance(verdict, str) and bool(verdict)  # a str is a complaint

    def check(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        if self.takes_record and function is not None:
            arguments = (Record(named_arguments(signature(function), arguments, keywords)),)
            keywords = {}
        if not holds(self.passes, *arguments, **keywords):
            violate(self.kind, self.text)


class _Contract:
    """All the decorators on one function add to one contract."""

    def __init__(self) -> None:
        self.pre: list[_Validator] = []
        self.post: list[_Validator] = []
        self.ensure: list[_Validator] = []
        self.raises: list[tuple[type, ...]] = []
        self.has: list[tuple[str, ...]] = []

    def check_exception(self, error: Exception) -> None:
        if not all(isinstance(error, (allowed, ContractError)) for allowed in self.raises):
            raise RaisesContractError(
                f"deal.raises does not list {type(error).__name__}"
            ) from error

    def check_result(self, function: Any, arguments: Any, keywords: Any, result: object) -> None:
        for validator in self.post:
            validator.check(None, (result,), {})
        for validator in self.ensure:
            validator.check(function, arguments, {**keywords, "result": result})


def _with_contract(function: Any) -> Any:
    if own_attributes(function).get("__everypath_deal__", (None,))[0] is function:
        return function
    contract = _Contract()

    def checked_items(items: Any, arguments: Any, keywords: Any) -> Iterator[Any]:
        try:
            for item in items:
                contract.check_result(function, arguments, keywords, item)
                yield item
        except Exception as error:
            contract.check_exception(error)
            raise

    def run(arguments: Any, keywords: Any) -> Any:
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            contract.check_exception(error)
            raise

    def checked(*arguments: Any, **keywords: Any) -> Any:
        for validator in contract.pre:
            validator.check(function, arguments, keywords)
        if contract.has:
            rest_on("the function has no side effect that deal.has forbids")
        result = run(arguments, keywords) if contract.raises else function(*arguments, **keywords)
        if is_generator_function(function):
            return checked_items(result, arguments, keywords)
        contract.check_result(function, arguments, keywords, result)
        return result

    set_own(disguise(checked, function), "__everypath_deal__", (checked, contract))
    return checked


def _decorator(group: str, clause: object) -> Any:
    def decorate(function: Any) -> Any:
        function = _with_contract(function)
        getattr(function.__everypath_deal__[1], group).append(clause)
        if group == "raises":
            set_own(function, "__everypath_raises__", clause)
        return function

    return decorate


def pre(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("pre", _Validator("precondition", validator, message))


def post(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("post", _Validator("postcondition", validator, message))


def ensure(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("ensure", _Validator("postcondition", validator, message))


def raises(*exceptions: type, message: str | None = None, exception: object = None) -> Any:
    return _decorator("raises", exceptions)


def has(*markers: str, message: str | None = None, exception: object = None) -> Any:
    return _decorator("has", markers)


def safe(function: Any = None, *, message: str | None = None, exception: object = None) -> Any:
    return raises() if function is None else raises()(function)


def pure(function: Any) -> Any:
    return has()(safe(function))


def chain(*contracts: Any) -> Any:
    def decorate(function: Any) -> Any:
        for contract in contracts:
            function = contract(function)
        return function

    return decorate


def _check_invariants(instance: object, kind: str) -> None:
    if "__everypath_busy__" in own_attributes(instance):
        return
    set_own(instance, "__everypath_busy__", True)
    for validator in definition(type(instance), "__everypath_validators__"):
        if not holds(validator.passes, instance):
            violate(kind, validator.text)
    set_own(instance, "__everypath_busy__")


def _guard(method: Any, checks_entry: bool) -> Any:
    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        if checks_entry:
            _check_invariants(self, "precondition")
        result = method(self, *arguments, **keywords)
        _check_invariants(self, "invariant")
        return result

    return disguise(guarded, method) if checks_entry else guarded


def inv(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    def decorate(cls: type) -> type:
        earlier = definition(cls, "__everypath_validators__", ())
        added = _Validator("invariant", validator, message)
        set_own(cls, "__everypath_validators__", (*earlier, added))
        for name, value in own_attributes(cls).items():
            if type(value) is type(_guard) and not name.endswith("__"):
                set_own(cls, name, _guard(value, True))
        set_own(cls, "__setattr__", _guard(definition(cls, "__setattr__"), False))
        return cls

    return decorate
