"""The decorators of icontract. A broken contract ends the path instead of raising."""

from __future__ import annotations

from _native import definition, own_attributes, set_own, source_of, unsupported, violate
from runtime.validation import holds, is_within, within
from runtime.wrapping import disguise, mark_of, parameter_names, signature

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


class _Old:
    """`OLD`: what the snapshots have captured."""

    __unmodelled__ = ()

    def __init__(self, values: dict[str, Any]) -> None:
        for name, value in values.items():
            set_own(self, name, value)


class _Contract:
    """All the decorators on one function add to one contract, which its own clauses bypass."""

    def __init__(self, function: Any) -> None:
        self.declared = signature(function)
        self.preconditions: list[_Clause] = []
        self.postconditions: list[_Clause] = []
        self.snapshots: dict[str, _Clause] = {}

        def checked(*arguments: Any, **keywords: Any) -> Any:
            if is_within(self):
                return function(*arguments, **keywords)
            named = self.by_name(arguments, keywords)
            within(self, self.check_entry, named)
            named["result"] = result = function(*arguments, **keywords)
            for clause in self.postconditions:
                within(self, clause.check, "postcondition", named)
            return result

        self.wrapper = disguise(checked, function)
        set_own(checked, "__everypath_contract__", self)

    def by_name(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
        """icontract goes by position alone, so the name of `*rest` gets one argument."""
        named: dict[str, Any] = {"_ARGS": arguments, "_KWARGS": keywords}
        for at, (name, _, *default) in enumerate(self.declared):
            if at < len(arguments):
                named[name] = arguments[at]
            elif default:
                named[name] = default[0]
        return {**named, **keywords}

    def check_entry(self, named: dict[str, Any]) -> None:
        if self.postconditions and ("result" in named or "OLD" in named):
            raise TypeError("A function with a postcondition can have no argument result or OLD")
        for clause in self.preconditions:
            clause.check("precondition", named)
        if self.postconditions and self.snapshots:
            taken = self.snapshots.items()
            named["OLD"] = _Old({name: it.condition(**it.select(named)) for name, it in taken})


def _decorator(group: str, condition: Any, description: str | None, enabled: bool) -> Any:
    def decorate(function: Any) -> Any:
        if not enabled:
            return function
        # As in icontract, a decorator between two contracts is lost if it uses `wraps`.
        contract = mark_of(function, "__everypath_contract__") or _Contract(function)
        getattr(contract, group).append(_Clause(condition, description))
        return contract.wrapper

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
        contract = mark_of(function, "__everypath_contract__")
        if contract is None:
            raise ValueError("A snapshot needs a postcondition below it")
        if name is None and len(clause.names) != 1:
            raise ValueError("A snapshot needs a name unless it takes one argument")
        if contract.snapshots.setdefault(name or clause.names[0], clause) is not clause:
            raise ValueError("Two snapshots have one name")
        return function

    return decorate


def _check_invariants(instance: object, kind: str) -> None:
    for clause in definition(type(instance), "__everypath_invariants__"):
        clause.check(kind, {"self": instance})


def _guard(method: Any, is_constructor: bool = False) -> Any:
    if method is None or "__everypath_guarded__" in own_attributes(method):
        return method

    def checked(self: object, arguments: Any, keywords: Any) -> Any:
        if not is_constructor:
            _check_invariants(self, "precondition")
        result = method(self, *arguments, **keywords)
        _check_invariants(self, "invariant")
        return result

    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        # An object may break its invariant while one of its methods runs.
        if not is_constructor and is_within(self):
            return method(self, *arguments, **keywords)
        return within(self, checked, self, arguments, keywords)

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
            if earlier and "__everypath_invariants__" not in own_attributes(cls):
                # icontract would add this one to the base class too.
                unsupported("an invariant on a class whose base has one is not modelled")
            set_own(cls, "__everypath_invariants__", (*earlier, _Clause(condition, description)))
            _guard_methods(cls)
        return cls

    return decorate
