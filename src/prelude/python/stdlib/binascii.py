"""Binary data as ASCII: Base64, hexadecimal, uuencoding and quoted-printable."""

from __future__ import annotations

from _native import (
    as_bytes,
    as_str,
    constant_crc32,
    define,
    is_constant_number,
    is_constant_text,
    is_short,
    open_text,
    select,
    unsupported,
)
from runtime.buffers import to_bytes
from runtime.octets import from_codes, open_below, open_bytes, to_c_flag
from runtime.sequences import to_index
from runtime.versions import (
    BASE64_READS_PAST_PADDING,
    BINASCII_TAKES_ALPHABETS,
    STRICT_BASE64_REFUSES_SPARE_PADDING,
    UU_REFUSES_EMPTY_LINE,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BASE64 = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
_HEX_DIGITS = "0123456789abcdefABCDEF"
_PAD = ord("=")
_LONGEST_LINE = 76

if BINASCII_TAKES_ALPHABETS:
    BASE64_ALPHABET = _BASE64
    URLSAFE_BASE64_ALPHABET = _BASE64[:-2] + b"-_"


class Error(ValueError):
    __unmodelled__ = ()


class Incomplete(Exception):
    __unmodelled__ = ()


def _ascii(data: Any) -> bytes:
    if not isinstance(data, str):
        return to_bytes(data)
    if not data.isascii():
        raise ValueError("string argument should contain only ASCII characters")
    return as_bytes(data)


def _newer_options(given: dict[str, Any], **defaults: Any) -> dict[str, Any]:
    """The keywords that 3.15 has added."""
    for name in given:
        if not BINASCII_TAKES_ALPHABETS or name not in defaults:
            raise TypeError(f"'{name}' is an invalid keyword argument")
    return defaults | given


def _sextets(data: bytes) -> list[int]:
    """Its bits in sixes. The last is filled up with zeros."""
    sextets = []
    for at in range(0, len(data), 3):
        bits = int.from_bytes((data[at : at + 3] + b"\0\0")[:3])
        sextets += [bits // 64**3, bits // 64**2 % 64, bits // 64 % 64, bits % 64]
    return sextets[: (4 * len(data) + 2) // 3]


def _octets(sextets: list[int]) -> bytes:
    """The reverse."""
    codes = []
    for at in range(1, len(sextets)):
        if at % 4:
            split = 4 ** (3 - at % 4)
            codes.append(sextets[at - 1] % (4 * split) * (64 // split) + sextets[at] // split)
    return from_codes(codes)


def b2a_base64(data: Any, /, *, newline: bool = True, **others: Any) -> bytes:
    options = _newer_options(others, padded=True, wrapcol=0, alphabet=_BASE64)
    data, alphabet = to_bytes(data), to_bytes(options["alphabet"])
    if options["wrapcol"] or len(alphabet) != 64:
        unsupported("this option of b2a_base64() is not modelled")
    size = (len(data) + 2) // 3 * 4 if options["padded"] else (4 * len(data) + 2) // 3
    if is_short(len(data)):
        encoded = from_codes([alphabet[sextet] for sextet in _sextets(data)]).ljust(size, b"=")
    else:
        encoded = open_bytes(size, "the Base64 of long data")
        low, high = min(min(alphabet), _PAD), max(max(alphabet), _PAD)
        define(all((byte >= low) & (byte <= high) for byte in encoded))
    return encoded + b"\n" if newline else encoded


def _read_base64(data: bytes, alphabet: bytes, is_strict: bool, is_padded: bool) -> bytes:
    sextets: list[int] = []
    pads = 0
    for at, letter in enumerate(data):
        started = len(sextets) % 4
        if letter == _PAD and is_padded:
            is_spare = at == 0 or (started == 0 and STRICT_BASE64_REFUSES_SPARE_PADDING)
            if is_strict and is_spare:
                raise Error(
                    "Leading padding not allowed" if at == 0 else "Excess padding not allowed"
                )
            pads += 1
            if started >= 2 and started + pads >= 4:
                if is_strict and at + 1 < len(data):
                    raise Error("Excess data after padding")
                if not BASE64_READS_PAST_PADDING:
                    break
        elif letter not in alphabet:
            if is_strict:
                raise Error("Only base64 data is allowed")
        elif is_strict and pads:
            raise Error("Discontinuous padding not allowed")
        else:
            sextets.append(alphabet.find(letter))
            pads = 0
    started = len(sextets) % 4
    if started == 1:
        raise Error(
            "Invalid base64-encoded string: number of data characters "
            f"({len(sextets)}) cannot be 1 more than a multiple of 4"
        )
    if started and is_padded and started + pads < 4:
        raise Error("Incorrect padding")
    return _octets(sextets)


def a2b_base64(data: Any, /, *, strict_mode: bool = False, **others: Any) -> bytes:
    options = _newer_options(others, padded=True, alphabet=_BASE64, ignorechars=b"", canonical=0)
    strict_mode = to_c_flag(strict_mode)
    data, alphabet = _ascii(data), to_bytes(options["alphabet"])
    if "ignorechars" in others or options["canonical"] or len(set(alphabet)) != 64:
        unsupported("this option of a2b_base64() is not modelled")
    if is_short(len(data)) or not data:
        return _read_base64(data, alphabet, strict_mode, options["padded"])
    if open_below(2, "whether long data is Base64"):
        raise Error("Incorrect padding")
    decoded = open_text(b"", "what long Base64 stands for")
    define(4 * len(decoded) <= 3 * len(data))
    return decoded


def b2a_hex(data: Any, sep: Any = ..., bytes_per_sep: int = 1) -> bytes:
    data = to_bytes(data)
    return as_bytes(data.hex() if sep is ... else data.hex(sep, bytes_per_sep))


def _hex_value(digit: int) -> int:
    return select(digit <= ord("9"), digit - ord("0"), digit % 32 + 9)  # type: ignore[no-any-return]


def a2b_hex(hexstr: Any, /, **others: Any) -> bytes:
    if _newer_options(others, ignorechars=b"")["ignorechars"]:
        unsupported("this option of a2b_hex() is not modelled")
    digits = _ascii(hexstr)
    if len(digits) % 2:
        raise Error("Odd-length string")
    if not all(digit in _HEX_DIGITS for digit in as_str(digits)):
        raise Error("Non-hexadecimal digit found")
    if not is_short(len(digits)):
        return open_bytes(len(digits) // 2, "what many hexadecimal digits stand for")
    values = [_hex_value(digit) for digit in digits]
    return from_codes([16 * high + low for high, low in zip(values[::2], values[1::2])])


hexlify, unhexlify = b2a_hex, a2b_hex


def crc32(data: Any, crc: int = 0, /) -> int:
    data, start = to_bytes(data), to_index(crc) % 2**32
    if is_constant_text(data) and is_constant_number(start):
        return constant_crc32(data, start)
    return open_below(2**32, "a checksum of symbolic data")


def crc_hqx(data: Any, crc: int, /) -> int:
    data, crc = to_bytes(data), to_index(crc) % 2**16
    if not (is_constant_text(data) and is_constant_number(crc)):
        return open_below(2**16, "a checksum of symbolic data")
    for byte in data:
        crc ^= byte << 8
        for _ in range(8):
            crc = crc << 1 ^ (0x11021 if crc & 0x8000 else 0)
    return crc


def b2a_uu(data: Any, /, *, backtick: bool = False) -> bytes:
    data = to_bytes(data)
    if len(data) > 45:
        raise Error("At most 45 bytes at once")
    sextets = [len(data), *_sextets(data + bytes(-len(data) % 3))]
    line = from_codes([ord(" ") + sextet for sextet in sextets]) + b"\n"
    return line.replace(b" ", b"`") if backtick else line


def a2b_uu(data: Any, /) -> bytes:
    line = _ascii(data)
    if not line and UU_REFUSES_EMPTY_LINE:
        raise Error("Missing length byte")
    size = ((line + b"\0")[0] - ord(" ")) % 64
    count = (4 * size + 2) // 3
    digits = line[1 : 1 + count].ljust(count).replace(b"\n", b" ").replace(b"\r", b" ")
    if not all([ord(" ") <= digit <= ord("`") for digit in digits]):
        raise Error("Illegal char")
    if line[1 + count :].strip(b" `\r\n"):
        raise Error("Trailing garbage")
    return _octets([(digit - ord(" ")) % 64 for digit in digits])


def a2b_qp(data: Any, header: bool = False) -> bytes:
    text = as_str(_ascii(data))
    decoded, at = "", 0
    while at < len(text):
        letter, following = text[at], text[at + 1 : at + 3]
        at += 1
        if letter != "=":
            decoded += " " if header and letter == "_" else letter
        elif not following or following[0] in "\r\n":
            at = text.find("\n", at) + 1 or len(text)
        elif len(following) == 2 and not following.strip(_HEX_DIGITS):
            decoded += chr(int(following, 16))
            at += 2
        else:
            decoded += "="
            at += following[0] == "="
    return as_bytes(decoded)


def b2a_qp(data: Any, quotetabs: bool = False, istext: bool = True, header: bool = False) -> bytes:
    text = as_str(to_bytes(data))
    newline = "\r\n" if text[: text.find("\n") + 1].endswith("\r\n") else "\n"
    encoded, column, at = "", 0, 0
    while at < len(text):
        letter, following = text[at], text[at + 1 : at + 2]
        at += 1
        if istext and (letter == "\n" or letter + following == "\r\n"):
            if encoded.endswith((" ", "\t")):
                encoded = f"{encoded[:-1]}={ord(encoded[-1]):02X}"
            encoded, column, at = encoded + newline, 0, at + (letter == "\r")
            continue
        if letter in " \t":
            is_quoted = quotetabs or not following
        elif letter == ".":
            is_quoted = column == 0 and following in "\n\r\0"
        elif letter == "_":
            is_quoted = header
        else:
            is_quoted = letter == "=" or not ("!" <= letter <= "~" or (istext and letter == "\r"))
        piece = f"={ord(letter):02X}" if is_quoted else "_" if header and letter == " " else letter
        if column + len(piece) >= _LONGEST_LINE and (is_quoted or following not in "\n"):
            encoded, column = encoded + "=" + newline, 0
        encoded, column = encoded + piece, column + len(piece)
    return as_bytes(encoded)
