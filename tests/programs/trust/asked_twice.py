#: run class_loaded_on_demand => return 2
#: run attribute_set_again => return ['y', 'x']
#: check attribute_set_again_late --unroll 1 => unknown
"""What is looked up or set for the second time."""

import collections


class Point:
    def __init__(self):
        self.x = self.y = 0


def class_loaded_on_demand():
    return len(collections.deque([1])) + len(collections.deque([2]))


def attribute_set_again():
    point = Point()
    del point.x
    point.x = 1
    return list(vars(point))


def attribute_set_again_late(n: int):
    point = Point()
    # invariant: hasattr(point, "x")
    for i in range(n):
        if i > 10**9:
            del point.x
            point.x = 1
    assert next(iter(vars(point))) == "x"
