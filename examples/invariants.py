"""A loop invariant carries a proof to lists of every length."""

#: check largest => proved
#: check lower_bound => proved
#: check triangle => proved


def largest(items: list[int]) -> int:
    """
    pre: len(items) > 0
    post: all(item <= _ for item in items)
    """
    best = items[0]
    # invariant: all(items[k] <= best for k in range(_index))
    for item in items:
        if item > best:
            best = item
    return best


def lower_bound(items: list[int], wanted: int) -> int:
    """
    post: _ == len(items) or items[_] >= wanted
    post: _ == 0 or items[_ - 1] < wanted
    """
    low, high = 0, len(items)
    # invariant: 0 <= low <= high <= len(items)
    # invariant: high == len(items) or items[high] >= wanted
    # invariant: low == 0 or items[low - 1] < wanted
    while low < high:
        middle = (low + high) // 2
        if items[middle] < wanted:
            low = middle + 1
        else:
            high = middle
    return low


def triangle(n: int) -> int:
    """
    pre: n >= 0
    post: 2 * _ == n * (n + 1)
    """
    total = count = 0
    # invariant: count <= n and 2 * total == count * (count + 1)
    while count < n:
        count += 1
        total += count
    return total
