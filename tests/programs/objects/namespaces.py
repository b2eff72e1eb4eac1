"""`__dict__`, `dir`, and what `copy` and `pickle` ask of an object."""

#: run - => normal
#: check through_the_dict => proved
#: check clear_in_a_loop => bug RuntimeError


class Box:
    size = 1

    def __init__(self, **given):
        self.__dict__.update(given)


def through_the_dict(number: int):
    box = Box(item=number)
    vars(box)["item"] += 1
    assert box.item == number + 1


def clear_in_a_loop(number: int):
    box = Box(item=number)
    for name in vars(box):
        delattr(box, name)


class Record(dict):
    def __init__(self, **given):
        super().__init__(given)
        self.__dict__ = self


first, second = Box(a=1), Box(b=2)
former = second.__dict__
second.__dict__ = first.__dict__
second.c = 3
print(vars(first), former, vars(first) is vars(second), hasattr(second, "b"))
shared = {"x": 1}
first.__dict__ = shared
first.y = 2
shared["z"] = 3
del first.x
print(shared, first.z, dict.get(former, "b"), {**former}, former.popitem())
record = Record(name="n")
record.other = 1
print(record, record.name)
print([name for name in dir(second) if name[0] != "_"], dir(Box) == dir(Box()), dir(3)[-3:])


class Lazy(property):
    def __get__(self, instance, owner=None):
        return super().__get__(instance, owner) * 2


class OfClass(classmethod):
    pass


class Uses:
    @Lazy
    def double(self):
        "Twice."
        return self._double

    @double.setter
    def double(self, value):
        self._double = value

    @OfClass
    def make(cls):
        return cls()

    @property
    def plain(self):
        "Plain."


uses = Uses.make()
uses.double = 4
print(uses.double, type(vars(Uses)["double"]), vars(Uses)["double"].__doc__, Uses.plain.__doc__)
print(Uses.plain.__isabstractmethod__, uses.__getstate__(), {1}.__reduce__(), (1).__getnewargs__())
