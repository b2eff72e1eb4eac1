#: check last_letter => bug OSError
#: check far_future => bug OSError
#: check packed_address => bug OSError
#: check unpacked => bug BadGzipFile
#: check double => bug AssertionError
#: check Shop.price => bug ZeroDivisionError
#: check scale => bug TypeError
#: check successor => bug TypeError
#: check predecessor => bug TypeError
#: check triple --timeout 0.3 => unknown|bug
#: check guarded --timeout 0.3 => unknown|bug
#: check Shop.discount --timeout 0.3 => unknown
#: check Slim.size --timeout 0.3 => unknown
#: check sometimes --timeout 0.3 => unknown
#: check either_way => proved
#: check avoiding => bug KeyError
#: check curly => bug KeyError
#: check handling => bug ZeroDivisionError
#: check contrasting => bug KeyError
#: check returning => bug IndexError
#: check supposing => bug ZeroDivisionError
"""What only looks like a refusal, a decorator's own argument or an announcement excuses nothing."""

import contextlib
import datetime
import functools
import gzip
import io
import socket


def last_letter(text: str) -> int:  # fails: last_letter("")
    return io.StringIO(text).seek(-1, io.SEEK_END)


def far_future(is_far: bool):  # fails: far_future(True)
    return datetime.datetime.fromtimestamp(10**17 if is_far else 0, datetime.timezone.utc)


def packed_address(by_name: bool) -> bytes:  # fails: packed_address(True)
    return socket.inet_aton("localhost" if by_name else "127.0.0.1")


def unpacked(is_empty: bool) -> bytes:  # fails: unpacked(False)
    return gzip.decompress(b"" if is_empty else b"hello, world")


def _positive(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        for argument in args:
            assert argument > 0
        return function(*args, **kwargs)

    return wrapper


@_positive
def double(n: int) -> int:  # fails: double(0)
    return 2 * n


class _PerTen:
    def __init__(self, func):
        self.func = func

    def __call__(self, shop, n):
        return self.func(shop, 10 // n)


class _Unbound:
    def __init__(self, function):
        self.function = function

    def __call__(self, *arguments):
        return self.function(*arguments)


class Shop:
    @_PerTen
    def price(self, n: int) -> int:  # fails: Shop.price(Shop(), 0)
        return n

    @_Unbound
    def discount(self, n: int) -> int:  # fails: Shop().discount(1)
        return n


class Slim:
    __slots__ = ()

    @functools.cached_property
    def size(self):  # fails: Slim().size
        return 1


@contextlib.contextmanager
def sometimes(is_wanted: bool):  # fails: sometimes(False).__enter__()
    if is_wanted:
        yield


@contextlib.contextmanager
def either_way(is_wanted: bool):
    if is_wanted:
        yield 1
    else:
        yield 0


def _without_keywords(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(*args)

    return wrapper


@_without_keywords
def scale(n: int, *, by: int) -> int:  # fails: scale(1, by=1)
    return n * by


def _without_stars(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        return function(args, kwargs)

    return wrapper


@_without_stars
def successor(n: int) -> int:  # fails: successor(1)
    return n + 1


def _without_parameters(function):
    @functools.wraps(function)
    def wrapper():
        return function()

    return wrapper


@_without_parameters
def predecessor(n: int) -> int:  # fails: predecessor(1)
    return n - 1


def _logged(function):
    @functools.wraps(function)
    def wrapper(*args, **kwargs):
        print(args[0])
        return function(*args, **kwargs)

    return wrapper


@_logged
def triple(n: int) -> int:  # fails: triple(n=1)
    return 3 * n


class Link:
    def __init__(self, uses: int) -> None:
        self.uses = uses

    def use(self) -> None:
        self.uses += 1


@contextlib.contextmanager
def guarded(link: Link):  # fails: guarded(Link(0))(lambda: {}[0])()
    try:
        yield link
    except KeyError as error:
        print(error.message)


def avoiding(stock: dict[int, int]) -> int:  # fails: avoiding({})
    """Looks first, to avoid raising KeyError."""
    return stock[0]


def curly(stock: dict[int, int]) -> int:  # fails: curly({})
    """It doesn’t raise KeyError."""  # noqa: RUF002
    return stock[0]


def handling(n: int) -> int:  # fails: handling(0)
    """Handles the ZeroDivisionError raised by an empty batch."""
    return 1 // n


def contrasting(stock: dict[int, int]) -> int:  # fails: contrasting({})
    """Unlike a subscript, which raises KeyError, it gives zero for a missing item."""
    return stock[0]


def returning(items: list[int]) -> int:  # fails: returning([])
    """Raises ValueError on a negative item, and returns zero on IndexError."""
    return items[0]


def supposing(n: int) -> int:  # fails: supposing(0)
    """A plain division would raise ZeroDivisionError, so zero gives zero."""
    return 1 // n
