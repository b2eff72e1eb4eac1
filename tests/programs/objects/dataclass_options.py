#: run - => normal
"""The options of dataclasses."""

from dataclasses import (
    KW_ONLY,
    FrozenInstanceError,
    InitVar,
    asdict,
    astuple,
    dataclass,
    field,
    fields,
    is_dataclass,
    replace,
)
from typing import ClassVar


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


@dataclass(frozen=True, order=True)
class Point:
    x: int
    y: int = 0


@dataclass
class Path:
    limit: ClassVar[int] = 9
    name: str
    scale: InitVar[int] = 1
    points: list[Point] = field(default_factory=list)
    _: KW_ONLY
    note: str = field(default="", repr=False, compare=False)
    size: int = field(init=False)

    def __post_init__(self, scale):
        self.size = scale * len(self.points)


def check_generated_methods():
    assert Point(1) == Point(x=1, y=0) != (1, 0) and Point(1, 2) < Point(2, 1)
    assert repr(Point(1)) == "Point(x=1, y=0)" and {Point(1): 2}[Point(1)] == 2
    assert raises(FrozenInstanceError, setattr, Point(1), "x", 2)
    assert raises(TypeError, Point) and raises(TypeError, Point, 1, 2, 3)
    assert raises(TypeError, Point, 1, x=1) and raises(TypeError, Point, 1, z=1)
    path = Path("p", 3, [Point(1)], note="n")
    assert repr(path) == "Path(name='p', points=[Point(x=1, y=0)], size=3)"
    assert path == Path("p", 3, [Point(1)]) and raises(TypeError, hash, path)
    assert Path("a").points is not Path("a").points and Path.limit == 9
    match Point(1, 2):
        case Point(1, y):
            assert y == 2


def check_helpers():
    path = Path("p", points=[Point(1)])
    assert [each.name for each in fields(path)] == ["name", "points", "note", "size"]
    assert asdict(path) == {"name": "p", "points": [{"x": 1, "y": 0}], "note": "", "size": 1}
    assert astuple(Point(1)) == (1, 0) and replace(Point(1), y=5) == Point(1, 5)
    assert is_dataclass(Point) and not is_dataclass(1) and raises(ValueError, replace, path, size=1)


def check_inheritance_and_slots():
    @dataclass(frozen=True)
    class Point3(Point):
        z: int = 7

    @dataclass(slots=True)
    class Slim:
        a: int = 1

    def mutable_default():
        @dataclass
        class Bad:
            items: list = []

    assert astuple(Point3(1)) == (1, 0, 7) and Point3(1) != Point(1)
    assert Slim().a == 1 and raises(AttributeError, setattr, Slim(), "b", 1)
    assert raises(ValueError, mutable_default)


check_generated_methods()
check_helpers()
check_inheritance_and_slots()
