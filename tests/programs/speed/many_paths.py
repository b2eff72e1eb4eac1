#: check behind_a_subtree --no-infer => bug ZeroDivisionError
#: check sort --jobs 1 => proved
#: check sort --jobs 2 => proved
#: check late_order --jobs 2 => bug AssertionError
"""Functions whose paths cannot be merged."""


def behind_a_subtree(key: int, items: list[int]) -> int:
    """
    pre: len(items) == 40
    """
    if key * 3 != 370371:
        return len([item for item in items if item > 0])
    return 1 // (key - 123457)


def sort(items: list[int]) -> list[int]:
    """
    pre: len(items) == 7
    post: all(_[k] <= _[k + 1] for k in range(6))
    """
    for end in range(1, len(items)):
        at = end
        while at > 0 and items[at - 1] > items[at]:
            items[at - 1], items[at] = items[at], items[at - 1]
            at -= 1
    return items


def late_order(items: list[int]) -> None:
    """
    pre: len(items) == 7
    """
    moves = []
    for end in range(1, len(items)):
        at = end
        while at > 0 and items[at - 1] > items[at]:
            items[at - 1], items[at] = items[at], items[at - 1]
            at -= 1
        moves.append(end - at)
    assert moves != [0, 1, 2, 1, 3, 2]
