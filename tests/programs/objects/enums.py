#: run - => normal
"""Enumerations."""

from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


class Color(Enum):
    RED = auto()
    GREEN = 5
    BLUE = auto()
    CRIMSON = 1

    def following(self):
        return list(Color)[(list(Color).index(self) + 1) % len(Color)]


def check_plain():
    assert [color.value for color in Color] == [1, 5, 6] and Color.CRIMSON is Color.RED
    assert Color(5) is Color["GREEN"] is Color.RED.following() and Color.RED != 1
    assert (str(Color.RED), repr(Color.RED), f"{Color.RED}") == (
        "Color.RED",
        "<Color.RED: 1>",
        "Color.RED",
    )
    assert raises(ValueError, Color, 2) and raises(KeyError, lambda: Color["PINK"])
    assert raises(AttributeError, lambda: Color.PINK) and raises(ValueError, unique, Color)
    assert raises(AttributeError, setattr, Color, "RED", 2) and Color.RED in Color
    assert raises(AttributeError, setattr, Color.RED, "value", 2) and not hasattr(Color.RED, "nope")
    assert raises(TypeError, lambda: Color.RED < Color.BLUE) and len(Color.__members__) == 4
    assert Enum("Animal", "ANT BEE").BEE.value == 2 and {Color.RED: 1}[Color(1)] == 1


def check_data_types():
    class Level(IntEnum):
        LOW = 1
        HIGH = 2

    class Tier(str, Enum):
        FREE = "free"

    class Mode(StrEnum):
        FAST = auto()

    class Planet(Enum):
        EARTH = (6, 2)

        def __init__(self, mass, radius):
            self.density = mass // radius

    assert Level.LOW < Level.HIGH == 2 and Level.LOW + 1 == 2 and "ab"[Level.LOW] == "b"
    assert (str(Level.LOW), repr(Level.LOW), f"{Level.LOW:02}") == ("1", "<Level.LOW: 1>", "01")
    assert Tier.FREE == "free" and str(Tier.FREE) == f"{Tier.FREE}" == "Tier.FREE"
    assert Tier("free").upper() == "FREE" and {"free": 1}[Tier.FREE] == 1
    assert str(Mode.FAST) == f"{Mode.FAST}" == "fast" and Planet.EARTH.density == 3


def check_flags():
    class Access(Flag):
        READ = auto()
        WRITE = auto()
        RUN = auto()
        EDIT = READ | WRITE

    class Bits(IntFlag):
        A = 1
        B = 2

    assert Access.READ | Access.WRITE is Access.EDIT and Access.READ in Access.EDIT
    assert ~Access.EDIT is Access.RUN and not Access.READ & Access.RUN and len(Access) == 3
    assert repr(Access.READ | Access.RUN) == "<Access.READ|RUN: 5>"
    assert Bits.A | 2 == 3 and isinstance(Bits.A | Bits.B, Bits) and str(Bits.B) == "2"


check_plain()
check_data_types()
check_flags()
