"""UTF-8, ASCII and Latin-1."""

from _native import as_bytes, as_str, assume, is_short, open_text, select, unsupported

_UTF8 = ("utf_8", "utf8", "u8")
_ASCII = ("ascii", "us_ascii")
_LATIN1 = ("latin_1", "latin1", "latin", "l1", "iso_8859_1", "iso8859_1")


def _codec(encoding: str, errors: str) -> str:
    for argument in (encoding, errors):
        if not isinstance(argument, str):
            raise TypeError(f"argument must be str, not {type(argument).__name__}")
        if "\0" in argument:
            raise ValueError("embedded null character")
    name = encoding.lower().replace("-", "_")
    if name in _UTF8:
        return "utf-8"
    if name in _ASCII:
        return "ascii"
    if name in _LATIN1:
        return "latin-1"
    unsupported("encodings other than UTF-8, ASCII and Latin-1 are not modelled")


def escape(code: int) -> str:
    """As in a literal."""
    if code < 0x100:
        return f"\\x{code:02x}"
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"


def _stand_in(code: int, errors: str, mark: str) -> str:
    if errors == "ignore":
        return ""
    if errors == "replace":
        return mark
    if errors == "backslashreplace":
        return escape(code)
    unsupported("this handler of encoding errors is not modelled")


def _can_encode(code: int, codec: str) -> bool:
    if codec == "utf-8":
        return (code < 0xD800) | (code > 0xDFFF)
    return code < (128 if codec == "ascii" else 256)


def _utf8_of(code: int) -> str:
    if code < 0x80:
        return chr(code)
    more, lead = (1, 0xC0) if code < 0x800 else (2, 0xE0) if code < 0x10000 else (3, 0xF0)
    tail = ""
    for _ in range(more):
        tail = chr(0x80 + code % 64) + tail
        code //= 64
    return chr(lead + code) + tail


def _encode_error(text: str, codec: str, start: int) -> UnicodeEncodeError:
    end = start + 1
    while end < len(text) and not _can_encode(ord(text[end]), codec):
        end += 1
    limit = 128 if codec == "ascii" else 256
    reason = "surrogates not allowed" if codec == "utf-8" else f"ordinal not in range({limit})"
    return UnicodeEncodeError(codec, text, start, end, reason)


def encode(text: str, encoding: str, errors: str) -> bytes:
    codec = _codec(encoding, errors)
    direct = 256 if codec == "latin-1" else 128
    if all(ord(letter) < direct for letter in text):
        return as_bytes(text)
    if not is_short(len(text)) and all(_can_encode(ord(letter), codec) for letter in text):
        encoded = open_text(b"", "the UTF-8 of a long text")
        assume((len(text) < len(encoded)) & (len(encoded) <= 4 * len(text)))
        return encoded
    pieces = []
    for at in range(len(text)):
        code = ord(text[at])
        if _can_encode(code, codec):
            pieces.append(_utf8_of(code) if codec == "utf-8" else text[at])
        elif errors == "strict":
            raise _encode_error(text, codec, at)
        else:
            pieces.append(_stand_in(code, errors, "?"))
    return as_bytes("".join(pieces))


def _read_utf8(data: bytes, start: int) -> tuple[int, int, str]:
    """The code point at `start`, where it ends, and what is wrong with it, if anything is."""
    lead = data[start]
    if (lead < 0xC2) | (lead > 0xF4):
        return 0, start + 1, "invalid start byte"
    more, code = (
        (1, lead - 0xC0) if lead < 0xE0 else (2, lead - 0xE0) if lead < 0xF0 else (3, lead - 0xF0)
    )
    # The second byte rules out overlong forms, surrogates, and what lies past U+10FFFF.
    low = select(lead == 0xE0, 0xA0, select(lead == 0xF0, 0x90, 0x80))
    high = select(lead == 0xED, 0x9F, select(lead == 0xF4, 0x8F, 0xBF))
    for at in range(start + 1, start + 1 + more):
        if at == len(data):
            return 0, at, "unexpected end of data"
        if (data[at] < low) | (data[at] > high):
            return 0, at, "invalid continuation byte"
        code = code * 64 + data[at] - 0x80
        low, high = 0x80, 0xBF
    return code, start + 1 + more, ""


def decode(data: bytes, encoding: str, errors: str) -> str:
    codec = _codec(encoding, errors)
    if codec == "latin-1" or data.isascii():
        return as_str(data)
    pieces = []
    start = 0
    while start < len(data):
        if data[start] < 0x80:
            code, end, fault = data[start], start + 1, ""
        elif codec == "ascii":
            code, end, fault = 0, start + 1, "ordinal not in range(128)"
        else:
            code, end, fault = _read_utf8(data, start)
        if not fault:
            pieces.append(chr(code))
        elif errors == "strict":
            raise UnicodeDecodeError(codec, data, start, end, fault)
        elif errors == "replace":
            pieces.append("\ufffd")
        else:
            pieces += [_stand_in(byte, errors, "") for byte in data[start:end]]
        start = end
    return "".join(pieces)
