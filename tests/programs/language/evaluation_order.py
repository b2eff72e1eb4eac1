#: run - => normal
log = []


def note(value):
    log.append(value)
    return value


def noted():
    seen = log[:]
    log.clear()
    return seen


class Loud:
    def __init__(self, truth):
        self.truth = truth

    def __bool__(self):
        return note(self.truth)


def takes_anything(*args, **kwargs):
    return args, kwargs


def targets_follow_the_value():
    note({})[note("key")] = note("value")
    assert noted() == ["value", {"key": "value"}, "key"]
    items = [0, 0]
    at = 0
    at, items[at] = 1, 7
    assert items == [0, 7]
    first, second = pair = 1, 2
    first, second = second, first
    assert (first, second, pair) == (2, 1, (1, 2))
    pair, rest = whole = pair
    assert (pair, rest, whole) == (1, 2, (1, 2))
    items[note(0)] += note(5)
    assert noted() == [0, 5] and items == [5, 7]


def operands_are_read_in_place():
    x = 1
    assert x + (x := 10) + x == 21
    assert [x, (x := 2), x] == [10, 2, 2]
    x += (x := 5)
    assert x == 7
    y = 3
    y = y > 1 and y + 1
    assert y == 4
    y = [y, *[y], y]
    assert y == [4, 4, 4]
    z = 2
    z = 1 < z < 3
    assert z is True


def a_failed_assignment_changes_nothing():
    x = 1
    try:
        x = x and [0][x]
    except IndexError:
        pass
    assert x == 1
    try:
        x = [1 // n for n in (1, 0)]
    except ZeroDivisionError:
        pass
    assert x == 1


def an_unbound_name_raises_first(flag):
    if flag:
        late = 1
    try:
        late + note(1)
    except UnboundLocalError:
        assert noted() == []
    else:
        raise AssertionError


def truth_is_tested_once():
    no, yes = Loud(False), Loud(True)
    if no and yes:
        raise AssertionError
    assert noted() == [False]
    if not (yes or no):
        raise AssertionError
    assert noted() == [True]
    assert (yes and no) is no and noted() == [True]
    assert not note(1) < note(0) < note(2)
    assert noted() == [1, 0]


def calls_and_displays():
    result = takes_anything(note(1), *note([2]), a=note(3), **note({"b": 4}), c=note(5))
    assert result == ((1, 2), {"a": 3, "b": 4, "c": 5})
    assert noted() == [1, [2], 3, {"b": 4}, 5]
    assert {note(1): note(2), **{1: 3}, note(4): note(5)} == {1: 3, 4: 5}
    assert noted() == [1, 2, 4, 5]
    assert {note(n): note(-n) for n in (1,)} == {1: -1} and noted() == [1, -1]
    assert {*(1, 2), 3} == {1, 2, 3} and (*"ab", 1) == ("a", "b", 1)
    assert f"{note(7):>{note(3)}}|{'a'!r}" == "  7|'a'" and noted() == [7, 3]
    head, *middle, tail = range(4)
    assert (head, middle, tail) == (0, [1, 2], 3)
    try:
        takes_anything(a=1, **{"a": 2})
    except TypeError:
        pass
    else:
        raise AssertionError


def decorators_and_defaults():
    def tag(name):
        note(name)
        return lambda function: note(name.upper()) and function

    @tag("a")
    @tag("b")
    def decorated(x=note(1), *, y=note(2)):
        return x, y

    assert noted() == ["a", "b", 1, 2, "B", "A"] and decorated() == (1, 2)


targets_follow_the_value()
operands_are_read_in_place()
a_failed_assignment_changes_nothing()
an_unbound_name_raises_first(False)
truth_is_tested_once()
calls_and_displays()
decorators_and_defaults()
