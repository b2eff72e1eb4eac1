#: check while_held => proved
#: check temporary => bug AttributeError
#: check on_a_cycle => unsupported
#: check finalized_unseen => unsupported
#: run evicted => return (1, 0, None)
#: run collected => return (None, ['gone'])
"""No verdict rests on a guess about when an object dies."""

import gc
import weakref


class Node:
    size = 1


def while_held(n: int) -> int:
    node = Node()
    reference = weakref.ref(node)
    return n // reference().size


def temporary() -> int:
    return weakref.ref(Node())().size


def on_a_cycle() -> int:
    node = Node()
    node.parent = node
    reference = weakref.ref(node)
    del node
    return reference().size


def finalized_unseen() -> int:
    events = []
    node = Node()
    weakref.finalize(node, events.append, "gone")
    del node
    return 1 // len(events)


def evicted() -> tuple:
    cache = weakref.WeakValueDictionary()
    cache["a"] = node = Node()
    before = len(cache)
    del node
    return before, len(cache), cache.get("a")


def collected() -> tuple:
    events = []
    node = Node()
    node.parent = node
    reference = weakref.ref(node, lambda _: events.append("gone"))
    del node
    gc.collect()
    return reference(), events
