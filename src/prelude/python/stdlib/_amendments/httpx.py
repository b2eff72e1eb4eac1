"""No request is sent. Each failure, and each part of a response, is an input."""

from __future__ import annotations

import sys

from _native import unsupported
from runtime.reproducer import Script
from stdlib._world import http
from stdlib._world.choices import refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_real: Any = sys.modules["httpx"]

_FAILURES = """ConnectError ConnectTimeout ReadTimeout WriteTimeout PoolTimeout ReadError WriteError
ProxyError RemoteProtocolError UnsupportedProtocol DecodingError TooManyRedirects"""
_HARMLESS = """request method url content data files json params headers cookies auth
follow_redirects timeout extensions stream"""
_STAND_IN = """\
request = httpx.Request("GET", "https://example.invalid")
outcomes = iter([{outcomes}])
for client, kind in (httpx.Client, mock.Mock), (httpx.AsyncClient, mock.AsyncMock):
    send = kind(side_effect=outcomes)
    patches.enter_context(mock.patch.multiple(client, request=send, send=send))"""


def _source(exchange: http.Exchange) -> str:
    if exchange.failure:
        return f"httpx.{exchange.failure}('', request=request)"
    body, headers = exchange.original.as_bytes(), exchange.known_headers()
    return (
        f"httpx.Response({exchange.status}, content={body!r}, headers={headers!r}, request=request)"
    )


def _set_up(script: Script) -> None:
    script.imports("contextlib", "httpx", "unittest.mock")
    script.enter("contextlib.ExitStack() as patches")
    script.run(_STAND_IN.format(outcomes=", ".join([_source(each) for each in _client.exchanges])))


_client = http.Client(_FAILURES, _set_up)
_request = _real.Request("GET", "https://example.invalid")


class _Headers(http.Headers, _real.Headers):  # type: ignore[misc]
    pass


class Response(_real.Response):  # type: ignore[misc]
    __unmodelled__ = ("stream", "_elapsed", "default_encoding", "_num_bytes_downloaded")
    is_closed = is_stream_consumed = True
    encoding = http.Usual("utf-8", "encoding")
    extensions = http.Usual({}, "reason and HTTP version")
    history = http.Usual([], "history")
    next_request = http.Usual(None, "redirect")
    _request = http.Usual(_request, "request and URL")

    def __init__(self, exchange: http.Exchange) -> None:
        self._exchange = exchange
        self.status_code = exchange.status
        self.headers = _Headers(exchange)

    content = _content = property(lambda self: self._exchange.body.as_bytes())
    text = property(lambda self: self._exchange.text())

    def json(self, **options: Any) -> Any:
        import json

        return json.loads(self.text, **options)

    def raise_for_status(self) -> Response:
        if self.status_code >= 300:
            raise refusal(_real.HTTPStatusError("Error response", request=_request, response=self))
        return self

    def close(self) -> None:
        pass

    async def aclose(self) -> None:
        pass


def _exchange(client: Any, options: dict[str, Any]) -> Response:
    if client.is_closed:
        unsupported("a request through a closed client is not modelled")
    if any(client.event_hooks.values()) or not isinstance(client._transport, _NoTransport):
        unsupported("a client with hooks or with its own transport is not modelled")
    exchange = _client.send(options, _HARMLESS)
    if exchange.failure:
        raise refusal(getattr(_real, exchange.failure)("", request=_request))
    return Response(exchange)


def _send(self: Any, *request: Any, **options: Any) -> Response:
    return _exchange(self, options)


async def _send_later(self: Any, *request: Any, **options: Any) -> Response:
    return _exchange(self, options)


class _NoTransport(_real.BaseTransport, _real.AsyncBaseTransport):  # type: ignore[misc]
    pass


def _transport(self: Any, *settings: Any, transport: Any = None, **options: Any) -> Any:
    return _NoTransport() if transport is None else transport


for _kind, _sender in (_real.Client, _send), (_real.AsyncClient, _send_later):
    _kind.request = _kind.send = _sender
    _kind._init_transport = _transport
    _kind._get_proxy_map = lambda *settings: {}
