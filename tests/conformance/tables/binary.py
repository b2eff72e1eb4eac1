"""Codecs, binary data, digests and the character database."""

from conformance.table import Section, between, row, samples, text

LONG = "the outcome is open where the length has no small bound"
NAME = "the name of a codec must be a constant, unless it is UTF-8, ASCII or Latin-1"
OPEN = "the result is open"
LETTERS = text("ab+\\~é€Ж😀\ud800\udc80")
HANDLERS = samples(
    "'strict'",
    "'ignore'",
    "'replace'",
    "'backslashreplace'",
    "'surrogateescape'",
    "'surrogatepass'",
    "'xmlcharrefreplace'",
)
CODECS = samples(
    "'utf-16'",
    "'utf-16-be'",
    "'utf-32-le'",
    "'utf-7'",
    "'cp1252'",
    "'koi8_r'",
    "'unicode_escape'",
    "'raw_unicode_escape'",
    "'utf-8-sig'",
    "'punycode'",
    "'hex'",
    "'nope'",
)
ENCODED = samples(
    "b'a\\0'",
    "b'\\xff\\xfea\\0'",
    "b'\\0\\xd8a\\0'",
    "b'+AGE-b'",
    "b'+2D0'",
    "b'\\\\u00e9\\\\n'",
    "b'\\\\x4'",
    "b'\\\\N{DIGIT ONE}'",
    "b'\\x81'",
    "b'a-9ca'",
)
FAULT = """
import codecs

def fault(function, *arguments):
    try:
        return function(*arguments)
    except (UnicodeEncodeError, UnicodeDecodeError) as error:
        return error.encoding, error.start, error.end, error.reason

codecs.register_error("mark", lambda error: ("<>", error.end))
"""

CODEC_ROWS = [
    row(
        "str.encode",
        "fault(s.encode, e, h)",
        s=LETTERS,
        e=CODECS,
        h=HANDLERS,
        partial=LONG,
        wrong_types=False,
    ),
    row("bytes.decode", "fault(b.decode, e, h)", b=ENCODED, e=CODECS, h=HANDLERS, partial=NAME),
    row(
        "register_error",
        "s.encode('ascii', 'mark'), s.encode('utf-8', 'mark').decode('ascii', 'mark')",
        s=LETTERS,
        partial=LONG,
    ),
    row("lookup", "codecs.lookup(e).name", e=CODECS, partial=NAME),
    row("encode, decode", "codecs.decode(codecs.encode(b, 'hex'), 'hex')", b="bytes", partial=LONG),
    row(
        "getincrementaldecoder",
        "d = codecs.getincrementaldecoder('utf-8')('replace')\nd.decode(b[:n]), d.decode(b[n:], True)",
        b=samples("'é€😀'.encode()", "b'\\xed\\xa0a'"),
        n=between(0, 8),
    ),
]

INT_FORMATS = samples(
    "'b'", "'B'", "'<h'", "'>H'", "'!i'", "'=L'", "'q'", "'N'", "'?'", "'xI'", "'2h'", "'z'"
)
FLOATS = samples(
    "0.1", "-0.0", "6e-8", "65519.9", "65520.0", "1e-45", "1e39", "float('inf')", "'a'"
)

STRUCT = [
    row("pack, calcsize", "struct.pack(f, n), struct.calcsize(f)", f=INT_FORMATS, n="int"),
    row("pack", "struct.pack(f, b)", f=samples("'c'", "'3s'", "'4p'", "'0s'"), b="bytes"),
    row(
        "pack, unpack",
        "repr(struct.unpack(f, struct.pack(f, x)))",
        f=samples("'<e'", "'>f'", "'f'", "'<d'"),
        x=FLOATS,
        partial="the bytes of a float are open",
    ),
    row(
        "unpack, unpack_from",
        "struct.unpack_from(f, b, n)",
        f=INT_FORMATS,
        b="bytes",
        n=between(-3, 2),
    ),
    row("iter_unpack, Struct", "list(struct.Struct('>h').iter_unpack(b))", b="bytes"),
    row(
        "pack_into",
        "b = bytearray(4)\nstruct.pack_into('<h', b, at, n)\nbytes(b)",
        at=between(-5, 4),
        n="int",
    ),
]

QUOTABLE = samples("b'a=b \\n'", "b'.\\r\\n\\xff\\t'", "b'x' * 80", "b'=41=\\nb=4'")
BINASCII = [
    row("b2a_base64", "binascii.b2a_base64(b)", b="bytes", partial=LONG),
    row(
        "a2b_base64",
        "binascii.a2b_base64(s, strict_mode=strict)",
        s=text("YQQQ==!"),
        strict="bool",
        partial=LONG,
    ),
    row(
        "hexlify, unhexlify",
        "binascii.hexlify(binascii.unhexlify(s))",
        s=text("09aFg"),
        partial=LONG,
    ),
    row(
        "b2a_qp, a2b_qp",
        "binascii.b2a_qp(b, t), binascii.a2b_qp(b)",
        b=QUOTABLE,
        t=samples("False", "True"),
    ),
    row("b2a_uu, a2b_uu", "line = binascii.b2a_uu(b)\nline, binascii.a2b_uu(line)", b=QUOTABLE),
    row(
        "crc32, crc_hqx",
        "binascii.crc32(b, n), binascii.crc_hqx(b, n)",
        b="bytes",
        n="int",
        partial=OPEN,
    ),
]

DATA = samples("b''", "b'abc'", "b'a' * 200", "'a'")
HASHES = samples(
    *[
        repr(name)
        for name in (
            "md5",
            "sha1",
            "sha224",
            "sha256",
            "sha384",
            "sha512",
            "sha3_256",
            "blake2b",
            "blake2s",
            "nope",
        )
    ]
)
DIGEST = "a digest is any bytes of its size, and the same for the same data"
HASHLIB = [
    row(
        "new, md5, sha1, sha256, sha512, sha3_256",
        "h = hashlib.new(name)\nh.update(b)\nh.copy().hexdigest(), h.block_size",
        name=HASHES,
        b=DATA,
        partial=DIGEST,
    ),
    row(
        "shake_128, shake_256",
        "hashlib.shake_128(b).digest(200), hashlib.shake_256(b).hexdigest(3)",
        b=DATA,
        partial=DIGEST,
    ),
    row(
        "blake2b, blake2s",
        "hashlib.blake2b(b, key=b'k', salt=b's', digest_size=n).digest()",
        b=DATA,
        n=samples("9", "64", "65"),
        partial=DIGEST,
    ),
    row("pbkdf2_hmac", "hashlib.pbkdf2_hmac('sha1', b, b'salt', 3, 30)", b=DATA, partial=DIGEST),
    row(
        "hmac.new, hmac.digest",
        "hmac.new(b, b'm', name).digest(), hmac.digest(b, b'm', name)",
        name=HASHES,
        b=DATA,
        partial=DIGEST,
    ),
    row("hmac.compare_digest", "hmac.compare_digest(s, t)", s=text("aé"), t=text("aé")),
]

CHARACTERS = samples(
    "'a'", "'0'", "'é'", "'½'", "'中'", "'각'", "'\\u0301'", "'\\0'", "'\\U0001f6dc'", "'ﬁ'", "'ab'"
)
WIDE = "open for a character past ASCII"
UNICODEDATA = [
    row(
        "category, bidirectional, east_asian_width",
        "U.category(s[:1]), U.bidirectional(s[:1]), U.east_asian_width(s[:1])",
        s="str",
        partial=WIDE,
    ),
    row(
        "combining, mirrored, decimal, digit, numeric",
        "U.combining(c), U.mirrored(c), U.decimal(c, None), U.digit(c, None), U.numeric(c)",
        c=CHARACTERS,
        partial=WIDE,
    ),
    row(
        "name, lookup",
        "U.name(c), U.lookup(U.name(c))",
        c=CHARACTERS,
        partial="a name is open, and one that is looked up must be a constant",
    ),
    row(
        "normalize, is_normalized",
        "U.normalize(f, s), U.is_normalized(f, s)",
        f=samples("'NFC'", "'NFD'", "'NFKC'", "'NFKD'", "'x'"),
        s=text("eé\u0301ﬁ각\ud800"),
        partial=WIDE,
    ),
    row(
        "decomposition",
        "U.decomposition(c)",
        c=CHARACTERS,
        unsupported="only for a character that has none",
    ),
    row(
        "ucd_3_2_0",
        "U.ucd_3_2_0.category(c), U.ucd_3_2_0.normalize('NFKC', c)",
        c=CHARACTERS,
        partial=WIDE,
    ),
]

ZLIB = [
    row(
        "compress, decompress",
        "zlib.decompress(zlib.compress(b, level)[:n])",
        b=DATA,
        level=samples("-1", "0", "10"),
        n=samples("None", "5"),
        partial=OPEN,
    ),
    row(
        "compressobj, decompressobj",
        "c, d = zlib.compressobj(), zlib.decompressobj()\nd.decompress(c.compress(b) + c.flush() + b'x'), d.unused_data, d.eof",
        b=DATA,
        unsupported="stopping at `max_length`",
    ),
    row("adler32, crc32", "zlib.adler32(b), zlib.crc32(b)", b=DATA, partial=OPEN),
]

ADDRESS = samples(
    *("'1.2.3.4'", "'01.2.3.4'", "'0x7f.1 x'", "'1.2.3.256'", "'::1'", "'1::2::3'"),
    *("'::ffff:1.2.3.4'", "'1:2:3:4:5:6:7:8'", "'1:0:0:2::3'", "''", "1"),
)
SOCKET = [
    row("inet_aton, inet_ntoa", "socket.inet_ntoa(socket.inet_aton(a))", a=ADDRESS, partial=LONG),
    row(
        "inet_pton, inet_ntop",
        "socket.inet_ntop(f, socket.inet_pton(f, a))",
        f=samples("2", "10"),
        a=ADDRESS,
        partial=LONG,
    ),
]

SECTIONS = [
    Section("codecs", CODEC_ROWS, setup=FAULT),
    Section("struct", STRUCT, setup="import struct"),
    Section("binascii", BINASCII, setup="import binascii"),
    Section("hashlib and hmac", HASHLIB, setup="import hashlib, hmac"),
    Section("unicodedata", UNICODEDATA, setup="import unicodedata as U"),
    Section("socket", SOCKET, setup="import _socket as socket"),
    Section("zlib", ZLIB, setup="import zlib"),
]
