#: run - => normal
"""copy, contextlib, logging, warnings, sys and types."""

import collections
import contextlib
import copy
import logging
import sys
import types
import warnings
from collections import Counter, defaultdict, deque, namedtuple


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


def check_copy():
    class Node:
        def __init__(self, items):
            self.items = items
            self.me = self

    row = [1]
    node = Node([row, row])
    shallow, deep = copy.copy(node), copy.deepcopy(node)
    assert shallow.items is node.items and shallow.me is node and deep.me is deep
    assert deep.items == [[1], [1]] and deep.items[0] is deep.items[1] is not row
    for original in (
        deque([row]),
        defaultdict(list, a=row),
        Counter("aa"),
        namedtuple("P", "a")(row),
    ):
        assert copy.copy(original) == copy.deepcopy(original) == original
    queue = collections.deque([1])
    assert collections.deque is deque
    copy.copy(queue).append(2)
    copy.deepcopy(queue).append(2)
    assert list(queue) == [1] and copy.deepcopy({1: (row,)})[1][0] is not row


def check_contextlib():
    trail = []

    @contextlib.contextmanager
    def guard(name):
        trail.append(name)
        try:
            yield name.upper()
        except KeyError:
            trail.append("swallowed")
        finally:
            trail.append("left")

    with guard("a") as got:
        raise KeyError(got)
    with contextlib.suppress(ValueError), guard("b"):
        raise ValueError
    with contextlib.ExitStack() as stack:
        stack.callback(trail.append, "last")
        assert stack.enter_context(guard("c")) == "C"
    assert trail == ["a", "swallowed", "left", "b", "left", "c", "left", "last"]


def check_quiet_modules():
    seen = []
    logging.getLogger("a").debug("%s", seen.append(1))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        warnings.warn("old", DeprecationWarning, stacklevel=2)
    assert seen == [1] and sys.maxsize == 2**63 - 1 and sys.version_info >= (3, 8)
    assert raises(SystemExit, sys.exit, 1) and 1 + sys.float_info.epsilon > 1
    assert repr(types.SimpleNamespace(a=1)) == "namespace(a=1)"
    assert types.MappingProxyType({1: 2})[1] == 2


check_copy()
check_contextlib()
check_quiet_modules()
