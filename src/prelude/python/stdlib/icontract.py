"""The decorators of icontract. A broken contract ends the path instead of raising."""

from __future__ import annotations

from _native import definition, own_attributes, set_own, source_of, unsupported, violate
from runtime.wrapping import Record, disguise, holds, named_arguments, parameter_names, signature

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ViolationError(AssertionError):
    __unmodelled__ = ()


class _Clause:
    def __init__(self, condition: Any, description: str | None) -> None:
        self.condition = condition
        self.names = parameter_names(condition)
        self.text = description or source_of(condition)

    def select(self, named: dict[str, Any]) -> dict[str, Any]:
        for name, _, *default in signature(self.condition):
            if name not in named and not default:
                raise TypeError(f"The argument {name!r} of a contract has not been set")
        return {name: named[name] for name in self.names if name in named}

    def check(self, kind: str, named: dict[str, Any]) -> None:
        if not holds(self.condition, **self.select(named)):
            violate(kind, self.text)


class _Contract:
    """All the decorators on one function add to one contract."""

    def __init__(self) -> None:
        self.preconditions: list[_Clause] = []
        self.postconditions: list[_Clause] = []
        self.snapshots: dict[str, _Clause] = {}


def _with_contract(function: Any) -> Any:
    if "__everypath_contract__" in own_attributes(function):
        return function
    contract = _Contract()
    declared = signature(function)

    def checked(*arguments: Any, **keywords: Any) -> Any:
        named = named_arguments(declared, arguments, keywords)
        named["_ARGS"], named["_KWARGS"] = arguments, keywords
        for clause in contract.preconditions:
            clause.check("precondition", named)
        if contract.snapshots:
            taken = contract.snapshots.items()
            named["OLD"] = Record({name: it.condition(**it.select(named)) for name, it in taken})
        named["result"] = result = function(*arguments, **keywords)
        for clause in contract.postconditions:
            clause.check("postcondition", named)
        return result

    set_own(disguise(checked, function), "__everypath_contract__", contract)
    return checked


def _decorator(group: str, condition: Any, description: str | None, enabled: bool) -> Any:
    def decorate(function: Any) -> Any:
        if enabled:
            function = _with_contract(function)
            getattr(function.__everypath_contract__, group).append(_Clause(condition, description))
        return function

    return decorate


def require(
    condition: Any,
    description: str | None = None,
    a_repr: object = None,
    enabled: bool = True,
    error: object = None,
) -> Any:
    return _decorator("preconditions", condition, description, enabled)


def ensure(
    condition: Any,
    description: str | None = None,
    a_repr: object = None,
    enabled: bool = True,
    error: object = None,
) -> Any:
    return _decorator("postconditions", condition, description, enabled)


def snapshot(capture: Any, name: str | None = None, enabled: bool = True) -> Any:
    def decorate(function: Any) -> Any:
        if not enabled:
            return function
        clause = _Clause(capture, None)
        if "__everypath_contract__" not in own_attributes(function):
            raise ValueError("A snapshot needs a postcondition below it")
        if name is None and len(clause.names) != 1:
            raise ValueError("A snapshot needs a name unless it takes one argument")
        function.__everypath_contract__.snapshots[name or clause.names[0]] = clause
        return function

    return decorate


def _check_invariants(instance: object, kind: str) -> None:
    for clause in definition(type(instance), "__everypath_invariants__"):
        clause.check(kind, {"self": instance})


def _guard(method: Any, is_constructor: bool = False) -> Any:
    if method is None or "__everypath_guarded__" in own_attributes(method):
        return method

    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        # An object may break its invariant while one of its methods runs.
        if "__everypath_busy__" in own_attributes(self):
            return method(self, *arguments, **keywords)
        set_own(self, "__everypath_busy__", True)
        try:
            if not is_constructor:
                _check_invariants(self, "precondition")
            result = method(self, *arguments, **keywords)
            _check_invariants(self, "invariant")
        finally:
            set_own(self, "__everypath_busy__")
        return result

    set_own(disguise(guarded, method), "__everypath_guarded__", True)
    return guarded


def _guard_methods(cls: type) -> None:
    names = {name: None for ancestor in cls.__mro__ for name in own_attributes(ancestor)}
    for name in names:
        is_public = not name.startswith("_") or (name.startswith("__") and name.endswith("__"))
        if not is_public or name in ("__repr__", "__getattribute__", "__setattr__"):
            continue
        value = definition(cls, name)
        if isinstance(value, property):
            set_own(cls, name, property(_guard(value.fget), _guard(value.fset), _guard(value.fdel)))
        elif type(value) is type(_guard):
            set_own(cls, name, _guard(value, name == "__init__"))
    if "__init__" not in names:
        unsupported("an invariant on a class without __init__ is not modelled")


def invariant(
    condition: Any,
    description: str | None = None,
    a_repr: object = None,
    enabled: bool = True,
    error: object = None,
    **others: object,
) -> Any:
    if others:
        unsupported("these options of icontract.invariant are not modelled")

    def decorate(cls: type) -> type:
        if enabled:
            earlier = definition(cls, "__everypath_invariants__", ())
            set_own(cls, "__everypath_invariants__", (*earlier, _Clause(condition, description)))
            _guard_methods(cls)
        return cls

    return decorate
