"""The decorators of deal. A broken condition ends the path instead of raising."""

from __future__ import annotations

from _native import (
    definition,
    is_generator_function,
    own_attributes,
    rest_on,
    set_own,
    source_of,
    unsupported,
    violate,
)
from runtime.validation import holds, is_within, within
from runtime.wrapping import disguise, mark_of, parameter_names, signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_VAR_POSITIONAL, _KEYWORD_ONLY, _VAR_KEYWORD = 2, 3, 4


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


class _Arguments:
    """The `_` of a short validator. It is a dict in deal, so a dict's methods hide its items."""

    def __init__(self, values: dict[str, Any]) -> None:
        set_own(self, "__everypath_values__", values)
        for name, value in values.items():
            if not hasattr(dict, name):
                set_own(self, name, value)

    def __getitem__(self, name: str) -> Any:
        return own_attributes(self)["__everypath_values__"][name]


def _by_name(function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    """The arguments of a call, with defaults. One that is missing or empty stays out."""
    named = dict(keywords)
    for at, (name, kind, *default) in enumerate(signature(function)):
        if kind == _VAR_POSITIONAL:
            if arguments[at:]:
                named[name] = arguments[at:]
        elif kind == _VAR_KEYWORD:
            others = ["result", *parameter_names(function)]
            if rest := {key: value for key, value in keywords.items() if key not in others}:
                named[name] = rest
        elif kind != _KEYWORD_ONLY and at < len(arguments):
            named[name] = arguments[at]
        elif default and name not in named:
            named[name] = default[0]
    return named


class _Validator:
    def __init__(self, kind: str, condition: Any, message: str | None) -> None:
        self.kind = kind
        self.condition = condition
        self.text = message or source_of(condition)
        self.is_short = parameter_names(condition) == ["_"]

    def passes(self, /, *arguments: Any, **keywords: Any) -> bool:
        verdict = self.condition(*arguments, **keywords)
        return not isinstance(verdict, str) and bool(verdict)  # a str is a complaint

    def check(self, function: Any, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> None:
        if self.is_short:
            arguments, keywords = (_Arguments(_by_name(function, arguments, keywords)),), {}
        if not within(_Validator, holds, self.passes, *arguments, **keywords):
            violate(self.kind, self.text)


class _Contract:
    """All the decorators on one function add to one contract. None applies inside a validator."""

    def __init__(self, function: Any) -> None:
        self.function = function
        self.pre: list[_Validator] = []
        self.post: list[_Validator] = []
        self.ensure: list[_Validator] = []
        self.raises: list[tuple[tuple[type, ...], object]] = []
        self.has: list[tuple[str, ...]] = []

        def call(*arguments: Any, **keywords: Any) -> Any:
            if is_within(_Validator):
                return function(*arguments, **keywords)
            self.check_entry(arguments, keywords)
            result = self.run(function, arguments, keywords)
            self.check_result(arguments, keywords, result)
            return result

        def start(*arguments: Any, **keywords: Any) -> Iterator[Any]:
            return _checked_items(function(*arguments, **keywords), self, arguments, keywords)

        self.wrapper = disguise(start if is_generator_function(function) else call, function)
        set_own(self.wrapper, "__everypath_deal__", self)

    def check_entry(self, arguments: Any, keywords: Any) -> None:
        for validator in self.pre:
            validator.check(self.function, arguments, keywords)
        if self.has:
            rest_on("the function has no side effect that deal.has forbids")

    def run(self, action: Any, arguments: Any, keywords: Any) -> Any:
        if not self.raises:
            return action(*arguments, **keywords)
        try:
            return action(*arguments, **keywords)
        except ContractError:
            raise
        except Exception as error:
            for allowed, replacement in self.raises:
                if type(error) in allowed:
                    continue
                if replacement is not None:
                    unsupported("the `exception` of deal.raises is not modelled")
                breach = RaisesContractError(f"deal.raises does not list {type(error).__name__}")
                set_own(breach, "__everypath_is_breach__", True)  # which no `raises:` allows
                raise breach from error
            raise

    def check_result(self, arguments: Any, keywords: Any, result: object) -> None:
        for validator in self.post:
            if validator.is_short:
                unsupported("a `_` in deal.post is not the result, and is not modelled")
            validator.check(self.function, (result,), {})
        for validator in self.ensure:
            validator.check(self.function, arguments, {**keywords, "result": result})


def _checked_items(items: Any, contract: _Contract, arguments: Any, keywords: Any) -> Iterator[Any]:
    """`items` stands first, where the machine looks for a generator that the user wrote."""
    if is_within(_Validator):
        yield from items
        return
    contract.check_entry(arguments, keywords)
    while (item := contract.run(next, (items, contract), {})) is not contract:
        contract.check_result(arguments, keywords, item)
        yield item


def _decorator(group: str, clause: Any) -> Any:
    def decorate(function: Any) -> Any:
        # As in deal, a decorator between two contracts is lost if it uses `wraps`.
        contract = mark_of(function, "__everypath_deal__") or _Contract(function)
        getattr(contract, group).append(clause)
        if group == "raises":
            set_own(contract.wrapper, "__everypath_raises__", clause[0])
        return contract.wrapper

    return decorate


def pre(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("pre", _Validator("precondition", validator, message))


def post(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("post", _Validator("postcondition", validator, message))


def ensure(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    return _decorator("ensure", _Validator("postcondition", validator, message))


def raises(*exceptions: type, message: str | None = None, exception: object = None) -> Any:
    return _decorator("raises", (exceptions, exception))


def has(*markers: str, message: str | None = None, exception: object = None) -> Any:
    return _decorator("has", markers)


def safe(function: Any = None, *, message: str | None = None, exception: object = None) -> Any:
    return raises(exception=exception) if function is None else raises()(function)


def pure(function: Any) -> Any:
    return has()(safe(function))


def chain(*contracts: Any) -> Any:
    def decorate(function: Any) -> Any:
        for contract in contracts:
            function = contract(function)
        return function

    return decorate


def _check_invariants(instance: object, kind: str) -> None:
    for validator in definition(type(instance), "__everypath_validators__"):
        subject = _Arguments(vars(instance)) if validator.is_short else instance
        if not holds(validator.passes, subject):
            violate(kind, validator.text)


def _guard(method: Any, checks_entry: bool) -> Any:
    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        if checks_entry:
            _check_invariants(self, "precondition")
        result = method(self, *arguments, **keywords)
        _check_invariants(self, "invariant")
        return result

    set_own(disguise(guarded, method) if checks_entry else guarded, "__everypath_guarded__", True)
    return guarded


def _guard_methods(cls: type) -> None:
    for name in {name: None for ancestor in cls.__mro__ for name in own_attributes(ancestor)}:
        method = definition(cls, name)
        is_method = type(method) is type(_guard) and not name.endswith("__")
        if is_method and "__everypath_guarded__" not in own_attributes(method):
            set_own(cls, name, _guard(method, True))


def inv(validator: Any, *, message: str | None = None, exception: object = None) -> Any:
    def decorate(cls: type) -> type:
        earlier = definition(cls, "__everypath_validators__", ())
        added = _Validator("invariant", validator, message)
        set_own(cls, "__everypath_validators__", (*earlier, added))
        if earlier:
            return cls
        own_hook = own_attributes(cls).get("__init_subclass__")

        def guard_subclass(subclass: type, /, **keywords: Any) -> None:
            hook = own_hook.__get__(None, subclass) if own_hook else None
            (hook or super(cls, subclass).__init_subclass__)(**keywords)  # type: ignore[arg-type]
            _guard_methods(subclass)

        # deal gives a subclass of this name, which a finding could not spell.
        set_own(cls, "__everypath_shown_name__", cls.__name__ + "Invarianted")
        _guard_methods(cls)
        set_own(cls, "__setattr__", _guard(definition(cls, "__setattr__"), False))
        set_own(cls, "__init_subclass__", classmethod(guard_subclass))
        return cls

    return decorate
