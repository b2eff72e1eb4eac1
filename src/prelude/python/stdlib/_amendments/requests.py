"""No request is sent. Each failure, and each part of a response, is an input."""

from __future__ import annotations

import sys

from _native import unknown, unsupported
from runtime.reproducer import Script
from stdlib._world import http
from stdlib._world.choices import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real: Any = sys.modules["requests"]

_FAILURES = """ConnectionError ConnectTimeout ReadTimeout SSLError ProxyError TooManyRedirects
ChunkedEncodingError ContentDecodingError MissingSchema InvalidURL"""
_HARMLESS = (
    "params data json headers cookies files auth timeout allow_redirects proxies stream verify cert"
)
_STAND_IN = """\
def response(status, reason, body, headers):
    made = requests.Response()
    made.status_code, made.reason, made.url = status, reason, "https://example.invalid"
    made.raw, made.encoding = io.BytesIO(body), "utf-8"
    made.headers.update(headers)
    return made
send = mock.Mock(side_effect=[{outcomes}])
patches.enter_context(mock.patch.multiple(requests.Session, request=send, send=send))"""


def _source(exchange: http.Exchange) -> str:
    if exchange.failure:
        return f"requests.exceptions.{exchange.failure}()"
    body, headers = exchange.original.as_bytes(), exchange.known_headers()
    return f"response({exchange.status}, {exchange.known_reason or ''!r}, {body!r}, {headers!r})"


def _set_up(script: Script) -> None:
    script.imports("contextlib", "io", "requests", "unittest.mock")
    script.enter("contextlib.ExitStack() as patches")
    script.run(_STAND_IN.format(outcomes=", ".join([_source(each) for each in _client.exchanges])))


_client = http.Client(_FAILURES, _set_up)


class _Headers(http.Headers, _real.structures.CaseInsensitiveDict):  # type: ignore[misc]
    pass


class Response(_real.Response):  # type: ignore[misc]
    __unmodelled__ = ("raw", "history", "cookies", "elapsed", "connection", "_next")
    _content_consumed = True
    encoding = http.Usual("utf-8", "encoding")
    url = http.Usual("https://example.invalid", "URL")

    def __init__(self, exchange: http.Exchange) -> None:
        self._exchange = exchange
        self.status_code = exchange.status
        self.headers = _Headers(exchange)
        self.request = unknown("Response.request is not modelled")

    content = _content = property(lambda self: self._exchange.body.as_bytes())
    text = property(lambda self: self._exchange.text())
    reason = property(lambda self: self._exchange.reason())

    def json(self, **options: Any) -> Any:
        import json

        try:
            return json.loads(self.text, **options)
        except json.JSONDecodeError:
            raise _real.JSONDecodeError("Expecting value", "", 0) from None

    def raise_for_status(self) -> None:
        if self.status_code >= 400:
            raise refusal(_real.HTTPError("Error for url: https://example.invalid", response=self))

    def close(self) -> None:
        pass


def request(method: str, url: Any, **options: Any) -> Response:
    exchange = _client.send(options, _HARMLESS)
    if exchange.failure:
        raise refusal(getattr(_real.exceptions, exchange.failure)())
    return Response(exchange)


def _request_in_session(self: Any, method: str, url: Any, **options: Any) -> Response:
    if self.hooks.get("response"):
        unsupported("the hooks of a session are not modelled")
    return request(method, url, **options)


def _send(self: Any, request: Any, **options: Any) -> Response:
    return _request_in_session(self, request.method, request.url, **options)


class _NoAdapter(_real.adapters.HTTPAdapter):  # type: ignore[misc]
    def __init__(self) -> None:
        pass

    def close(self) -> None:
        pass


_real.sessions.HTTPAdapter = _NoAdapter
_real.request = _real.api.request = request
_real.Session.request, _real.Session.send = _request_in_session, _send
