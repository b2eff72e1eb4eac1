#: diff counts_pairs miscounts_pairs --timeout 1 => unknown
#: diff counts_pairs counts_pairs_again => equivalent
#: diff the_numbers the_truths => different
#: diff yields_and_raises misyields_and_raises => different
#: diff yields_and_raises delegates_and_raises => equivalent
#: diff asks_elsewhere asks_elsewhere_for_more => unsupported
"""Pairs of functions that differ where a proof of equivalence has no formula to look through."""

LATE = 10**9


def counts_pairs(n: int):
    if n < 0:
        return 0
    pairs, total = [], 0
    for i in range(n):
        pairs.append((i, i))
        total += 1
    return total


def miscounts_pairs(n: int):
    if n < 0:
        return 0
    pairs, total = [], 0
    for i in range(n):
        pairs.append((i, i))
        total += 2 if i == LATE else 1
    return total


def counts_pairs_again(n: int):
    if n < 0:
        return 0
    pairs, total = [], 0
    for i in range(n):
        total += 1
        pairs += [(i, i)]
    return total


def the_numbers(numbers: set[int], truths: set[bool], key: int):
    return numbers


def the_truths(numbers: set[int], truths: set[bool], key: int):
    return truths if key * 7 == 7 * LATE + 21 and numbers == truths else numbers


def yields_and_raises(n: int):
    yield n
    raise ValueError


def misyields_and_raises(n: int):
    yield n + 1
    raise ValueError


def delegates_and_raises(n: int):
    yield from [n]
    raise ValueError


def elsewhere(n: int) -> int: ...


def asks_elsewhere(n: int):
    return elsewhere(n)


def asks_elsewhere_for_more(n: int):
    return elsewhere(n + 1)
