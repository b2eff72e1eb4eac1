"""Random values for annotations. They are small, so that they often meet a precondition."""

import collections
import collections.abc as abstract
import dataclasses
import datetime
import decimal
import enum
import inspect
import types
import typing

FLOATS = [0.0, -0.0, 1.0, -2.5, 0.1, 1e16, 1e308, float("inf"), float("nan")]
CHARACTERS = "aabbcZ019  -,.()\n²é"
COLLECTIONS = {
    list: list,
    tuple: tuple,
    set: set,
    frozenset: frozenset,
    collections.deque: collections.deque,
}
IMPLEMENTATIONS = {
    abstract.Collection: [list, tuple, collections.deque],
    abstract.Iterable: [list, tuple, collections.deque],
    abstract.Sequence: [list, tuple],
}
DEEPEST = 6


class NoSamples(Exception):
    """No values can be drawn for this annotation."""


class Refused(Exception):
    """This draw failed, as when a constructor raises. Another may succeed."""


def hints_of(annotated):
    try:
        return typing.get_type_hints(annotated)
    except NameError as error:  # as for a name imported under TYPE_CHECKING
        raise NoSamples(error) from error


class Sampler:
    def __init__(self, random):
        self.random = random
        self.scalars = {
            types.NoneType: lambda: None,
            bool: lambda: random.random() < 0.5,
            int: self.integer,
            float: lambda: random.choice([*FLOATS, *[self.integer() / 4] * len(FLOATS)]),
            str: self.text,
            bytes: lambda: self.text().encode(),
            datetime.date: lambda: datetime.date(2000, 2, 29) + datetime.timedelta(self.integer()),
            decimal.Decimal: lambda: decimal.Decimal(self.integer()) / random.choice([1, 7, 100]),
        }

    def integer(self):
        size = self.random.choice([1, 3, 3, 10, 10, 50, 400])
        return self.random.randint(-size // 2, size)

    def length(self):
        return self.random.randint(0, self.random.choice([2, 4, 7]))

    def text(self):
        return "".join(self.random.choices(CHARACTERS, k=self.length()))

    def arguments(self, function, receiver=None, depth=0):
        """A value for each parameter; an unannotated first one is an instance of `receiver`."""
        hints = hints_of(function)
        names = list(inspect.signature(function).parameters)
        if receiver and names:
            hints.setdefault(names[0], receiver)
        if missing := set(names) - set(hints):
            raise NoSamples(f"no annotation for {missing}")
        return {name: self.value(hints[name], depth) for name in names}

    def value(self, hint, depth=0):
        if depth > DEEPEST:
            raise Refused
        kind, parts = typing.get_origin(hint) or hint, typing.get_args(hint)

        def inner(part):
            return self.value(part, depth + 1)

        if kind in self.scalars:
            return self.scalars[kind]()
        if kind is typing.Literal:
            return self.random.choice(parts)
        if kind in (typing.Union, types.UnionType):
            return inner(self.random.choice(parts))
        if kind is tuple and getattr(hint, "__args__", None) is not None and ... not in parts:
            return tuple(map(inner, parts))
        if kind in IMPLEMENTATIONS:
            kind = self.random.choice(IMPLEMENTATIONS[kind])
        if kind in COLLECTIONS:
            item = parts[0] if parts else int
            return COLLECTIONS[kind](inner(item) for _ in range(self.length()))
        if kind in (dict, abstract.Mapping) and parts:
            return {inner(parts[0]): inner(parts[1]) for _ in range(self.length())}
        if isinstance(hint, typing.NewType):
            return inner(hint.__supertype__)
        if isinstance(hint, enum.EnumType):
            return self.random.choice(list(hint))
        if inspect.isclass(hint) and hint.__module__ not in ("builtins", "typing"):
            return self.instance(hint, depth + 1)
        raise NoSamples(f"no values of {hint}")

    def instance(self, cls, depth):
        if inspect.isabstract(cls) or typing.Protocol in cls.__bases__:
            raise NoSamples(f"{cls.__name__} has no instances of its own")
        record = dataclasses.is_dataclass(cls) or issubclass(cls, tuple | dict)
        hints = hints_of(cls if record else cls.__init__)
        names = hints if typing.is_typeddict(cls) else inspect.signature(cls).parameters
        if not set(names) <= set(hints):
            raise NoSamples(f"{cls.__name__} has a parameter with no annotation")
        fields = {name: self.value(hints[name], depth) for name in names}
        try:
            return cls(**fields)
        except Exception as error:
            raise Refused from error
