#: run - => normal
level = "global"


def outcome(function):
    try:
        return function()
    except Exception as error:
        return type(error)


def counter(count):
    def step():
        nonlocal count
        count += 1
        return count

    return step


first, second = counter(0), counter(10)
assert (first(), first(), second()) == (1, 2, 11)
assert [f() for f in [lambda: n for n in range(3)]] == [2, 2, 2]
assert [f() for f in [lambda n=n: n for n in range(3)]] == [0, 1, 2]


def comprehensions_keep_their_variables():
    n = [1, 2]
    squares = [n * n for n in n]
    closures = [[lambda: m for m in range(k + 1)][0] for k in range(2)]
    running = 0
    totals = [running := running + k for k in n]
    found = any((last := k) > 1 for k in n)
    return n, squares, [f() for f in closures], totals, running, found, last


assert comprehensions_keep_their_variables() == ([1, 2], [1, 4], [0, 1], [1, 3], 3, True, 2)


def class_bodies_are_skipped():
    level = "function"

    class Inner:
        level = "class"
        seen = [level for _ in range(1)]
        own = [x for x in [level]]

        def method(self):
            return level

    class Early:
        before = level
        level = "class"

    class Reader:
        read = level

    return Inner.seen, Inner.own, Inner().method(), Early.before, Reader.read


assert class_bodies_are_skipped() == (["function"], ["class"], "function", "global", "function")


def global_hides_the_enclosing_name():
    level = "outer"

    def middle():
        global level
        return (lambda: level)()

    return middle(), level


def deleted_cell():
    held = 1

    def read():
        return held

    del held
    return read()


def local_in_the_whole_body():
    seen = level
    level = seen


def annotation_names_must_exist():
    def inner(x: Missing):
        return x


def annotation_may_name_an_enclosing_local():
    Alias = int

    def middle():
        def inner(x: Alias):
            return x

        return inner(1)

    return middle()


assert global_hides_the_enclosing_name() == ("global", "outer")
assert outcome(deleted_cell) is NameError
assert outcome(local_in_the_whole_body) is UnboundLocalError
assert outcome(annotation_names_must_exist) is NameError
assert annotation_may_name_an_enclosing_local() == 1


class Base:
    def __init__(self):
        self.__secret = 1

    def name(self):
        return "base"


class Derived(Base):
    def __init__(self, __given=2):
        super().__init__()
        self.__secret = __given

    def name(self):
        return (lambda: self)() is self and super().name() + __class__.__name__


made = Derived()
assert (made._Base__secret, made._Derived__secret, made.name()) == (1, 2, "baseDerived")
assert Derived.name.__qualname__ == "Derived.name"
assert first.__qualname__ == "counter.<locals>.step"
