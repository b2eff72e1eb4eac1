"""What `typing` is built on since Python 3.12. Much of the work is handed back to it."""

from __future__ import annotations

from _native import alias, current_frame, import_module, set_own
from runtime.versions import DEFERRED_ANNOTATIONS, TYPE_PARAMETER_DEFAULTS, UNION_IS_A_TYPE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


_VALUE_FORMAT = 1


def _idfunc(value: Any, /) -> Any:
    return value


def _in_typing(function: str, *arguments: Any, **keywords: Any) -> Any:
    return getattr(import_module("typing"), function)(*arguments, **keywords)


def _unpacked(parameters: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple([next(iter(each)) if type(each) is TypeVarTuple else each for each in parameters])


def _calling_module() -> Any:
    return current_frame(0).f_globals.get("__name__")


class NoDefaultType:
    __module__ = "builtins"
    __slots__ = ()
    __unmodelled__ = ()

    def __new__(cls) -> Any:
        return NoDefault

    def __repr__(self) -> str:
        return "typing.NoDefault"

    def __reduce__(self) -> str:
        return "NoDefault"


NoDefault = object.__new__(NoDefaultType)


def _part(name: str, absent: object = None) -> Any:
    """A field that cannot be set, and may wait for its first reading to be evaluated."""

    def read(self: _Declaration) -> Any:
        evaluate = self.__everypath_evaluators__.get(name)
        if name not in self.__everypath_parts__ and evaluate is not None:
            self.__everypath_parts__[name] = evaluate(_VALUE_FORMAT)
        return self.__everypath_parts__.get(name, absent)

    return property(read)


def _evaluator(name: str) -> Any:
    def read(self: _Declaration) -> Any:
        evaluate, parts = self.__everypath_evaluators__.get(name), self.__everypath_parts__
        if evaluate is not None or name not in parts:
            return evaluate

        def constant(format: int, /) -> Any:
            if format != import_module("annotationlib").Format.STRING:
                return parts[name]
            describe = import_module("annotationlib").type_repr
            if isinstance(parts[name], tuple):
                return f"({', '.join(map(describe, parts[name]))})"
            return describe(parts[name])

        return constant

    return property(read)


class _Declaration:
    __unmodelled__ = ()
    __everypath_parts__: dict[str, Any]
    __everypath_evaluators__: dict[str, Any]
    __name__ = _part("name")

    @classmethod
    def _declared(cls, name: str, evaluators: dict[str, Any], /, **parts: Any) -> Any:
        if not isinstance(name, str):
            raise TypeError(
                f"{cls.__name__}() argument 'name' must be str, not {type(name).__name__}"
            )
        self = object.__new__(cls)
        if "module" in parts:
            set_own(self, "__module__", parts.pop("module"))
        set_own(self, "__everypath_parts__", {"name": name, **parts})
        set_own(self, "__everypath_evaluators__", evaluators)
        return self

    def __init_subclass__(cls) -> None:
        if cls.__module__ != "typing":
            raise TypeError(
                f"type 'typing.{cls.__mro__[1].__name__}' is not an acceptable base type"
            )

    def __repr__(self) -> str:
        return str(self.__name__)

    def __reduce__(self) -> Any:
        return self.__name__


class _Parameter(_Declaration):
    __module__ = "typing"

    @classmethod
    def _made(cls, name: str, default: Any, **parts: Any) -> Any:
        if default is not NoDefault and not TYPE_PARAMETER_DEFAULTS:
            raise TypeError(
                f"'default' is an invalid keyword argument for {cls.__name__.lower()}()"
            )
        if parts.get("covariant") and parts.get("contravariant"):
            raise ValueError("Bivariant types are not supported.")
        if parts.get("infer_variance") and (parts["covariant"] or parts["contravariant"]):
            raise ValueError("Variance cannot be specified with infer_variance.")
        if parts.get("bound") is None:
            parts.pop("bound", None)
        else:
            parts["bound"] = _in_typing("_type_check", parts["bound"], "Bound must be a type.")
        return cls._declared(name, {}, default=default, module=_calling_module(), **parts)

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")

    if TYPE_PARAMETER_DEFAULTS:
        __default__ = _part("default", NoDefault)

        def has_default(self) -> bool:
            is_declared = self.__everypath_evaluators__.get("default") is not None
            return is_declared or self.__default__ is not NoDefault

    if DEFERRED_ANNOTATIONS:
        evaluate_default = _evaluator("default")


def _union(left: Any, right: Any) -> Any:
    return import_module("typing").Union[left, right]


class _VariantParameter(_Parameter):
    __module__ = "typing"
    __bound__ = _part("bound")
    __covariant__ = _part("covariant", False)
    __contravariant__ = _part("contravariant", False)
    __infer_variance__ = _part("infer_variance", False)

    def __repr__(self) -> str:
        sign = "+" if self.__covariant__ else "-" if self.__contravariant__ else "~"
        return f"{'' if self.__infer_variance__ else sign}{self.__name__}"

    def __or__(self, other: Any) -> Any:
        return _union(self, other)

    def __ror__(self, other: Any) -> Any:
        return _union(other, self)


class TypeVar(_VariantParameter):
    __module__ = "typing"
    __constraints__ = _part("constraints", ())

    def __new__(
        cls,
        name: str,
        *constraints: Any,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> Any:
        if len(constraints) == 1:
            raise TypeError("A single constraint is not allowed")
        if constraints and bound is not None:
            raise TypeError("Constraints cannot be combined with bound=...")
        return cls._made(
            name,
            default,
            bound=bound,
            covariant=bool(covariant),
            contravariant=bool(contravariant),
            infer_variance=bool(infer_variance),
            **({"constraints": constraints} if constraints else {}),
        )

    def __typing_subst__(self, argument: Any) -> Any:
        return _in_typing("_typevar_subst", self, argument)

    if TYPE_PARAMETER_DEFAULTS:

        def __typing_prepare_subst__(self, generic: Any, arguments: tuple[Any, ...]) -> Any:
            position = generic.__parameters__.index(self)
            if position < len(arguments):
                return arguments
            if position == len(arguments) and self.has_default():
                return (*arguments, self.__default__)
            raise TypeError(
                f"Too few arguments for {generic}; "
                f"actual {len(arguments)}, expected at least {position + 1}"
            )

    if DEFERRED_ANNOTATIONS:
        evaluate_bound = _evaluator("bound")
        evaluate_constraints = _evaluator("constraints")


class _ParamSpecPart:
    __slots__ = ("__origin__",)
    __unmodelled__ = ()
    __hash__ = None  # type: ignore[assignment]

    def __init__(self, origin: Any) -> None:
        self.__origin__ = origin

    def __eq__(self, other: Any) -> Any:
        return self.__origin__ == other.__origin__ if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        origin = self.__origin__
        part = "args" if type(self) is ParamSpecArgs else "kwargs"
        return f"{origin.__name__ if type(origin) is ParamSpec else repr(origin)}.{part}"

    def __mro_entries__(self, bases: object) -> Any:
        raise TypeError(f"Cannot subclass an instance of {type(self).__name__}")


class ParamSpecArgs(_ParamSpecPart):
    __module__ = "typing"
    __slots__ = ()


class ParamSpecKwargs(_ParamSpecPart):
    __module__ = "typing"
    __slots__ = ()


class ParamSpec(_VariantParameter):
    __module__ = "typing"
    args = property(ParamSpecArgs)
    kwargs = property(ParamSpecKwargs)

    def __new__(
        cls,
        name: str,
        *,
        bound: Any = None,
        default: Any = NoDefault,
        covariant: bool = False,
        contravariant: bool = False,
        infer_variance: bool = False,
    ) -> Any:
        return cls._made(
            name,
            default,
            bound=bound,
            covariant=bool(covariant),
            contravariant=bool(contravariant),
            infer_variance=bool(infer_variance),
        )

    def __typing_subst__(self, argument: Any) -> Any:
        return _in_typing("_paramspec_subst", self, argument)

    def __typing_prepare_subst__(self, generic: Any, arguments: Any) -> Any:
        return _in_typing("_paramspec_prepare_subst", self, generic, arguments)


class TypeVarTuple(_Parameter):
    __module__ = "typing"

    def __new__(cls, name: str, *, default: Any = NoDefault) -> Any:
        return cls._made(name, default)

    def __iter__(self) -> Any:
        return iter((import_module("typing").Unpack[self],))

    def __typing_subst__(self, argument: Any) -> Any:
        raise TypeError("Substitution of bare TypeVarTuple is not supported")

    def __typing_prepare_subst__(self, generic: Any, arguments: Any) -> Any:
        return _in_typing("_typevartuple_prepare_subst", self, generic, arguments)


class TypeAliasType(_Declaration):
    __module__ = "typing"
    __value__ = _part("value")
    __type_params__ = _part("type_params")
    __parameters__ = property(lambda self: _unpacked(self.__type_params__))

    def __new__(cls, name: str, value: Any, *, type_params: Any = ()) -> Any:
        if not isinstance(type_params, tuple):
            raise TypeError("type_params must be a tuple")
        return cls._declared(
            name, {}, value=value, type_params=type_params, module=_calling_module()
        )

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(
            f"attribute '{name}' of 'typing.TypeAliasType' objects is not writable"
        )

    def __getitem__(self, key: Any) -> Any:
        if not self.__type_params__:
            raise TypeError("Only generic type aliases are subscriptable")
        return alias(self, key)

    def __or__(self, other: Any) -> Any:
        return alias(None, (self, other))

    def __ror__(self, other: Any) -> Any:
        return alias(None, (other, self))

    if DEFERRED_ANNOTATIONS:
        evaluate_value = _evaluator("value")


class Generic:
    __module__ = "typing"
    __slots__ = ()
    __unmodelled__ = ()

    def __class_getitem__(cls, key: Any) -> Any:
        return _in_typing("_generic_class_getitem", cls, key)

    def __init_subclass__(cls, /, *arguments: Any, **keywords: Any) -> None:
        _in_typing("_generic_init_subclass", cls, *arguments, **keywords)


if UNION_IS_A_TYPE:
    Union = type(int | str)
