#: check same_owner --timeout 0.3 => bug|unknown
#: check picked_task_is_found --timeout 0.3 => bug|unknown
#: check changed_in_a_group --timeout 0.3 => bug|unknown
#: check changed_by_a_call --timeout 0.3 => bug|unknown
#: check kept_by_a_helper --timeout 0.3 => bug|unknown
#: check asked_by_an_operator --timeout 0.3 => bug|unknown
#: check deep_copy_of_one_row --timeout 0.3 => bug|unknown
#: check deep_copy_of_a_default --timeout 0.3 => bug|unknown
#: check deep_copy_of_sorted_pairs --timeout 0.3 => bug|unknown
#: check renamed_class --timeout 0.3 => bug|unknown
#: check other_bases --timeout 0.3 => bug|unknown
#: check rows_change_between_calls --timeout 0.3 => bug|unknown
#: diff ends_with_own_owner never --timeout 0.3 => different|unknown
"""What stands for an object in a proof must not lose that it is one with another."""

import operator
from copy import deepcopy
from dataclasses import dataclass

MANY = 20_000


class Person:
    def __init__(self, name: str):
        self.name = name


@dataclass
class Task:
    owner: Person
    size: int


def same_owner(tasks: list[Task]) -> None:
    last = None
    for task in tasks:
        last = task
    if len(tasks) > MANY:
        assert last.owner != tasks[-1].owner


def picked_task_is_found(tasks: list[Task]) -> None:
    large = [task for task in tasks if task.size > 3]
    if len(large) > MANY:
        assert large[0] not in tasks[:1]


def ends_with_own_owner(tasks: list[Task]) -> bool:
    last = None
    for task in tasks:
        last = task
    return len(tasks) > MANY and last.owner == tasks[-1].owner


def never(tasks: list[Task]) -> bool:
    for _ in tasks:
        pass
    return False


@dataclass
class Stock:
    count: int

    def __call__(self) -> None:
        self.count = 0


def changed_in_a_group(stocks: list[Stock]) -> None:
    groups = {}
    for stock in stocks:
        groups.setdefault(0, []).append(stock)
    if len(stocks) > MANY and stocks[0].count == 1 and groups.get(0):
        groups[0][0].count = 0
        1 // stocks[0].count


def changed_by_a_call(stocks: list[Stock]) -> None:
    kept = [stock for stock in stocks]
    if len(stocks) > MANY and stocks[0].count == 1:
        kept[0]()
        1 // stocks[0].count


@dataclass(frozen=True)
class Point:
    x: int


def _keep(kept, point):
    kept.append(point)


def kept_by_a_helper(points: list[Point]) -> None:
    kept = []
    for point in points:
        _keep(kept, point)
    if len(points) > MANY:
        assert kept[0] is not points[0]


def asked_by_an_operator(points: list[Point]) -> None:
    kept = [point for point in points]
    if len(points) > MANY:
        assert not operator.is_(kept[0], points[0])


def deep_copy_of_one_row(names: list[str]) -> None:
    row = []
    twin = deepcopy([row for _ in names])
    if len(names) > MANY:
        twin[0].append(1)
        row[0]


def deep_copy_of_a_default(names: list[str]) -> None:
    default = {}
    table = {}
    for name in names:
        table[name] = default
    twin = deepcopy(table)
    if len(names) > MANY and names[0] in twin:
        twin[names[0]]["x"] = 1
        default["x"]


def deep_copy_of_sorted_pairs(groups: list[tuple[str, list[int]]]) -> None:
    ordered = sorted(groups, key=lambda group: 0)
    twin = deepcopy(ordered)
    if len(ordered) > MANY:
        twin[0][1].append(1)
        ordered[0][1][0]


def renamed_class(names: list[str]) -> None:
    class Local:
        pass

    for name in names:
        if len(name) == MANY:
            Local.__name__ = "Other"
    assert Local.__name__ == "Local"


class One:
    size = 1


class Zero:
    size = 0


def other_bases(names: list[str]) -> None:
    class Local(One):
        pass

    for name in names:
        if len(name) == MANY:
            Local.__bases__ = (Zero,)
    1 // Local.size


ROWS = []


def _first_cell(depth: int) -> int:
    """post: True"""
    if depth > 0:
        return _first_cell(depth - 1)
    return ROWS[0][0] + 1 if len(ROWS) > MANY and ROWS[0] else 0


def rows_change_between_calls(names: list[str]) -> None:
    ROWS.clear()
    for _ in names:
        ROWS.append([1])
    _first_cell(3)
    for row in ROWS:
        row[0] = None
    _first_cell(3)
