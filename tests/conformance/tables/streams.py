from conformance.table import Section, between, row, samples, text

LINES = text("ab\n\r")
NEWLINE = samples("None", "''", "'\\n'", "'\\r'", "'\\r\\n'", "'x'")
DATA = samples("b''", "b'a'", "b'a\\nb'", "b'a\\r\\nb\\r'", "b'\\xc3\\xa9\\n'", "b'\\xff'")
SMALL = between(-2, 5)

SECTIONS = [
    Section(
        "io",
        setup="import io",
        rows=[
            row(
                "StringIO, read, readline",
                "f = io.StringIO(s, e)\nf.readline(), f.read(n), f.tell(), list(f), f.newlines",
                s=LINES,
                e=NEWLINE,
                n=SMALL,
            ),
            row(
                "write, seek, truncate, getvalue",
                "f = io.StringIO(s)\nf.seek(n), f.write(t), f.getvalue(), f.truncate(m), f.getvalue()",
                s=LINES,
                t=LINES,
                n=SMALL,
                m=SMALL,
            ),
            row("close, closed", "f = io.StringIO(s)\nf.close()\nf.closed, f.read()", s=LINES),
            row(
                "BytesIO, readlines, readinto",
                "f = io.BytesIO(b)\na = bytearray(2)\nf.readinto(a), bytes(a), f.seek(n, w), f.readlines(), f.write(b), f.getvalue()",
                b=DATA,
                n=SMALL,
                w=between(0, 3),
            ),
            row(
                "TextIOWrapper",
                "f = io.TextIOWrapper(io.BytesIO(b), 'utf-8', newline=e)\nf.readline(), f.read(n), list(f), f.newlines",
                b=DATA,
                e=NEWLINE,
                n=SMALL,
            ),
            row(
                "flush, detach",
                "f = io.TextIOWrapper(io.BytesIO(), c, newline=e)\nf.write(s), f.buffer.getvalue(), f.flush(), f.detach().getvalue()",
                s=samples("''", "'a\\n'", "'é'"),
                e=NEWLINE,
                c=samples("'utf-8'", "'ascii'", "'utf-16'"),
                partial="The name of a codec must be a constant",
            ),
            row(
                "BufferedReader, peek, read1",
                "f = io.BufferedReader(io.BytesIO(b), 2)\nf.peek(), f.read(n), f.readline(), f.tell(), f.read1(), f.read()",
                b=DATA,
                n=SMALL,
            ),
            row(
                "BufferedRandom",
                "f = io.BufferedRandom(io.BytesIO(b), 2)\nf.read(1), f.write(b'x'), f.tell(), f.seek(n), f.read()",
                b=DATA,
                n=SMALL,
            ),
        ],
    ),
]
