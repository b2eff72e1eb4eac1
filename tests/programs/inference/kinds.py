#: check triangle => proved
#: check adds_up => proved
#: check first_negative => proved
#: check lazily_started => proved
#: check place_of_largest => proved
#: check counted_in_a_field => proved
#: check through_a_callee => proved
#: check one_after_another => proved
#: check weakly_annotated => proved
#: check wrongly_annotated --timeout 1 => bug invariant
#: check comprehension_keeps_its_length => proved
#: check only_digits => proved
#: check total_of_naturals => proved
#: check size => proved
#: check skips_its_base => bug RecursionError
#: check fails_in_round_5000 => bug ZeroDivisionError
#: check fails_beyond_any_replay --timeout 1 => unknown
"""One function for each kind of fact that inference finds."""


def triangle(n: int) -> int:
    """
    pre: n >= 0
    post: 2 * _ == n * (n - 1)
    """
    total = 0
    for step in range(n):
        total += step
    return total


def adds_up(items: list[int]) -> int:
    """
    post: _ == sum(items)
    """
    total = 0
    for item in items:
        total += item
    return total


def first_negative(items: list[int]) -> bool:
    """
    post: _ or all(item >= 0 for item in items)
    """
    found = False
    at = 0
    while at < len(items):
        if items[at] < 0:
            found = True
        at += 1
    return found


def lazily_started(items: list[int]) -> int:
    """
    pre: len(items) > 0
    """
    best = None
    for item in items:
        if best is None or item > best:
            best = item
    assert best is not None
    return best


def place_of_largest(items: list[int]) -> int:
    """
    pre: len(items) > 0
    post: all(item <= items[_] for item in items)
    """
    best = 0
    for at in range(1, len(items)):
        if items[at] > items[best]:
            best = at
    return best


class Tally:
    def __init__(self) -> None:
        self.count = 0


def counted_in_a_field(text: str) -> int:
    """
    post: 0 <= _ <= len(text)
    """
    tally = Tally()
    for letter in text:
        if letter == " ":
            tally.count += 1
    return tally.count


def halvings(n: int) -> int:
    count = 0
    while n > 1:
        n //= 2
        count += 1
    return count


def through_a_callee(n: int) -> int:
    return 100 // (halvings(n) + 1)


def one_after_another(n: int) -> None:
    stack = []
    for step in range(n):
        stack.append(step)
    for _step in range(n):
        stack.pop()
    assert not stack


def weakly_annotated(n: int) -> int:
    """
    post: _ >= 0
    """
    total = 0
    step = 0
    # invariant: total >= 0
    while step < n:
        total += step
        step += 1
    return total


def wrongly_annotated(n: int) -> int:
    step = 0
    # invariant: step < 700
    while step < n:
        step += 1
    return step


def comprehension_keeps_its_length(words: list[str]) -> str:
    """
    pre: len(words) > 0
    """
    return [word + "!" for word in words][len(words) - 1]


def only_digits(text: str) -> bool:
    """
    post: not _ or all(letter <= "9" for letter in text)
    """
    for letter in text:
        if letter > "9":
            return False
    return True


def total_of_naturals(items: list[int]) -> int:
    """
    pre: all(item >= 0 for item in items)
    post: _ >= 0
    """
    total = 0
    for item in items:
        total += item
    return total


def length(items: list[int]) -> int:
    return 1 + length(items[1:]) if items else 0


def size(items: list[int]) -> None:
    assert length(items) == len(items)


def skips_its_base(n: int) -> int:
    return 0 if n == 0 else 1 + skips_its_base(n - 2)


def fails_in_round_5000(n: int) -> int:
    left = 10_000
    for _round in range(n):
        left -= 2
    return 1 // left


def fails_beyond_any_replay(n: int) -> int:
    left = 10**12
    for _round in range(n):
        left -= 2
    return 1 // left
