#: run - => normal
class Point:
    __slots__ = {"x": "the distance from the left edge"}


point = Point()
point.x = 1
try:
    point.y = 2
except AttributeError:
    refused = True
assert refused and point.x == 1
