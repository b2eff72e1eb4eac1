#: run - => normal
"""Attribute lookup: inheritance, descriptors, hooks and slots."""


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


class Base:
    """Documented."""

    shared = 1

    def __init__(self, x):
        self.x = x
        self.__hidden = x + 1

    def who(self):
        return "base"

    @classmethod
    def make(cls, x):
        return cls(x)

    @staticmethod
    def twice(x):
        return 2 * x

    @property
    def double(self):
        return self.x * 2

    @double.setter
    def double(self, value):
        self.x = value // 2


class Left(Base):
    def who(self):
        return "left " + super().who()


class Right(Base):
    def who(self):
        return "right " + super().who()

    @classmethod
    def make(cls, x):
        return super().make(x + 1)


class Both(Left, Right):
    measure = len

    @property
    def double(self):
        return super().double + 1


def check_inheritance():
    both = Both.make(1)
    assert type(both) is Both and both.x == 2 and both.who() == "left right base"
    assert [cls.__name__ for cls in Both.__mro__] == ["Both", "Left", "Right", "Base", "object"]
    assert both.twice(4) == Base.twice(4) == 8 and both.measure("ab") == 2
    assert both._Base__hidden == 3 and both.double == 5
    assert Base.__doc__ == "Documented." and Left.__doc__ is None
    assert isinstance(both, (int, (str, Right))) and isinstance(both, int | Left)
    assert issubclass(bool, int) and not issubclass(Base, Left) and both.__class__ is Both
    assert raises(TypeError, type, "Bad", (Base, Left), {})
    assert raises(TypeError, isinstance, 1, 2) and raises(TypeError, isinstance, [], list[int])
    assert both.who == both.who and both.who.__self__ is both and both.who.__name__ == "who"


def check_instance_and_class():
    one = Base(1)
    one.shared += 1
    assert (one.shared, Base.shared) == (2, 1)
    del one.shared
    assert one.shared == 1 and raises(AttributeError, delattr, one, "shared")
    one.double = 10
    assert one.x == 5 and raises(AttributeError, setattr, Both(1), "double", 1)
    assert getattr(one, "nope", 7) == 7 and not hasattr(one, "nope") and hasattr(one, "double")
    assert vars(one) == {"x": 5, "_Base__hidden": 2} and isinstance(one.__dict__, dict)
    one.__dict__.update(y=3)
    assert one.y == 3 and {**vars(one)}["y"] == 3 and dict(one.__dict__)["x"] == 5
    assert raises(AttributeError, setattr, object(), "x", 1)
    assert raises(AttributeError, setattr, 1, "x", 1) and raises(TypeError, setattr, int, "x", 1)
    assert raises(TypeError, Base) and raises(TypeError, object, 1)
    assert not hasattr([], "push") and hasattr([], "append") and hasattr(1, "real")
    assert not hasattr(None, "x") and callable(Base) and not callable(one) and callable(len)


def check_descriptors():
    class Positive:
        def __set_name__(self, owner, name):
            self.name = "_" + name

        def __get__(self, instance, owner):
            return self if instance is None else getattr(instance, self.name)

        def __set__(self, instance, value):
            if value <= 0:
                raise ValueError(self.name)
            setattr(instance, self.name, value)

    class Lazy:
        def __get__(self, instance, owner):
            instance.lazy = 5
            return 4

    class Box:
        size = Positive()
        lazy = Lazy()

    box = Box()
    assert not hasattr(box, "size") and raises(ValueError, setattr, box, "size", 0)
    box.size = 3
    assert box.size == box._size == 3 and isinstance(Box.size, Positive)
    assert (box.lazy, box.lazy) == (4, 5)


def check_hooks():
    class Proxy:
        def __init__(self):
            object.__setattr__(self, "log", [])

        def __getattr__(self, name):
            if name == "absent":
                raise AttributeError(name)
            return name.upper()

        def __setattr__(self, name, value):
            self.log.append(name)
            super().__setattr__(name, value + 1)

        @property
        def broken(self):
            return self.absent

    class Spy:
        x = 1

        def __getattribute__(self, name):
            return object.__getattribute__(self, name) + 1

    proxy = Proxy()
    proxy.a = 1
    assert (proxy.a, proxy.b, proxy.log, proxy.broken) == (2, "B", ["a"], "BROKEN")
    assert not hasattr(proxy, "absent") and getattr(proxy, "absent", 0) == 0 and Spy().x == 2


def check_slots():
    class Slim:
        __slots__ = ("a", "__b")

        def __init__(self):
            self.__b = 1

    class Wide(Slim):
        pass

    slim, wide = Slim(), Wide()
    assert not hasattr(slim, "a") and not hasattr(slim, "__dict__")
    slim.a = wide.a = wide.c = 1
    assert raises(AttributeError, setattr, slim, "c", 1) and vars(wide) == {"c": 1}


def check_metaclasses():
    class Single(type):
        def __init__(cls, name, bases, namespace):
            super().__init__(name, bases, namespace)
            cls.only = None

        def __call__(cls, *arguments):
            if cls.only is None:
                cls.only = super().__call__(*arguments)
            return cls.only

        def __iter__(cls):
            return iter((1, 2))

        def __instancecheck__(cls, value):
            return value == 1

    class One(metaclass=Single):
        def __init__(self, x):
            self.x = x

    class Plugin:
        known = ()

        def __init_subclass__(cls, tag="", **keywords):
            super().__init_subclass__(**keywords)
            Plugin.known += (tag,)

        def __class_getitem__(cls, key):
            return key + 1

    class Child(Plugin, tag="c"):
        def __new__(cls, x):
            return super().__new__(cls) if x else None

    assert One(1) is One(2) and One(3).x == 1 and list(One) == [1, 2] and isinstance(1, One)
    assert Plugin.known == ("c",) and Child[1] == 2 and Child(0) is None and Child(1)
    assert type("Made", (Base,), {"shared": 5})(1).shared == 5 and type(One) is Single
    assert repr(int) == "<class 'int'>" and type(None).__name__ == "NoneType"


check_inheritance()
check_instance_and_class()
check_descriptors()
check_hooks()
check_slots()
check_metaclasses()
