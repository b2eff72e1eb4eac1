#: check number_of => proved
#: check one_number => bug AssertionError
#: check no_such_number => proved
#: check missing_word => bug KeyError
#: check guarded => proved
#: check longest => bug AssertionError
#: check too_short => proved
#: check glued => bug AssertionError
#: check roots => proved
#: check one_root => bug AssertionError
#: check dense => proved
#: check past_the_end => bug KeyError
#: check in_bytes => bug AssertionError
#: check spelled => bug AssertionError
#: check rows => proved
#: check one_row => bug IndexError
#: check after_a_change => bug AssertionError
#: check after_a_removal => proved
#: check counted => proved
#: check two_keys => bug AssertionError
#: check other_kinds => bug AssertionError
"""Symbolic keys in tables that are looked up as decision trees."""

WORDS = {f"w{n * 37}": 2 * n for n in range(400)} | {"": 1000, "the longest word": 1002}
SQUARES = {n * n - 50: n for n in range(200)}
DENSE = frozenset(range(-100, 100))
PAIRS = {bytes([n, 255 - n]) for n in range(200)}
NAMES = {n: f"#{n}" for n in range(130)}
ROWS = {n: [n] * (n != 77) for n in range(130)}
MIXED = {1.5: 0, True: -1} | {n: n for n in range(2, 200)}


def number_of(word: str) -> None:
    assert 0 <= WORDS.get(word, 0) <= 1002


def one_number(word: str) -> None:
    assert WORDS.get(word, 0) != 554


def no_such_number(word: str) -> None:
    assert WORDS.get(word, 0) != 555


def missing_word(word: str) -> int:
    return WORDS[word] if word.startswith("w37") else 0


def guarded(word: str) -> int:
    return 1 // (WORDS[word] + 1) if word in WORDS else 0


def longest(word: str) -> None:
    assert len(word) < 10 or word not in WORDS


def too_short(word: str) -> None:
    if len(word) == 1:
        assert word not in WORDS


def glued(digits: str) -> None:
    assert WORDS.get("w1" + digits) != 600


def roots(n: int) -> None:
    if n in SQUARES:
        assert -50 <= n <= 39551 and SQUARES[n] < 200


def one_root(n: int) -> None:
    assert SQUARES.get(n * 3 + 1, 0) != 123


def dense(n: int) -> None:
    assert (n in DENSE) == (-100 <= n < 100)


def past_the_end(n: int) -> str:
    return NAMES[n] if 0 <= n <= 130 else ""


def in_bytes(data: bytes) -> None:
    assert data not in PAIRS or data[1] != 100


def spelled(n: int) -> None:
    assert NAMES.get(n) != "#123"


def rows(n: int) -> None:
    if n in ROWS and n != 77:
        assert ROWS[n][0] == n


def one_row(n: int) -> int:
    return ROWS[n][0] if n in ROWS else 0


def after_a_change(word: str) -> None:
    words = dict(WORDS)
    before = words.get(word, 0)
    words["w740"] = 555
    assert before == 555 or words.get(word, 0) != 555


def after_a_removal(n: int) -> None:
    squares = dict(SQUARES)
    del squares[-50]
    if squares.pop(n, None) is not None:
        assert n > -50 and n not in squares and len(squares) == 198


def counted(n: int) -> None:
    counts = dict.fromkeys(range(130), 0)
    if n in counts:
        counts[n] += 1
        assert counts[5] == (n == 5)


def two_keys(first: str, second: str) -> None:
    assert WORDS.get(first, 0) != 20 or WORDS.get(second, 0) != 30


def other_kinds(n: int) -> None:
    assert MIXED.get(n, 0) >= 0
