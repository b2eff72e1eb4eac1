"""Annotations. Those with a subscript become native aliases, as `list[int]` does."""

from __future__ import annotations

from abc import ABCMeta

from _native import alias, alias_parts, definition, own_attributes, set_own, unsupported

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any as _Any


class _Annotation:
    """Something that can stand in a union."""

    __everypath_is_annotation__ = True  # so it is written as its name

    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __or__(self, other: object) -> _Any:
        return alias(None, (self, other))

    def __ror__(self, other: object) -> _Any:
        return alias(None, (other, self))

    def __repr__(self) -> str:
        return "typing." + self.__name__


def _with_types(constants: list[_Any]) -> list[tuple[type, _Any]]:
    return [(type(each), each) for each in constants]


def _distinct_constants(options: tuple[_Any, ...]) -> tuple[_Any, ...]:
    """Those of a `Literal`, with those of each `Literal` inside it."""
    found: list[_Any] = []
    for option in options:
        parts = alias_parts(option)
        for constant in parts[1] if parts is not None and parts[0] is Literal else (option,):
            if constant not in found or (type(constant), constant) not in _with_types(found):
                found.append(constant)
    return tuple(found)


def _as_types(key: _Any) -> _Any:
    """The arguments of a subscript, where None stands for its type."""
    if type(key) in (tuple, list):
        return type(key)([_as_types(each) for each in key])
    return type(None) if key is None else key


def _annotate(key: _Any) -> _Any:
    if not isinstance(key, tuple) or len(key) < 2:
        raise TypeError("Annotated[...] should be used with at least two arguments")
    parts = alias_parts(key[0])
    first = parts[1] if parts is not None and parts[0] is Annotated else _as_types(key[:1])
    return alias(Annotated, (*first, *key[1:]))


class _Form(_Annotation):
    def __getitem__(self, key: _Any) -> _Any:
        if self is Literal:
            return alias(self, _distinct_constants(key if isinstance(key, tuple) else (key,)))
        if self is Optional:
            if isinstance(key, tuple):
                raise TypeError("typing.Optional requires a single type")
            return alias(None, (key, None))
        if self is Union:
            return alias(None, key if isinstance(key, tuple) else (key,))
        return _annotate(key) if self is Annotated else alias(self, _as_types(key))


class _Elsewhere(_Form):
    """A class of `collections` or `collections.abc`, which is imported once it is needed."""

    def __init__(self, name: str, target: str = "") -> None:
        self.__name__ = name
        self._target = target or name

    def _resolve(self) -> _Any:
        import collections.abc

        home = collections.abc if self._target in collections.abc.__all__ else collections
        return getattr(home, self._target)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._resolve())

    def __subclasscheck__(self, subclass: type) -> bool:
        return issubclass(subclass, self._resolve())

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (self._resolve(), Generic)

    def __call__(self, *arguments: object, **keywords: object) -> _Any:
        return self._resolve()(*arguments, **keywords)


class _BuiltIn(_Elsewhere):
    """Another spelling of a built-in type, whose aliases do not equal those of the type."""

    def __init__(self, name: str, origin: type) -> None:
        self.__name__ = name
        self.__origin__ = origin

    def _resolve(self) -> _Any:
        return self.__origin__

    def __getitem__(self, key: _Any) -> _Any:
        count = len(key) if isinstance(key, tuple) else 1
        if self is not Tuple and count != (2 if self is Dict else 1):
            raise TypeError(f"Wrong number of arguments for {self!r}")
        return super().__getitem__(key)

    def __call__(self, *arguments: object, **keywords: object) -> _Any:
        raise TypeError(f"Type {self.__name__} cannot be instantiated")


Any = _Annotation("Any")
Self = _Annotation("Self")
Never = _Annotation("Never")
NoReturn = _Annotation("NoReturn")
TypeAlias = _Annotation("TypeAlias")
Text = str

Annotated = _Form("Annotated")
ClassVar = _Form("ClassVar")
Concatenate = _Form("Concatenate")
Final = _Form("Final")
Literal = _Form("Literal")
NotRequired = _Form("NotRequired")
Optional = _Form("Optional")
Required = _Form("Required")
TypeGuard = _Form("TypeGuard")
Union = _Form("Union")

Dict = _BuiltIn("Dict", dict)
FrozenSet = _BuiltIn("FrozenSet", frozenset)
List = _BuiltIn("List", list)
Set = _BuiltIn("Set", set)
Tuple = _BuiltIn("Tuple", tuple)
Type = _BuiltIn("Type", type)

AbstractSet = _Elsewhere("AbstractSet", "Set")
Callable = _Elsewhere("Callable")
ChainMap = _Elsewhere("ChainMap")
Collection = _Elsewhere("Collection")
Container = _Elsewhere("Container")
Counter = _Elsewhere("Counter")
DefaultDict = _Elsewhere("DefaultDict", "defaultdict")
Deque = _Elsewhere("Deque", "deque")
Generator = _Elsewhere("Generator")
Hashable = _Elsewhere("Hashable")
ItemsView = _Elsewhere("ItemsView")
Iterable = _Elsewhere("Iterable")
Iterator = _Elsewhere("Iterator")
KeysView = _Elsewhere("KeysView")
Mapping = _Elsewhere("Mapping")
MutableMapping = _Elsewhere("MutableMapping")
MutableSequence = _Elsewhere("MutableSequence")
MutableSet = _Elsewhere("MutableSet")
OrderedDict = _Elsewhere("OrderedDict")
Reversible = _Elsewhere("Reversible")
Sequence = _Elsewhere("Sequence")
Sized = _Elsewhere("Sized")
ValuesView = _Elsewhere("ValuesView")


class TypeVar(_Annotation):
    def __init__(
        self,
        name: str,
        *constraints: object,
        bound: object = None,
        covariant: bool = False,
        contravariant: bool = False,
    ) -> None:
        if covariant and contravariant:
            raise ValueError("Bivariant types are not supported.")
        if len(constraints) == 1 or (constraints and bound is not None):
            raise TypeError("A type variable takes a bound, or two or more constraints")
        self.__name__ = name
        self.__constraints__ = constraints
        self.__bound__ = bound
        self._variance = "+" if covariant else "-" if contravariant else "~"

    def __repr__(self) -> str:
        return self._variance + self.__name__


ParamSpec = TypeVar
AnyStr = TypeVar("AnyStr", bytes, str)


class NewType(_Annotation):
    def __init__(self, name: str, tp: object) -> None:
        self.__name__ = name
        self.__supertype__ = tp

    def __call__(self, value: object, /) -> object:
        return value


LiteralString = NewType("LiteralString", str)


class Generic:
    __slots__ = ()
    __unmodelled__: tuple[str, ...] = ("__orig_class__", "__parameters__")

    def __class_getitem__(cls, key: object) -> _Any:
        return alias(cls, _as_types(key))


class _ProtocolMeta(ABCMeta):
    __unmodelled__ = ()

    def __call__(cls, /, *arguments: object, **keywords: object) -> _Any:
        if Protocol in cls.__bases__ and "__init__" not in own_attributes(cls):
            raise TypeError("Protocols cannot be instantiated")
        return super().__call__(*arguments, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        if Protocol not in cls.__bases__:
            return super().__instancecheck__(instance)
        if not definition(cls, "__everypath_checkable__"):
            raise TypeError(
                "Instance and class checks can only be used with @runtime_checkable protocols"
            )
        return cls in type(instance).__mro__ or all(
            _provides(instance, cls, name) for name in _protocol_members(cls)
        )

    def __subclasscheck__(cls, subclass: _Any) -> bool:
        if Protocol in cls.__bases__:
            unsupported("issubclass() with a protocol is not modelled")
        return super().__subclasscheck__(subclass)


_IGNORED = (
    "__module__",
    "__doc__",
    "__slots__",
    "__abstractmethods__",
    "__init__",
    "__orig_bases__",
)


def _protocol_members(protocol: type) -> list[str]:
    names: list[str] = []
    for ancestor in protocol.__mro__:
        if ancestor not in (Protocol, Generic):
            own = own_attributes(ancestor)
            names += [*own, *own.get("__annotations__", ())]
    return [name for name in names if name not in _IGNORED and not name.startswith("__everypath_")]


def _provides(instance: object, protocol: type, name: str) -> bool:
    is_method = callable(definition(protocol, name))
    return hasattr(instance, name) and not (is_method and getattr(instance, name) is None)


class Protocol(Generic, metaclass=_ProtocolMeta):
    __slots__ = ()
    __unmodelled__ = ()


def runtime_checkable(cls: type) -> type:
    if Protocol not in cls.__bases__:
        raise TypeError("@runtime_checkable can be only applied to protocol classes")
    set_own(cls, "__everypath_checkable__", True)
    return cls


class _NamedTupleMeta(type):
    def __new__(mcls, name: str, bases: _Any, namespace: _Any) -> _Any:
        if not bases:
            return super().__new__(mcls, name, bases, namespace)
        if any(base not in (NamedTuple, Generic) for base in bases):
            raise TypeError("can only inherit from a NamedTuple type and Generic")
        from runtime.records import make_named_tuple

        return make_named_tuple(name, namespace)

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError("NamedTuple is a function, and no class")

    __subclasscheck__ = __instancecheck__

    def __call__(cls, typename: str, fields: _Any = (), /, **keywords: object) -> _Any:
        from runtime.records import make_named_tuple

        return make_named_tuple(typename, {"__annotations__": dict(fields, **keywords)})


class NamedTuple(metaclass=_NamedTupleMeta):
    pass


class _TypedDictMeta(type):
    def __new__(mcls, name: str, bases: _Any, namespace: _Any, total: bool = True) -> _Any:
        return super().__new__(mcls, name, bases, {**namespace, "__total__": total})

    def __call__(cls, /, *arguments: _Any, **keywords: _Any) -> _Any:
        if cls is not TypedDict:
            return dict(*arguments, **keywords)
        if len(arguments) != 2:
            unsupported("this form of TypedDict() is not modelled")
        name, fields = arguments
        return _TypedDictMeta(name, (cls,), {"__annotations__": dict(fields)}, **keywords)

    def __instancecheck__(cls, instance: object) -> bool:
        raise TypeError("TypedDict does not support instance and class checks")

    __subclasscheck__ = __instancecheck__


class TypedDict(metaclass=_TypedDictMeta):
    pass


def cast(typ: object, val: object) -> object:
    return val


def assert_type(val: object, typ: object, /) -> object:
    return val


def final(f: object) -> object:
    return f


no_type_check = final


def overload(func: object) -> object:
    return _overloaded


def _overloaded(*arguments: object, **keywords: object) -> None:
    raise NotImplementedError("You should not call an overloaded function.")


def assert_never(arg: object, /) -> None:
    raise AssertionError(f"Expected code to be unreachable, but got: {arg!r}")


def get_args(tp: _Any) -> _Any:
    parts = alias_parts(tp)
    if parts is None:
        return ()
    return (*tp.__args__, *parts[1][1:]) if parts[0] is Annotated else tp.__args__
