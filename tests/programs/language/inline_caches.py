"""One place in the code meets objects, classes and modules that change between its runs."""

#: run - => normal
#: check sibling_that_patches_a_class => bug AssertionError
import builtins
import math


def read(thing):
    try:
        return thing.x
    except AttributeError:
        return "missing"


def write(thing, value):
    try:
        thing.x = value
    except AttributeError:
        return "refused"
    return read(thing)


class Base:
    pass


class Derived(Base):
    pass


class Slotted:
    __slots__ = ("x",)


def attributes():
    first, second = Derived(), Derived()
    yield read(first)
    Base.x = "of the base"
    yield read(first)
    Derived.x = "of the class"
    yield read(first)
    second.before = 0
    yield write(first, 1), write(second, 2), read(first)
    del first.x
    yield read(first), write(first, 3)
    del second.before
    yield read(second)
    del Derived.x
    Base.x = property(lambda self: "by a property")
    yield read(first), write(first, 4)
    Base.x.__init__(lambda self: "by another getter")
    yield read(first)
    del Base.x
    first.__dict__ = {"x": "in a new dict"}
    yield read(first), write(first, 5), first.__dict__
    Base.__setattr__ = lambda self, name, value: None
    yield write(second, 6)
    Base.__getattribute__ = lambda self, name: "by a hook"
    yield read(second)
    slotted = Slotted()
    yield read(slotted), write(slotted, 7)
    del slotted.x
    yield read(slotted), read(math), read("text")


def length():
    return len("abc")


def built_ins():
    global len
    yield length(), length()
    len = lambda text: "a global"  # noqa: E731
    yield length()
    del len
    yield length()
    len = lambda text: "a global again"  # noqa: E731
    yield length()


def absolute():
    return abs(-1)


def assigned_built_ins():
    yield absolute(), absolute()
    original, builtins.abs = builtins.abs, lambda number: "assigned"
    yield absolute()
    builtins.abs = original
    yield absolute()


def sibling_that_patches_a_class(n: int) -> None:
    class Local:
        x = 1

    thing = Local()
    assert read(thing) == 1
    if n == 12345:
        Local.x = 2
    assert read(thing) == 1


def equal_keys_of_other_types():
    table = {1.0: "float", "a": "str", b"a": "bytes"}
    table[1] = "int"
    yield table, table[1], table.get("a"), b"a" in table, 1 in (2, 1.0), 0 in [False]


if __name__ == "__main__":
    for steps in (attributes, assigned_built_ins, equal_keys_of_other_types, built_ins):
        for outcome in steps():
            print(outcome)
