#: run - => normal
#: check changed_by_eq => unsupported
#: check restored_in_sort => unsupported
"""What a key, an item or a sort key can see of the container that calls it."""

import functools
import heapq
from collections import deque


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind as error:
        return error
    return None


class Key:
    hashes = comparisons = 0

    def __init__(self, number):
        self.number = number

    def __hash__(self):
        Key.hashes += 1
        return self.number

    def __eq__(self, other):
        Key.comparisons += 1
        return self is other


table = dict.fromkeys(map(Key, range(4)))
keys = set(table)
assert keys - keys.copy() == set() and keys & frozenset(keys) == keys and keys ^ keys == set()
assert keys.difference(table) == set() and keys <= set(table) and not keys.isdisjoint(keys)
assert len(dict.fromkeys(table, 1) | table) == 4 and table == dict(table)
assert Key.hashes == 4

table.setdefault(Key(0))
assert (Key.hashes, Key.comparisons) == (5, 1)

cached = functools.lru_cache(maxsize=1)(lambda key: key.number)
assert [cached(Key(1)), cached(Key(2))] == [1, 2] and Key.hashes == 7

assert hash(frozenset()) == 133146708735736
assert hash(frozenset({1, 2.5, (3, 4)})) == -7561574709128032888


class Clearing:
    def __init__(self, container):
        self.container = container

    def __eq__(self, other):
        self.container.clear()
        return False

    def __lt__(self, other):
        self.container.append(None)
        return False


def clearing_deque():
    items = deque()
    items.extend([Clearing(items), 1])
    return items


assert raises(RuntimeError, clearing_deque().count, 2)
assert raises(RuntimeError, clearing_deque().index, 2)
assert raises(RuntimeError, clearing_deque().__contains__, 2)
assert raises(IndexError, clearing_deque().remove, 2)

heap = [0]
assert raises(RuntimeError, heapq.heappush, heap, Clearing(heap))


def changed_by_eq():
    class Swapping(Key):
        __hash__ = Key.__hash__

        def __eq__(self, other):
            found[found.pop(1)] = 1
            return False

    found = {Swapping(7): 0, 1: 2}
    return 7 in found


def restored_in_sort():
    items = [2, 1]
    items.sort(key=lambda item: items.append(item) or items.pop())
