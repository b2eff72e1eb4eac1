"""Each built-in value has the type that it has in CPython."""

#: run - => normal

import functools
import math


class Holder:
    __slots__ = ("item",)
    root = math.sqrt

    def method(self):
        pass


for value in (
    iter([]), iter(()), iter(range(1)), iter({}), iter({}.items()), iter(set()), reversed([]),
    reversed(()), zip(), zip(iter([])), enumerate(""), enumerate(iter("")), map(abs, []), {}.values(),
    len, math.sqrt, [].append, "".join, (1).__add__, int.__add__, str.join, object.__new__,
    dict.__dict__["fromkeys"], int.real, slice.start, Holder.item, Holder().method, Holder.__dict__,
    vars(ValueError()), vars(ValueError()).keys(), int | None, list[int], iter(int, 1),
):  # fmt: skip
    kind = type(value)
    print(kind, kind.__mro__[1:], isinstance(value, kind), callable(value))

print(Holder().root(4), isinstance(zip([]), zip), issubclass(enumerate, object))
print(int.__add__, str.join, len, Holder.item, int.real, int.real.__get__(3))
print(str.upper.__get__("a")(), str.upper.__qualname__, [].append.__name__, len.__module__)
print("__iter__" in type(iter([])).__dict__, "__contains__" in type({}.values()).__dict__)


class Numbered(enumerate):
    def __next__(self):
        return super().__next__()[::-1]


class Table(dict):
    pass


class Number(int):
    pass


print(list(Numbered("ab")), list(Numbered(iter("ab"), 1)))
print(type(Table.fromkeys("ab")), type(Number.from_bytes(b"\1", "big")))
print(type(Holder().method)(len, "abc")())
print(functools.partial(math.pow, 2)(3), hasattr(math.pow, "__get__"))
