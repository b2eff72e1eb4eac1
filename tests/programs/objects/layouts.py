"""Slots are descriptors, and bases must agree on what an instance is made of."""

#: run - => normal
#: check clash => bug TypeError


def attempt(action):
    try:
        print(action())
    except (AttributeError, TypeError, ValueError) as error:
        print(type(error).__name__)


class Left:
    __slots__ = ("a",)


class Right:
    __slots__ = ("b", "__weakref__")


class Twin:
    __slots__ = {"a"}


class Plain:
    pass


class Hiding(Left):
    @property
    def a(self):
        return Left.a.__get__(self) + 1


def clash(wanted: bool):
    if wanted:

        class Both(Left, Right):
            pass


for bases in (
    (Plain, Left), (Left, Twin), (int, str), (Plain, dict), (KeyError, OSError), (bool,),
    (OSError, SyntaxError), (Left, Left), (Left, dict), (ValueError, Left),
):  # fmt: skip
    attempt(lambda: type("Made", bases, {}).__base__.__name__)
for slots in (("a b",), ("__dict__", "__dict__"), (1,), "__weakref__"):
    attempt(lambda: type("Made", (), {"__slots__": slots}).__slots__)
print(list(vars(Plain)), list(vars(Right)), Left.a.__objclass__)

left = Left()
attempt(lambda: left.a)
attempt(lambda: setattr(left, "other", 1))
attempt(lambda: Left.a.__get__(Plain()))
Left.a.__set__(left, 1)
left.__class__ = Twin
print(type(left), left.a)
attempt(lambda: setattr(left, "__class__", Plain))
del left.a
attempt(lambda: delattr(left, "a"))

hiding = Hiding()
Left.a.__set__(hiding, 1)
print(hiding.a, vars(hiding), Left.__subclasses__()[0])


class Other:
    colour = "red"


class Child(Plain):
    pass


class Grandchild(Child):
    pass


Child.__bases__ = (Other,)
Child.__name__ = "Renamed"
print(Grandchild().colour, [each.__name__ for each in Grandchild.__mro__])
