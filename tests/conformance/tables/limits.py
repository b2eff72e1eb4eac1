"""Arguments that CPython converts to a C integer, on either side of what that can hold."""

from conformance.table import Row, Section, row, samples

INT_EDGES = ("-(2**31) - 1", "-(2**31)", "2**31 - 1", "2**31")
LOW_EDGES = ("-(2**63) - 1", "-(2**63)")
EDGES = (*LOW_EDGES, "2**63 - 1", "2**63")
# One less would take all memory.
HUGE_EDGES = (*LOW_EDGES, "2**63")


def at(edges: tuple[str, ...], names: str, *calls: str) -> Row:
    """Each call, with each of the edges for `{}`."""
    functions = [f"lambda: {call.format(edge)}" for call in calls for edge in edges]
    return row(names, "call()", call=samples(*functions))


SECTIONS = [
    Section(
        "str",
        [
            at(EDGES, "split, rsplit", "'a b'.split(None, {})", "'a'.rsplit('a', {})"),
            at(EDGES, "replace", "'a'.replace('a', 'b', {})", "'a'.replace('', 'b', {})"),
            at(HUGE_EDGES, "ljust, rjust", "'a'.ljust({})", "''.rjust({})"),
            at(HUGE_EDGES, "center, zfill", "'a'.center({})", "'-1'.zfill({})"),
            at(INT_EDGES, "splitlines, expandtabs", "'a'.splitlines({})", "'a'.expandtabs({})"),
        ],
    ),
    Section(
        "bytes",
        [at(HUGE_EDGES, "bytes()", "bytes({})"), at(INT_EDGES, "hex", "b'ab'.hex(':', {})")],
    ),
    Section("int and bool", [at(HUGE_EDGES, "to_bytes", "(1).to_bytes({})")]),
    Section("list", [at(INT_EDGES, "sort", "[1].sort(reverse={})")]),
    Section(
        "Built-in functions",
        [
            at(INT_EDGES, "sorted", "sorted([1, 2], reverse={})"),
            at(EDGES[2:], "len", "len(type('Long', (), dict(__len__=lambda self: {}))())"),
        ],
    ),
    Section(
        "bisect",
        [at(EDGES, "bisect", "bisect([], 0, {})"), at(LOW_EDGES, "bisect", "bisect([], 0, 0, {})")],
        "from bisect import bisect",
    ),
    Section(
        "collections",
        [
            at(
                EDGES,
                "deque",
                "deque([], {}).maxlen",
                "deque([1]).rotate({})",
                "deque().insert({}, 1)",
            ),
            at(EDGES, "Counter", "next(Counter(a={}).elements(), None)"),
        ],
        "from collections import Counter, deque",
    ),
    Section(
        "functools",
        [at(EDGES, "lru_cache", "lru_cache({})(lambda: 1)()")],
        "from functools import lru_cache",
    ),
    Section(
        "itertools",
        [
            at(EDGES, "repeat", "next(repeat(1, {}), None)"),
            at(HUGE_EDGES, "tee, product", "tee([], {})", "list(product(repeat={}))"),
            at(
                HUGE_EDGES,
                "combinations, permutations",
                "list(combinations([], {}))",
                "list(permutations([], {}))",
            ),
        ],
        "from itertools import *",
    ),
    Section(
        "math",
        [at(("2**63",), "comb, perm", "comb(2**65, {})", "perm(2**65, {})")],
        "from math import comb, perm",
    ),
    Section(
        "random",
        [at((*INT_EDGES[:2], "2**64"), "getrandbits", "getrandbits({})")],
        "from random import getrandbits",
    ),
]
