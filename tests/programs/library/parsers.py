#: check reason => bug KeyError
#: check guarded => proved
#: check nested => bug ZeroDivisionError
#: check from_bytes --timeout 30 => bug TypeError
#: check echoed => proved
#: check is_trusted --timeout 30 => bug AttributeError
#: check host --timeout 30 => proved
#: check identifier => proved
#: check second_column => bug IndexError
#: check payload => bug IndexError
#: check repacked => proved
#: check bucket => proved
"""A parser gives any result that it can, and a finding has the text that leads to it."""

import csv
import hashlib
import json
import struct
from urllib.parse import urlparse
from uuid import UUID


def _event(body: str | bytes) -> dict:
    try:
        event = json.loads(body)
    except ValueError:
        return {}
    return event if isinstance(event, dict) else {}


def reason(body: str) -> object:
    event = _event(body)
    return event["reason"] if event.get("type") == "payment.failed" else None


def guarded(body: str) -> str:
    name = _event(body).get("name")
    return name[:3] if isinstance(name, str) else ""


def nested(body: str) -> int:
    sizes = _event(body).get("sizes")
    if isinstance(sizes, list) and len(sizes) == 2 and type(sizes[1]) is int:
        return 100 // (sizes[1] - 4711)
    return 0


def from_bytes(body: bytes) -> int:
    return len(_event(body).get("items", ()))


def echoed(count: int, urgent: bool) -> None:
    message = {"count": count, "flags": [urgent, None]}
    assert json.loads(json.dumps(message)) == message


def is_trusted(url: str) -> bool:
    try:
        parts = urlparse(url)
    except ValueError:
        return False
    return parts.scheme == "https" and parts.hostname.endswith(".example")


def host(url: str) -> str:
    try:
        return urlparse(url).hostname or ""
    except ValueError:
        return ""


def identifier(text: str) -> int:
    try:
        return len(str(UUID(text)))
    except ValueError:
        return 0


def second_column(line: str) -> str:
    try:
        row = next(csv.reader([line]), [])
    except csv.Error:
        return ""
    return row[1] if row else ""


def payload(packet: bytes) -> int:
    if len(packet) < 6:
        return 0
    magic, offset = struct.unpack_from(">IH", packet)
    return packet[6 + offset] if magic == 0xCAFEBABE else 0


def repacked(port: int, delta: int) -> None:
    if 0 <= port < 2**16 and -(2**31) <= delta < 2**31:
        assert struct.unpack(">Hi", struct.pack(">Hi", port, delta)) == (port, delta)


def bucket(key: bytes) -> str:
    return "abcdefg"[hashlib.sha256(key).digest()[31] % 7]
