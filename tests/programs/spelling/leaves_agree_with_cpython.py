#: explore wrapped_index => cpython
#: explore from_the_end => cpython
#: explore slices => cpython
#: explore letters => cpython
#: explore arithmetic => cpython
#: explore quantifiers => cpython
#: explore options => cpython
#: explore store => cpython
#: explore swap => cpython
#: explore inner_list => cpython
#: explore int_keys => cpython
#: explore text_keys => cpython
#: explore removal => cpython
#: explore searches => cpython
#: explore text_order => cpython
#: explore shared_subterms => cpython
#: explore hidden_builtins => cpython


def wrapped_index(t: tuple[int, ...], i: int):
    return t[i] + t[-1]


def from_the_end(t: tuple[int, ...], i: int):
    if 0 <= i < len(t):
        return t[len(t) - 1 - i]
    return None


def slices(t: tuple[int, ...], low: int, high: int):
    return (
        t[low:high] + t[:1],
        t[1:],
        t[:-1],
        t[::-1],
        t[::2],
        t[-2:],
        t[low:],
        t[1:high:3],
        t[high:low:-1],
    )


def letters(w: str):
    if w[0] == "a":
        return w[1:] + "x"
    if w[0].isdigit():
        return w[0] * 2
    if "a" <= w[0] <= "z":
        return w[0] + w[-1]
    return len(w)


def arithmetic(a: int, b: int):
    if a < b:
        return (
            abs(a),
            min(a, b),
            max(a, 0),
            a // b,
            -a % 3,
            a * a * b,
            a > 0,
            (a > 0) + 1,
        )
    if a == 3 and b == 2:
        return 5 - a
    return -2 * a - b


def quantifiers(t: list[int]):
    if all((x > 0 for x in t)):
        return sum(t)
    if 3 in t:
        return t.count(3)
    return any((t[i] < t[i + 1] for i in range(len(t) - 1)))


def options(x: int | None, y: int | str | None):
    if x is None:
        return y
    return x + 1


def store(xs: list[int], i: int):
    xs[i] = 5
    return xs


def swap(xs: list[int], i: int, j: int):
    xs[i], xs[j] = (xs[j], xs[i])
    xs.append(1)
    return (xs, xs[0])


def inner_list(g: list[list[int]], i: int):
    g[i][0] = 1
    return g


def int_keys(d: dict[int, int], k: int):
    if k in d:
        d[k] += 1
        return d
    d[k] = 0
    return d


def text_keys(d: dict[str, int], k: str):
    return d[k]


def removal(s: set[int], k: int):
    s.remove(k)
    return s


def searches(t: list[int]):
    return (min(t), t.index(2))


def text_order(a: str, b: str):
    if a == "hi":
        return 1
    if a == b:
        return 2
    return a < b


def shared_subterms(a: int, b: int):
    for _ in range(60):
        a, b = (a * b % 7 + a // 3, abs(a - b))
    return a


def hidden_builtins(n: int, max: int, len: list[int]):
    return (str(n), f"{n}!", [0] * n, min(n, max), len[0])
