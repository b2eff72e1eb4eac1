"""The decorators of icontract. A broken contract ends the path instead of raising."""

from __future__ import annotations

from abc import ABCMeta

from _native import definition, get_own, set_own, source_of, violate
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


def _all_hold(group: list[_Clause], named: dict[str, Any]) -> bool:
    for clause in group:  # noqa: SIM110 (`all` would try to make one formula of it)
        if not holds(clause.condition, **clause.select(named)):
            return False
    return True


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
        self.alternatives: list[list[_Clause]] = []  # inherited groups, each of which is enough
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

    def precondition_groups(self) -> list[list[_Clause]]:
        return [*self.alternatives, self.preconditions] if self.preconditions else self.alternatives

    def check_entry(self, named: dict[str, Any]) -> None:
        if self.postconditions and ("result" in named or "OLD" in named):
            raise TypeError("A function with a postcondition can have no argument result or OLD")
        groups = self.precondition_groups()
        if groups and not any([_all_hold(group, named) for group in groups[:-1]]):
            for clause in groups[-1]:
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


class InvariantCheckEvent:
    """A flag in icontract."""

    CALL: Any
    SETATTR: Any
    ALL: Any

    def __init__(self, bits: int) -> None:
        self.value = bits

    def __or__(self, other: InvariantCheckEvent) -> InvariantCheckEvent:
        return InvariantCheckEvent(self.value | other.value)

    def __contains__(self, other: InvariantCheckEvent) -> bool:
        return self.value & other.value == other.value


InvariantCheckEvent.CALL = _ON_CALL = InvariantCheckEvent(1)
InvariantCheckEvent.SETATTR = _ON_ASSIGNMENT = InvariantCheckEvent(2)
InvariantCheckEvent.ALL = _ON_CALL | _ON_ASSIGNMENT

_INVARIANTS = "__everypath_invariants__"  # pairs of a clause and when to check it
_IS_BEING_MADE = "__everypath_is_being_made__"
_GUARDED_KINDS = ("function", "wrapper_descriptor")


def _check_invariants(cls: type, instance: object, kind: str, event: Any = None) -> None:
    for clause, events in definition(cls, _INVARIANTS):
        if event is None or event in events:
            clause.check(kind, {"self": instance})


def _marked_as_guard(guard: Any, method: Any) -> Any:
    set_own(disguise(guard, method), "__everypath_guarded__", True)
    return guard


def _guard(method: Any, event: Any = _ON_CALL) -> Any:
    if method is None or get_own(method, "__everypath_guarded__"):
        return method

    def checked(self: object, arguments: Any, keywords: Any) -> Any:
        _check_invariants(type(self), self, "precondition", event)
        result = method(self, *arguments, **keywords)
        _check_invariants(type(self), self, "invariant", event)
        return result

    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        # An object may break its invariant while one of its methods runs.
        if is_within(self) or get_own(self, _IS_BEING_MADE):
            return method(self, *arguments, **keywords)
        return within(self, checked, self, arguments, keywords)

    return _marked_as_guard(guarded, method)


def _guard_constructor(cls: type, method: Any) -> Any:
    """As in icontract, the guards are back once the constructor of a base has returned."""
    if get_own(method, "__everypath_guarded__") and get_own(cls, method.__name__) is method:
        return method

    def guarded(self: object, /, *arguments: Any, **keywords: Any) -> Any:
        set_own(self, _IS_BEING_MADE, True)
        try:
            result = method(self, *arguments, **keywords)
            _check_invariants(cls, self, "invariant")
        finally:
            set_own(self, _IS_BEING_MADE)
        return result

    return _marked_as_guard(guarded, method)


def _guard_new(make: Any) -> Any:
    def guarded(*arguments: Any, **keywords: Any) -> Any:
        instance = make(*arguments, **keywords)
        _check_invariants(type(instance), instance, "invariant")
        return instance

    return make if get_own(make, "__everypath_guarded__") else _marked_as_guard(guarded, make)


def _guard_methods(cls: Any) -> None:
    events = definition(cls, _INVARIANTS)[-1][1]
    for name in dir(cls):
        event = _ON_ASSIGNMENT if name == "__setattr__" else _ON_CALL
        is_public = not name.startswith("_") or (name.startswith("__") and name.endswith("__"))
        is_exempt = name in ("__getattribute__", "__init__", "__new__", "__repr__", "__setstate__")
        value = definition(cls, name)
        if is_exempt or not is_public or event not in events:
            continue
        if isinstance(value, property):
            set_own(cls, name, property(_guard(value.fget), _guard(value.fset), _guard(value.fdel)))
        elif type(value).__name__ in _GUARDED_KINDS:
            set_own(cls, name, _guard(value, event))
    if cls.__init__ is object.__init__:
        set_own(cls, "__new__", staticmethod(_guard_new(cls.__new__)))
    else:
        set_own(cls, "__init__", _guard_constructor(cls, cls.__init__))
    if hasattr(cls, "__setstate__"):
        set_own(cls, "__setstate__", _guard_constructor(cls, cls.__setstate__))


def invariant(
    condition: Any,
    description: str | None = None,
    a_repr: object = None,
    enabled: bool = True,
    error: object = None,
    check_on: Any = _ON_CALL,
) -> Any:
    def decorate(cls: type) -> type:
        if enabled:
            if definition(cls, _INVARIANTS) is None:
                set_own(cls, _INVARIANTS, [])
            # Outside `DBC` the list may be a base's, which then gets the invariant too.
            definition(cls, _INVARIANTS).append((_Clause(condition, description), check_on))
            _guard_methods(cls)
        return cls

    return decorate


def _with_inherited_contracts(function: Any, overridden: list[Any]) -> Any:
    inherited = [mark_of(each, "__everypath_contract__") for each in overridden]
    inherited = [each for each in inherited if each is not None]
    contract = mark_of(function, "__everypath_contract__")
    groups = [group for each in inherited for group in each.precondition_groups()]
    if overridden and not groups and contract is not None and contract.preconditions:
        raise TypeError(f"{function.__qualname__} cannot weaken preconditions that its bases lack")
    if not inherited:
        return function
    result = function
    if contract is None:
        contract = _Contract(function)
        result = contract.wrapper
    contract.alternatives = groups
    contract.postconditions[:0] = [clause for each in inherited for clause in each.postconditions]
    for each in inherited:
        contract.snapshots = each.snapshots | contract.snapshots
    return result


def _inheriting(value: Any, overridden: list[Any]) -> Any:
    if isinstance(value, property):
        accessors = []
        for name in ("fget", "fset", "fdel"):
            own = getattr(value, name)
            others = [found for each in overridden if (found := getattr(each, name, None))]
            accessors.append(own and _with_inherited_contracts(own, others))
        return property(*accessors)
    overridden = [getattr(each, "__func__", each) for each in overridden]
    if isinstance(value, (classmethod, staticmethod)):
        return type(value)(_with_inherited_contracts(value.__func__, overridden))
    is_function = type(value).__name__ == "function"
    return _with_inherited_contracts(value, overridden) if is_function else value


class DBCMeta(ABCMeta):
    __unmodelled__ = ()

    def __new__(mcls, name: str, bases: Any, namespace: Any, /, **keywords: Any) -> Any:
        invariants = [pair for base in bases for pair in definition(base, _INVARIANTS, ())]
        if invariants:
            namespace[_INVARIANTS] = invariants
        for key, value in namespace.items():
            overridden = [found for base in bases if (found := definition(base, key)) is not None]
            if overridden and key not in ("__init__", "__new__"):
                namespace[key] = _inheriting(value, overridden)
        cls = super().__new__(mcls, name, bases, namespace, **keywords)
        if invariants:
            _guard_methods(cls)
        return cls


class DBC(metaclass=DBCMeta):
    __unmodelled__ = ()
