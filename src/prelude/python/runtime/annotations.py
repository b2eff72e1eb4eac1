"""What an annotation stands for, one level at a time.

The answers are annotations again, among them those of `runtime.recipes` and the classes below.
Classes of the standard library are told by their names, so that none is imported for the question.
"""

from __future__ import annotations

from _native import alias, alias_parts, definition, get_own, overrides, own_attributes, payload
from runtime.recipes import Constant, Guessed, Json, Recipe, between

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_TYPING = ("typing", "typing_extensions", "_typing", "collections.abc", "_collections_abc")
_QUALIFIERS = ("Final", "Required", "NotRequired", "ReadOnly", "ClassVar")


class Member:
    """The annotation of a field, which is read where its class was written."""

    def __init__(self, annotation: object, owner: type, name: str) -> None:
        self.annotation = annotation
        self.owner = owner
        self.name = name


class Result:
    """What a method is declared to return."""

    def __init__(self, function: object, owner: type, may_raise: bool) -> None:
        self.may_raise = may_raise  # then the exceptions that it announces are among the values
        self.function = function
        self.owner = owner


class Variable:
    """A type variable, which is `otherwise` unless a subscript has bound it."""

    def __init__(self, variable: object, otherwise: object) -> None:
        self.variable = variable
        self.otherwise = otherwise


class Subclasses:
    """`type[base]`. None stands for the class in which it is written."""

    def __init__(self, base: object) -> None:
        self.base = base


class OwnClass:
    """`Self`."""


class IfTold:
    """Values that are only tried if the code could tell them from a list and a tuple."""

    def __init__(self, annotation: object, by: type | None = None) -> None:
        self.annotation = annotation
        self.by = by  # the class that it would have to test for


class Record:
    """The instances of a class with fields: a name, an annotation, and any default for each."""

    def __init__(self, cls: type, fields: list[tuple[Any, ...]]) -> None:
        self.cls = cls
        self.fields = fields
        self.is_called = False  # else the fields are only stored,
        self.validator: object = None  # and then this is called on the instance
        self.optional_keys: list[int] | None = None  # of a typed dict, by their positions


def either(*annotations: object) -> Any:
    return alias(None, annotations)


def attribute(value: object, name: str) -> Any:
    """None if it has none. A model cannot be asked for what it lacks."""
    if definition(type(value), name) is None:
        return get_own(value, name)
    return getattr(value, name, None)


def name_of(value: Any) -> str:
    """Such as "decimal.Decimal". The forms of `typing` and the abstract containers have no dot."""
    if isinstance(value, type):
        home = value.__module__
        return value.__qualname__ if home in _TYPING else f"{home}.{value.__qualname__}"
    if alias_parts(value) is None and type(value).__module__ in _TYPING:
        return str(attribute(value, "_name") or attribute(value, "__name__"))
    return ""


def options_of(annotation: Any, origin: Any, arguments: tuple[Any, ...]) -> Any:
    """The annotations that `origin[arguments]` is the union of. None for an ordinary class."""
    if origin is None:
        return _annotated(annotation)
    if type(origin).__name__ == "ForwardRef":
        return (origin.__forward_arg__,)
    if origin is Json:
        return (None, int, str, bool, float, list[Json], dict[str, Json])
    options = _annotated(annotation) or _of_typing(origin, name_of(origin), arguments)
    if options is not None or not isinstance(origin, type):
        return options
    if definition(origin, "__everypath_recipes__") is not None:
        return origin.__everypath_recipes__(*arguments) if arguments else None  # type: ignore[attr-defined]
    from runtime.library_recipes import recipes_for

    return recipes_for(name_of(origin), origin, arguments)


def _annotated(annotation: Any) -> tuple[Any, ...] | None:
    if isinstance(annotation, type) or get_own(annotation, "__metadata__") is None:
        return None
    from runtime.constraints import constrained

    return (constrained(annotation.__origin__, annotation.__metadata__),)


def _of_typing(origin: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    kind = "" if isinstance(origin, type) else type(origin).__name__
    if kind == "TypeVar":
        return (Variable(origin, _range_of(origin)),)
    if (
        kind in ("ParamSpecArgs", "ParamSpecKwargs", "ParamSpec", "TypeVarTuple")
        or name == "Unpack"
    ):
        return (Guessed(None, "an argument that is passed on"),)
    for wrapper, content in (
        ("NewType", "__supertype__"),
        ("InitVar", "type"),
        ("TypeAliasType", "__value__"),
    ):
        if kind == wrapper:
            return (getattr(origin, content),)
    if name == "Literal":
        return [Constant(each) for each in arguments]
    if name in _QUALIFIERS:
        return arguments or (object,)
    if origin is type:
        return _subclasses(arguments[0] if arguments else object)
    return _PLAIN_FORMS.get(name)


_PLAIN_FORMS: dict[str, tuple[Any, ...]] = {
    "Any": (object,),
    "LiteralString": (str,),
    "Never": (),
    "NoReturn": (),
    "Self": (OwnClass(),),
    "TypeGuard": (bool,),
    "TypeIs": (bool,),
}


def _range_of(variable: Any) -> Any:
    """Code that is generic in it can do little with its values, so a few types stand for all."""
    name, bound = variable.__name__, variable.__bound__
    if variable.__constraints__:
        return (
            Guessed(variable.__constraints__[0], name) if name != "AnyStr" else Guessed(str, name)
        )
    if bound is None or name_of(bound) == "Hashable":
        return Guessed(either(int, str, None), name)
    # A protocol usually asks for an order or for arithmetic, which an int has.
    return Guessed(int, name) if isinstance(bound, type) and is_protocol(bound) else bound


def parts_of(annotation: Any) -> tuple[Any, tuple[Any, ...]]:
    """Its origin and its arguments. The origin of a union is None."""
    parts = alias_parts(payload(annotation))
    if parts is not None:
        return parts[0], parts[1]
    origin = None if isinstance(annotation, type) else get_own(annotation, "__origin__")
    if origin is None:
        return annotation, ()
    return None if name_of(origin) == "Union" else origin, get_own(annotation, "__args__", ())


def _subclasses(annotation: Any) -> tuple[Any, ...]:
    base, arguments = parts_of(annotation)
    if base is None:
        return tuple([type[each] for each in arguments])
    if type(base).__name__ == "TypeVar":
        base = base.__bound__ or object
    if not isinstance(base, (type, str)):
        base = attribute(base, "__forward_arg__") or (None if name_of(base) == "Self" else object)
    if base is object or name_of(base) == "Any":
        return (Guessed(either(Constant(int), Constant(str)), "a class"),)
    return (Subclasses(base),)


def parameters_of(cls: type) -> tuple[Any, ...]:
    """The type variables of a generic class, in the order of its subscript."""
    return tuple(get_own(cls, "__parameters__", ()))


def is_protocol(cls: type) -> bool:
    return bool(get_own(cls, "_is_protocol")) and name_of(cls) != "Protocol"


def annotations_in(cls: type) -> dict[str, Any]:
    """Those that the class has written itself."""
    written: dict[str, Any] = get_own(cls, "__annotations__", {})
    return written


def _declared(cls: type, name: str) -> Any:
    for ancestor in cls.__mro__:
        if name in annotations_in(ancestor):
            return Member(annotations_in(ancestor)[name], ancestor, name)
    return Guessed(int, f"{cls.__name__}.{name}")


def instances_of(cls: Any, has_constructor: bool) -> Any:
    """The annotations of the instances of just that class. None if its constructor says best."""
    if definition(cls, "__everypath_recipes__") is not None:
        return cls.__everypath_recipes__()
    if definition(cls, "_member_map_") is not None:
        return _members(cls)
    if is_protocol(cls) or get_own(cls, "__abstractmethods__"):
        from runtime.collaborators import collaborator

        return (collaborator(cls),)
    if definition(cls, "__total__") is not None:
        return (_typed_dict(cls),)
    if get_own(cls, "__attrs_attrs__") is not None and definition(cls, "__attrs_init__") is None:
        return (_attrs_class(cls),)
    if issubclass(cls, tuple) and definition(cls, "_fields") is not None:
        return _named_tuple(cls)
    if definition(cls, "__dataclass_fields__") is not None and _has_generated_init(cls):
        return (_dataclass(cls),)
    return None if has_constructor else _built_in_subclass(cls)


def limited_by(annotation: Any, marker: object) -> Any:
    """For a parameter whose default is something like FastAPI's `Query(ge=1)`."""
    from runtime.constraints import constrained

    return constrained(annotation, (marker,))


def option_of(command: Any, name: str) -> Any:
    from runtime.commands import passed_for

    return passed_for(command, name)


def blank_collaborator(cls: type) -> Recipe:
    from runtime.collaborators import collaborator

    return collaborator(cls, is_blank=True)


def _members(cls: Any) -> Any:
    members: list[Any] = [Constant(member) for member in cls._member_map_.values()]
    is_flag = "enum.Flag" in [name_of(ancestor) for ancestor in cls.__mro__]
    if cls._missing_.__module__ != "enum":
        caveat = f"what {cls.__name__}._missing_ makes is tried only for an int and a str"
        return (*members, Recipe(cls, either(int, str)).partial(caveat))
    if not is_flag:
        return members
    mixed = Recipe(cls, between(0, cls._flag_mask_))
    if cls._boundary_.name == "KEEP":
        mixed = mixed.partial(f"bits that {cls.__name__} does not name are not tried")
    return (*members, mixed)


def _built_in_subclass(cls: type) -> Any:
    for base, content in ((str, str), (int, int), (float, float), (bytes, bytes)):
        if issubclass(cls, base):
            return (Recipe(cls, content),)
    return None


def _named_tuple(cls: Any) -> Any:
    for ancestor in cls.__mro__:
        own = own_attributes(ancestor)
        if "_fields" in own:
            break
        if "__new__" in own or "__init__" in own:
            return None
    defaults = definition(cls, "_field_defaults") or {}
    fields = [(name, _declared(cls, name)) for name in cls._fields]
    return (
        Record(
            cls, [(*each, defaults[each[0]]) if each[0] in defaults else each for each in fields]
        ),
    )


def _typed_dict(cls: Any) -> Record:
    record = Record(cls, [(name, _declared(cls, name)) for name in annotations_in(cls)])
    record.optional_keys = []
    for at, (name, annotation) in enumerate(annotations_in(cls).items()):
        # CPython cannot see a qualifier in an annotation that is still text.
        text = annotation.__forward_arg__ if type(annotation).__name__ == "ForwardRef" else ""
        qualifier = text.partition("[")[0].rpartition(".")[2]
        if qualifier == "NotRequired" or (
            name in cls.__optional_keys__ and qualifier != "Required"
        ):
            record.optional_keys.append(at)
    return record


def _attrs_class(cls: Any) -> Record:
    fields = []
    for field in cls.__attrs_attrs__:
        if not field.init:
            continue
        has_default = type(field.default).__name__ not in ("_Nothing", "Factory")
        annotation = _declared(cls, field.name)
        if isinstance(annotation, Guessed):
            guess = type(field.default) if has_default and field.default is not None else None
            annotation = field.type or Guessed(guess, annotation.label)
        keyword = attribute(field, "alias") or field.name.lstrip("_")
        fields.append(
            (keyword, annotation, field.default) if has_default else (keyword, annotation)
        )
    record = Record(cls, fields)
    record.is_called = True
    return record


def _has_generated_init(cls: type) -> bool:
    init = definition(cls, "__init__")
    is_function = type(init).__name__ == "function" and not overrides(cls, "__new__")
    return is_function and init.__code__.co_filename == "<string>"


def _dataclass(cls: Any) -> Any:
    from dataclasses import MISSING

    record = Record(cls, [])
    for name, field in cls.__dataclass_fields__.items():
        role = field._field_type.name
        if role == "_FIELD_CLASSVAR":
            continue
        has_setter = definition(type(definition(cls, name)), "__set__") is not None
        is_slot = type(definition(cls, name)).__name__ == "member_descriptor"
        record.is_called |= role != "_FIELD" or not field.init or (has_setter and not is_slot)
        if not field.init:
            continue
        has_default = field.default is not MISSING and not has_setter
        annotation = _declared(cls, name)
        record.fields.append(
            (name, annotation, field.default) if has_default else (name, annotation)
        )
    record.is_called |= _has_written_setattr(cls) or _has_built_in_base(cls)
    if not record.is_called:
        record.validator = definition(cls, "__post_init__")
    return record


def _has_written_setattr(cls: Any) -> bool:
    return overrides(cls, "__setattr__") and not cls.__dataclass_params__.frozen


def _has_built_in_base(cls: type) -> bool:
    return any([each.__module__ == "builtins" for each in cls.__mro__[:-1]])
