#: check alias_made_in_the_loop --no-infer --timeout 1 => bug|unproved|unknown
#: check attribute_changed --no-infer --timeout 1 => bug|unproved|unknown
#: check global_changed --no-infer --timeout 1 => bug|unproved|unknown
#: check table_changed --no-infer --timeout 1 => bug|unproved|unknown
#: check inner_list_changed --no-infer --timeout 1 => bug|unproved|unknown
#: check iterator_advanced --no-infer --timeout 1 => bug|unproved|unknown
#: check generator_advanced --no-infer --timeout 1 => bug|unproved|unknown
#: check list_grows_under_its_loop --no-infer --timeout 1 => bug|unproved|unknown
#: check read_only_by_a_handler --no-infer --timeout 1 => bug|unproved|unknown
#: check deleted_in_a_late_round --no-infer --timeout 1 => bug|unproved|unknown
#: check item_changes_its_type --no-infer --timeout 1 => bug|unproved|unknown
#: check callee_returns_its_argument --no-infer --timeout 1 => bug AssertionError
#: check callee_changes_more_than_it_says --no-infer --timeout 1 => bug AssertionError
#: check callee_reads_a_changed_global --no-infer --timeout 1 => bug AssertionError
#: check false_by_induction --no-infer --timeout 1 => unproved
#: check result_changes_its_type --no-infer --timeout 1 => bug|unproved|unknown
#: check index_counts_the_items --no-infer => proved
#: check enumerated --no-infer => proved
#: check filled_through_a_callee --no-infer => proved
#: check counted_in_an_attribute --no-infer => proved
#: check stepping_down --no-infer => proved
#: check appends_by_contract --no-infer --calls contract => proved
"""Each of the first group fails only after more rounds than a search will unroll."""

LATE = 10**9
calls = 0
offset = 0


class Box:
    def __init__(self) -> None:
        self.count = 0


def alias_made_in_the_loop(n: int) -> None:
    first, second = [0], [0]
    # invariant: len(first) == 1 and len(second) == 1 and second[0] == 0
    for i in range(n):
        first = [0]
        second = first if i > LATE else [0]
    first[0] = 1
    assert second[0] == 0


def attribute_changed(n: int) -> None:
    box = Box()
    # invariant: True
    for i in range(n):
        if i == LATE:
            box.count = 1
    assert box.count == 0


def note_a_call() -> None:
    global calls
    calls += 1


def global_changed(n: int) -> None:
    # invariant: True
    for _ in range(n):
        note_a_call()
    assert calls < LATE


def table_changed(n: int) -> None:
    seen = {0: 0}
    # invariant: True
    for i in range(n):
        if i == LATE:
            del seen[0]
    assert 0 in seen


def inner_list_changed(n: int, grid: list[list[int]]) -> None:
    """
    pre: len(grid) > 0 and all(len(row) == 1 for row in grid)
    """
    # invariant: True
    for i in range(n):
        if i == LATE:
            grid[0].pop()
    assert len(grid[0]) == 1


def iterator_advanced(n: int) -> None:
    items = iter((1, 2))
    # invariant: True
    for i in range(n):
        if i == LATE:
            next(items)
    assert next(items) == 1


def naturals():
    number = 0
    while True:
        yield number
        number += 1


def generator_advanced(n: int) -> None:
    numbers = naturals()
    # invariant: True
    for _ in range(n):
        next(numbers)
    assert next(numbers) < LATE


def list_grows_under_its_loop(n: int) -> None:
    items = [0]
    rounds = 0
    # invariant: rounds == _index
    for _ in items:
        rounds += 1
        if rounds < n:
            items.append(0)
    assert rounds < LATE


def read_only_by_a_handler(n: int) -> None:
    previous = 0
    try:
        # invariant: True
        for i in range(n):
            1 // (i - LATE)
            previous = i
    except ZeroDivisionError:
        assert previous == 0


def deleted_in_a_late_round(n: int) -> int:
    kept = 1
    # invariant: True
    for i in range(n):
        if i == LATE:
            del kept
    return kept


def item_changes_its_type(n: int) -> int:
    items = [1]
    # invariant: len(items) == 1
    for i in range(n):
        if i == LATE:
            items[0] = None
    return items[0] + 1


def same_length(items: list[int]) -> list[int]:
    """
    post: len(_) == len(items)
    """
    return items


def callee_returns_its_argument(items: list[int]) -> None:
    before = len(items)
    same_length(items).append(0)
    assert len(items) == before


def quiet(items: list[int]) -> int:
    """
    post: _ == 0
    """
    items.append(0)
    return 0


def callee_changes_more_than_it_says(items: list[int]) -> None:
    before = len(items)
    quiet(items)
    assert len(items) == before


def shifted(n: int) -> int:
    """
    post: _ == n
    """
    return n + offset


def callee_reads_a_changed_global(n: int) -> None:
    global offset
    assert shifted(n) == n
    offset = 1
    assert shifted(n) == n


def false_by_induction(n: int) -> int:
    """
    post: _ < LATE
    """
    return 0 if n <= 0 else false_by_induction(n - 1) + 1


def deep(n: int) -> int:
    """
    post: True
    """
    if n <= 0:
        return 0
    deep(n - 1)
    return None if n == LATE else 0


def result_changes_its_type(n: int) -> int:
    return deep(n) + 1


def index_counts_the_items(items: list[int]) -> int:
    """
    post: _ == len(items)
    """
    count = 0
    # invariant: count == _index
    for _item in items:
        count += 1
    return count


def enumerated(items: list[int]) -> int:
    """
    post: _ == -1 or items[_] < 0
    post: _ != -1 or all(item >= 0 for item in items)
    """
    # invariant: all(items[k] >= 0 for k in range(_index))
    for at, item in enumerate(items):
        if item < 0:
            return at
    return -1


def push(onto: list[int], item: int) -> None:
    onto.append(item)


def filled_through_a_callee(n: int) -> list[int]:
    """
    pre: n >= 0
    post: len(_) == n and all(_[k] == k for k in range(n))
    """
    out: list[int] = []
    # invariant: len(out) == i and all(out[k] == k for k in range(i))
    for i in range(n):
        push(out, i)
    return out


def counted_in_an_attribute(text: str) -> int:
    """
    post: 0 <= _ <= len(text)
    """
    box = Box()
    # invariant: 0 <= box.count <= _index
    for letter in text:
        if letter == " ":
            box.count += 1
    return box.count


def stepping_down(n: int) -> int:
    """
    pre: n >= 0
    post: _ == n
    """
    steps = 0
    # invariant: steps + level == n
    for level in range(n, 0, -1):
        steps += 1
    return steps


def extend_by_one(items: list[int]) -> None:
    """
    post: len(items) == len(__old__.items) + 1
    """
    items.append(0)


def appends_by_contract(n: int) -> list[int]:
    """
    post: len(_) == max(n, 0)
    """
    out: list[int] = []
    # invariant: len(out) == _index
    for _step in range(n):
        extend_by_one(out)
    return out
