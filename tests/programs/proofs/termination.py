"""A run that comes back to the same state, with no effect on the way, never ends."""

import random


#: check waits --timeout 2 => bug termination
def waits(n: int) -> None:
    i = 0
    while i < n:
        pass


#: check stuck --timeout 2 => bug termination
def stuck(n: int) -> int:
    i = 0
    while i < n:
        if i == 3:
            continue
        i += 1
    return i


#: check rare --timeout 2 => bug termination
def rare(n: int) -> None:
    while n > 0:
        if n != 123_456_789:
            n = 0


#: check digits --timeout 2 => bug termination
def digits(n: int) -> int:
    total = 0
    while n:
        total = max(total, n % 10)
        n //= 10
    return total


#: check search --timeout 2 => bug termination
def search(items: list[int], wanted: int) -> int:
    low, high = 0, len(items)
    while low < high:
        middle = (low + high) // 2
        if items[middle] < wanted:
            low = middle
        else:
            high = middle
    return low


#: check takes_turns --timeout 2 => bug termination
def takes_turns(text: str) -> None:
    pair = ["a", "b"]
    while text.startswith("#"):
        pair.reverse()


#: check serve --timeout 0.3 => proved|unknown
def serve() -> None:
    while True:
        print("waiting")


#: check gambles --timeout 0.3 => proved|unknown
def gambles() -> None:
    while random.randrange(2):
        pass


#: check doubles => proved
def doubles(n: int) -> None:
    size = 1
    # invariant: size >= 1
    # decreases: n - size
    while size < n:
        size *= 2


#: check two_counters => proved
def two_counters(rows: int, columns: int) -> None:
    # decreases: rows, columns
    while rows > 0:
        if columns > 0:
            columns -= 1
        else:
            rows, columns = rows - 1, rows * rows


#: check wrong_measure --timeout 1 => unproved
def wrong_measure(n: int) -> None:
    i = 0
    # decreases: i
    while i < n:
        i += 1
