#: run - => normal
class Point:
    __match_args__ = ("x", "y")

    def __init__(self, x, y):
        self.x = x
        self.y = y


class Limits:
    TOP = 9


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 0 | -1 | "zero" | Limits.TOP as found:
            return ("literal", found)
        case int(n) if n > 100:
            return "large"
        case []:
            return "empty"
        case [only]:
            return ("one", only)
        case [first, *middle, (a, b)]:
            return (first, middle, a, b)
        case {"kind": "pair", "value": [_, second], **rest}:
            return (second, rest)
        case Point(0, y=y) | Point(y, 0):
            return ("axis", y)
        case Point():
            return "point"
        case str():
            return "text"
    return "nothing"


assert describe(None) == describe(True) == "singleton"
assert describe(False) == ("literal", False) and describe(9) == ("literal", 9)
assert describe(101) == "large" and describe(1) == "nothing"
assert describe(()) == "empty" and describe(range(1)) == ("one", 0) and describe("a") == "text"
assert describe((1, 2, 3, [4, 5])) == (1, [2, 3], 4, 5) and describe([1, 2]) == "nothing"
assert describe({"kind": "pair", "value": (1, 2), "more": 3}) == (2, {"more": 3})
assert describe({"kind": "pair"}) == "nothing"
assert describe(Point(0, 4)) == describe(Point(4, 0)) == ("axis", 4)
assert describe(Point(1, 1)) == "point"


def binds_only_on_a_match():
    x = y = "before"
    match (1, 2):
        case (x, 3):
            pass
        case (y, 2) if not y:
            pass
    return x, y


assert binds_only_on_a_match() == ("before", 1)

try:
    match Point(1, 2):
        case Point(_, _, _):
            pass
except TypeError:
    pass
else:
    raise AssertionError
