"""HTTP exchanges, for the clients that the amendments put on top of them. Nothing is sent."""

from __future__ import annotations

from _native import assume, rest_on, under_approximate, unsupported
from runtime.reproducer import Script, contribute
from stdlib._world.choices import fact, one_of, option, text
from stdlib._world.content import Content, Original

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any

_WHAT = "an HTTP response"


class Exchange:
    """What came of one request: a failure, or a response whose parts are chosen on first use."""

    def __init__(self, failure: str) -> None:
        self.failure = failure  # as the client names it; empty if there is a response
        self.status = 0 if failure else 200 + option(400, _WHAT)
        self.original = Original()
        self.body = Content(self.original)
        self.known_reason: str | None = None
        self._headers: dict[str, str | None] = {}
        self._are_all_known = False

    def text(self) -> str:
        whole = self.body.as_text("utf-8", translates=False)
        return self.body.as_bytes().decode("utf-8", "replace") if whole is None else whole

    def reason(self) -> str:
        if self.known_reason is None:
            self.known_reason = text(_WHAT, "\0\r\n", 0x7E)
        return self.known_reason

    def header(self, name: str) -> str | None:
        name = name.lower()
        if name not in self._headers:
            is_sent = not self._are_all_known and fact(bool, False, _WHAT)
            self._headers[name] = text(_WHAT, "\0\r\n", 0x7E) if is_sent else None
        return self._headers[name]

    def headers(self) -> dict[str, str]:
        if not self._are_all_known:
            if fact(bool, False, _WHAT):
                under_approximate("a response has at most one header that is not asked for")
                assume(self.header("server") is not None)
            self._are_all_known = True
        return self.known_headers()

    def known_headers(self) -> dict[str, str]:
        return {name: value for name, value in self._headers.items() if value is not None}


class Client:
    """The exchanges of one library. `set_up` writes the mocks that repeat them."""

    def __init__(self, failures: str, set_up: Callable[[Script], None]) -> None:
        self._failures = ("", *failures.split())
        self._set_up = set_up
        self.exchanges: list[Exchange] = []

    def send(self, options: dict[str, Any], harmless: str) -> Exchange:
        """`harmless` names the options that have no bearing on what the program gets back."""
        for name in options:
            if name not in harmless.split() and options[name]:
                unsupported(f"the argument {name} of an HTTP request is not modelled")
        rest_on("each HTTP request can be sent as it is")
        contribute(self._set_up)
        self.exchanges.append(Exchange(one_of(self._failures, _WHAT)))
        return self.exchanges[-1]


class Usual:
    """An attribute for which only one value is tried, unless the program has set it."""

    def __init__(self, value: Any, what: str) -> None:
        self._value = value
        self._what = what

    def __get__(self, instance: object, owner: object = None) -> Any:
        if instance is not None:
            under_approximate(f"only one {self._what} of a response is tried")
        return self._value


class Headers:
    """Goes ahead of a library's own mapping of headers, as a base class."""

    def __init__(self, exchange: Exchange) -> None:
        self._exchange = exchange

    def get(self, name: str, default: Any = None) -> Any:
        value = self._exchange.header(name)
        return default if value is None else value

    def __getitem__(self, name: str) -> Any:
        if name not in self:
            raise KeyError(name)
        return self.get(name)

    def __contains__(self, name: Any) -> bool:
        return self._exchange.header(name) is not None

    def __iter__(self) -> Iterator[str]:
        return iter(self._exchange.headers())

    def __len__(self) -> int:
        return len(self._exchange.headers())

    def items(self) -> Any:
        return self._exchange.headers().items()
