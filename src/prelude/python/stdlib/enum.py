"""Enumerations. A member has no `__hash__` of its own, so that tables compare it by identity."""

from __future__ import annotations

from _native import (
    concrete,
    definition,
    is_stand_in,
    overrides,
    own_attributes,
    same_or_equal,
    set_own,
    unsupported,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any


_DATA_TYPES = (int, float, str, bytes, tuple, frozenset, list, dict, set)
_UNMODELLED_SETTINGS = (
    "_ignore_", "_order_", "__order__", "_numeric_repr_",
    "_iter_member_", "_iter_member_by_def_", "_iter_member_by_value_",
)  # fmt: skip
_UNSET = object()


class auto:
    def __init__(self, value: object = _UNSET) -> None:
        self.value = value


def _is_framed(name: str, frame: str) -> bool:
    """Whether it has just these underscores at each end."""
    core = name.strip("_")
    return core != "" and name == frame + core + frame


def _is_member(owner: str, name: str, value: object) -> bool:
    if name in _UNMODELLED_SETTINGS:
        unsupported(f"{name} in an enum is not modelled")
    if name.startswith(f"_{owner}__") and not name.endswith("__"):
        return False
    if _is_framed(name, "_"):
        if name != "_missing_":
            raise ValueError(f"_sunder_ names, such as {name!r}, are reserved for future Enum use")
        return False
    kind = type(value)
    is_descriptor = any([definition(kind, hook) for hook in ("__get__", "__set__", "__delete__")])
    return not _is_framed(name, "__") and (is_stand_in(value) or not is_descriptor)


class _Body(dict):  # type: ignore[type-arg]
    """The namespace of an enum's body, which numbers each `auto()` as it is assigned."""

    def __init__(self, owner: str, generate: Any) -> None:
        self.owner = owner
        self.generate = generate
        self.has_generated = False
        self.members: dict[str, Any] = {}

    def __setitem__(self, name: str, value: Any) -> None:
        if name in self.members:
            raise TypeError(f"{name!r} already defined")
        if name == "_generate_next_value_":
            if self.has_generated:
                raise TypeError("_generate_next_value_ must be defined before members")
            self.generate = value
        elif _is_member(self.owner, name, value):
            if name in self:
                raise TypeError(f"{name!r} already defined")
            if type(value) is tuple:
                value = tuple([self._resolve(name, part) for part in value])
            value = self.members[name] = self._resolve(name, value)
        super().__setitem__(name, value)

    def _resolve(self, name: str, value: Any) -> Any:
        if not isinstance(value, auto):
            return value
        if value.value is _UNSET:
            value.value = self.generate(name, 1, len(self.members), list(self.members.values()))
            self.has_generated = True
        return value.value


def _data_type(cls: type) -> Any:
    for ancestor in cls.__mro__:
        if ancestor in _DATA_TYPES:
            return ancestor
        if not isinstance(ancestor, EnumType) and (
            overrides(ancestor, "__new__") or definition(ancestor, "__dataclass_fields__")
        ):
            unsupported(f"an enum of {ancestor.__name__} values is not modelled")
    return object


def _add_member(cls: Any, name: str, value: Any) -> None:
    data_type = cls._member_type_
    arguments = value if isinstance(value, tuple) and data_type is not tuple else (value,)
    if data_type is object and not overrides(cls, "__new__"):
        member = object.__new__(cls)
    else:
        member = cls.__new__(cls, *arguments)
    if "_value_" not in own_attributes(member):
        set_own(member, "_value_", value if data_type is object else data_type(*arguments))
    set_own(member, "_name_", name)
    _expose(member)
    key = member._value_  # `__init__` may give it another value, under which it is not found
    if overrides(cls, "__init__"):
        member.__init__(*arguments)
    first = _look_up(cls, key)
    if first is None:
        cls.__everypath_keys__.append((key, member))
        if not _is_flag(cls) or _is_one_bit(key):
            cls._member_names_.append(name)
    cls._member_map_[name] = member if first is None else first
    set_own(cls, name, cls._member_map_[name])


def _look_up(cls: Any, value: object) -> Any:
    for key, member in cls.__everypath_keys__:
        if same_or_equal(key, value):
            return member
    return None


def _is_flag(cls: type) -> bool:
    return definition(cls, "__everypath_is_flag__") is not None


def _is_one_bit(bits: Any) -> bool:
    if bits < 0:
        unsupported("a negative flag is not modelled")
    return bool(bits != 0 and bits & (bits - 1) == 0)


class _Exposed:
    """`name` or `value`, where a member has not stored it."""

    def __init__(self, source: str) -> None:
        self._source = source

    def __get__(self, member: object, owner: object = None) -> Any:
        if member is None:
            raise AttributeError(self._source.strip("_"))
        return getattr(member, self._source)


def _is_exposed(member: object, name: str) -> bool:
    """False if the class has put a method or property in its place."""
    found = definition(type(member), name)
    return type(found) is _Exposed or type(found) is type(member)


def _expose(member: Any) -> None:
    """Stores `name` and `value`, so that reading them runs no code."""
    if _is_exposed(member, "name"):
        set_own(member, "name", member._name_)
    if _is_exposed(member, "value"):
        set_own(member, "value", member._value_)


def _choose_text_methods(cls: Any, bases: tuple[type, ...], body: _Body) -> None:
    """A data type comes first among the bases, but the enum's methods are the ones to use."""
    data_type = cls._member_type_
    for method in ("__repr__", "__str__", "__format__"):
        if method in body or data_type is object:
            continue
        if method != "__repr__" and ReprEnum in bases:
            inherited = "__repr__" if method == "__str__" and data_type is not str else method
            set_own(cls, method, definition(data_type, inherited))
        elif not overrides(cls, method):
            set_own(cls, method, definition(bases[-1], method))


class EnumType(type):
    __unmodelled__ = ()
    _member_map_: dict[str, Any]
    _member_names_: list[str]

    @classmethod
    def __prepare__(mcls, name: str, bases: Any, /, **keywords: Any) -> _Body:
        if keywords:
            unsupported("keywords of an enum class are not modelled")
        if bases and not isinstance(bases[-1], EnumType):
            raise TypeError("the last base of an enumeration must be one")
        for base in bases:
            if isinstance(base, EnumType) and base._member_names_:
                raise TypeError(f"<enum {name!r}> cannot extend {base!r}")
        return _Body(name, getattr(bases[-1], "_generate_next_value_", None) if bases else None)

    def __new__(mcls, name: str, bases: Any, body: _Body) -> Any:
        if "mro" in body.members:
            raise ValueError("invalid enum member name(s) 'mro'")
        namespace = {key: value for key, value in body.items() if key not in body.members}
        namespace.update({"_member_map_": {}, "_member_names_": [], "__everypath_keys__": []})
        cls = super().__new__(mcls, name, bases, namespace)
        set_own(cls, "_member_type_", _data_type(cls))
        _choose_text_methods(cls, bases, body)
        for key, value in body.members.items():
            _add_member(cls, key, value)
        return cls

    def __call__(cls: Any, value: Any, names: Any = None, **options: Any) -> Any:
        if names is not None:
            return _define(cls, value, names, **options)
        if type(value) is cls:
            return value
        if (member := _look_up(cls, value)) is not None:
            return member
        if not cls._member_map_:
            raise TypeError(f"{cls!r} has no members defined")
        found = cls._missing_(value)
        if found is None:
            raise ValueError(f"{value!r} is not a valid {cls.__qualname__}")
        if not isinstance(found, cls):
            raise TypeError(f"error in {cls.__name__}._missing_: returned {found!r}")
        return found

    def __iter__(cls) -> Iterator[Any]:
        return iter([cls._member_map_[name] for name in cls._member_names_])

    def __reversed__(cls) -> Iterator[Any]:
        return reversed(list(cls))  # type: ignore[no-any-return]

    def __len__(cls) -> int:
        return len(cls._member_names_)

    def __bool__(cls) -> bool:
        return True

    def __getitem__(cls, name: str) -> Any:
        return cls._member_map_[name]

    def __contains__(cls, member: Any) -> bool:
        if not isinstance(member, Enum):
            raise TypeError(
                f"unsupported operand type(s) for 'in': '{type(member).__qualname__}' "
                "and 'EnumType'"
            )
        return isinstance(member, cls) and member._name_ in cls._member_map_

    def __setattr__(cls, name: str, value: object) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"cannot reassign member {name!r}")
        super().__setattr__(name, value)

    def __delattr__(cls, name: str) -> None:
        if name in cls._member_map_:
            raise AttributeError(f"{cls.__name__!r} cannot delete member {name!r}.")
        super().__delattr__(name)

    def __repr__(cls) -> str:
        return f"<{'flag' if _is_flag(cls) else 'enum'} {cls.__name__!r}>"

    @property
    def __members__(cls) -> Any:
        from types import MappingProxyType

        return MappingProxyType(cls._member_map_)


EnumMeta = EnumType


def _define(base: Any, name: str, names: Any, *, start: int = 1, **others: object) -> Any:
    """The functional form, as in `Enum("Color", "RED GREEN")`."""
    if others:
        unsupported("these options of an enum are not modelled")
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    body = EnumType.__prepare__(name, (base,))
    for item in names.items() if isinstance(names, dict) else names:
        if isinstance(item, str):
            body[item] = body.generate(item, start, len(body), list(body.values()))
        else:
            key, value = item
            body[key] = value
    return EnumType(name, (base,), body)


class Enum(metaclass=EnumType):
    __unmodelled__ = ("_value2member_map_", "_sort_order_", "_new_member_", "__objclass__")
    _name_: str
    _value_: Any
    name, value = _Exposed("_name_"), _Exposed("_value_")

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        if not all([isinstance(value, int) for value in last_values]):
            unsupported("auto() after a value that is no int is not modelled")
        return max(last_values) + 1 if last_values else start

    @classmethod
    def _missing_(cls, value: object) -> Any:
        return None

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("name", "value") and _is_exposed(self, name):
            raise AttributeError(f"<enum 'Enum'> cannot set attribute {name!r}")
        object.__setattr__(self, name, value)
        if name in ("_name_", "_value_") and _is_exposed(self, name[1:-1]):
            set_own(self, name[1:-1], value)

    def __delattr__(self, name: str) -> None:
        if name in ("name", "value", "_name_", "_value_"):
            unsupported(f"deleting the {name} of a member is not modelled")
        object.__delattr__(self, name)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}.{self._name_}: {self._value_!r}>"

    def __str__(self) -> str:
        return f"{type(self).__name__}.{self._name_}"

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def __copy__(self) -> Enum:
        return self

    def __deepcopy__(self, memo: object) -> Enum:
        return self


class ReprEnum(Enum):
    __unmodelled__ = ()  # type: ignore[assignment]


class IntEnum(int, ReprEnum):
    __unmodelled__ = ()


class StrEnum(str, ReprEnum):
    __unmodelled__ = ()

    def __new__(cls, *values: Any) -> Any:
        if len(values) == 1 and not isinstance(values[0], str):
            raise TypeError(f"{values[0]!r} is not a string")
        return str.__new__(cls, *values)

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return name.lower()


def _named_bits(cls: Any) -> int:
    return sum([flag._value_ for flag in cls])


def _combined(flag: Any, other: Any, operation: Any) -> Any:
    if isinstance(other, type(flag)):
        other = other._value_
    elif not (isinstance(flag, int) and isinstance(other, int)):
        return NotImplemented
    return type(flag)(operation(flag._value_, other))


class Flag(Enum):
    __unmodelled__ = ("_all_bits_", "_boundary_", "_flag_mask_", "_singles_mask_")
    __everypath_is_flag__ = True
    __everypath_keys__: list[tuple[int, Any]]
    _member_type_: Any

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[Any]) -> Any:
        return 1 << max(last_values).bit_length() if last_values else start

    @classmethod
    def _missing_(cls, value: Any) -> Any:
        if not isinstance(value, int):
            return None
        if value < 0 or value & ~_named_bits(cls):
            unsupported("a flag with bits that have no name is not modelled")
        bits = concrete(int(value))
        if (made := _look_up(cls, bits)) is None:
            made = cls._member_type_.__new__(cls, *([] if cls._member_type_ is object else [bits]))
            set_own(made, "_value_", bits)
            set_own(made, "_name_", "|".join([flag._name_ for flag in made]) or None)
            _expose(made)
            cls.__everypath_keys__.append((bits, made))
        return made

    def __or__(self, other: object) -> Any:
        return _combined(self, other, int.__or__)

    def __and__(self, other: object) -> Any:
        return _combined(self, other, int.__and__)

    def __xor__(self, other: object) -> Any:
        return _combined(self, other, int.__xor__)

    def __invert__(self) -> Any:
        return type(self)(_named_bits(type(self)) & ~self._value_)  # type: ignore[call-arg]

    __ror__, __rand__, __rxor__ = __or__, __and__, __xor__

    def __contains__(self, other: Any) -> bool:
        if not isinstance(other, type(self)):
            raise TypeError("unsupported operand type(s) for 'in'")
        return bool(other._value_ & self._value_ == other._value_)

    def __iter__(self) -> Iterator[Any]:
        return iter([flag for flag in type(self) if flag._value_ & self._value_])

    def __len__(self) -> int:
        return int(self._value_.bit_count())

    def __bool__(self) -> bool:
        return bool(self._value_)

    def __repr__(self) -> str:
        return super().__repr__() if self._name_ else f"<{type(self).__name__}: 0>"

    def __str__(self) -> str:
        return super().__str__() if self._name_ else f"{type(self).__name__}(0)"


class IntFlag(int, ReprEnum, Flag):
    __unmodelled__ = ()  # type: ignore[assignment]
    __or__ = __ror__ = Flag.__or__
    __and__ = __rand__ = Flag.__and__
    __xor__ = __rxor__ = Flag.__xor__

    def __invert__(self) -> Any:
        """It flips the bits that have no name too, up to the highest that has one."""
        highest = max([flag._value_ for flag in type(self)._member_map_.values()])
        return type(self)(((1 << highest.bit_length()) - 1) ^ self._value_)


def unique(enumeration: Any) -> Any:
    for name, member in enumeration._member_map_.items():
        if name != member._name_:
            raise ValueError(f"duplicate values found in {enumeration!r}: {name} -> {member.name}")
    return enumeration
