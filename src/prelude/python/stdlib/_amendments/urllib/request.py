"""No request is sent. Each failure, and each part of a response, is an input."""

from __future__ import annotations

import sys
from email.message import Message
from urllib.error import HTTPError, URLError

from _native import is_constant_text, unsupported
from runtime.reproducer import Script
from stdlib._io.buffered import BufferedReader
from stdlib._io.raw import FileIO
from stdlib._world import descriptors, files, http
from stdlib._world.choices import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real: Any = sys.modules["urllib.request"]

_URL = "https://example.invalid"
_FAILURES: dict[str, tuple[Any, str]] = {
    "unreachable": (
        lambda: URLError(ConnectionRefusedError()),
        "urllib.error.URLError(ConnectionRefusedError())",
    ),
    "timeout": (TimeoutError, "TimeoutError()"),
    "reset": (ConnectionResetError, "ConnectionResetError()"),
}
_STAND_IN = """\
def response(status, reason, body, fields):
    headers = http.client.HTTPMessage()
    for name in fields:
        headers[name] = fields[name]
    if status >= 300:
        return urllib.error.HTTPError({url!r}, status, reason, headers, io.BytesIO(body))
    made = urllib.response.addinfourl(io.BytesIO(body), headers, {url!r}, status)
    made.reason, made.getheader = reason, headers.get
    return made
patches.enter_context(mock.patch("urllib.request.OpenerDirector.open", side_effect=[{outcomes}]))"""


def _source(exchange: http.Exchange) -> str:
    if exchange.failure:
        return _FAILURES[exchange.failure][1]
    body, headers = exchange.original.as_bytes(), exchange.known_headers()
    return f"response({exchange.status}, {exchange.known_reason or ''!r}, {body!r}, {headers!r})"


def _set_up(script: Script) -> None:
    script.imports("contextlib", "http.client", "io", "unittest.mock", "urllib.request")
    script.enter("contextlib.ExitStack() as patches")
    outcomes = ", ".join([_source(each) for each in _client.exchanges])
    script.run(_STAND_IN.format(url=_URL, outcomes=outcomes))


_client = http.Client(" ".join(_FAILURES), _set_up)


class _Headers(http.Headers, Message):
    __getitem__ = http.Headers.get

    def get_default_type(self) -> str:
        return "text/plain"


class HTTPResponse(BufferedReader):
    reason = property(lambda self: self._exchange.reason())
    url = http.Usual(_URL, "URL")

    def __init__(self, exchange: http.Exchange) -> None:
        body = descriptors.OpenFile(files.Node(files.FILE, exchange.original), 0)
        super().__init__(FileIO(descriptors.register(body)))
        self._exchange = exchange
        self.status = self.code = exchange.status
        self.headers = _Headers(exchange)
        self.getheader = self.headers.get

    def getcode(self) -> int:
        return self.status

    def geturl(self) -> Any:
        return self.url

    def info(self) -> _Headers:
        return self.headers


def urlopen(url: Any, data: Any = None, timeout: Any = None, **options: Any) -> HTTPResponse:
    address = url if isinstance(url, str) else url.full_url
    if is_constant_text(address) and address.startswith(("file:", "data:", "ftp:")):
        unsupported("urlopen() of this scheme is not modelled")
    exchange = _client.send(options, "cafile capath cadefault context")
    if exchange.failure:
        raise refusal(_FAILURES[exchange.failure][0]())
    response: Any = HTTPResponse(exchange)
    if exchange.status >= 300:
        raise refusal(HTTPError(_URL, exchange.status, response.reason, response.headers, response))
    return response  # type: ignore[no-any-return]


def _open(self: Any, fullurl: Any, data: Any = None, timeout: Any = None) -> HTTPResponse:
    unsupported("an opener's own handlers are not modelled")


_real.urlopen, _real.OpenerDirector.open = urlopen, _open
