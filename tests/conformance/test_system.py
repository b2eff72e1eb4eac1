"""Files and times, on constants only: CPython works in a temporary folder."""

import pytest

from conformance import test_concrete
from conformance.table import Section, between, row, samples
from conformance.tables.streams import DATA, NEWLINE

MODE = samples(*map(repr, ["r", "w", "a", "x", "r+", "w+", "a+", "rw", "q", ""]))
FILES = """\
import os, shutil, tempfile
from pathlib import Path

def with_file(data, action):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "f")
        path.write_bytes(data)
        try:
            result = action(path)
        except OSError as error:
            result = type(error).__name__, error.errno
        left = sorted(Path(folder).rglob("*"))
        return result, [(str(p.relative_to(folder)), p.is_file() and p.read_bytes()) for p in left]

def using(stream, action):
    with stream:
        return action(stream)
"""

FILE_ROWS = Section(
    "Files",
    setup=FILES,
    rows=[
        row(
            "open",
            "with_file(b, lambda p: using(open(p, m, encoding='utf-8', newline=e), lambda f: (f.mode, list(f))))",
            b=DATA,
            m=MODE,
            e=NEWLINE,
        ),
        row(
            "write, tell",
            "with_file(b, lambda p: using(open(p, m, encoding='utf-8'), lambda f: (f.write('é\\n'), f.tell(), f.seek(0), f.read())))",
            b=DATA,
            m=MODE,
        ),
        row(
            "FileIO",
            "with_file(b, lambda p: using(open(p, m + 'b', 0), lambda f: (f.mode, f.seek(n), f.write(b'x'), f.truncate())))",
            b=DATA,
            m=MODE,
            n=samples("-1", "0", "2", "7"),
        ),
        row(
            "os.stat, os.listdir, os.rename",
            "with_file(b, lambda p: (p.stat().st_size, os.rename(p, p.parent / n), os.listdir(p.parent)))",
            b=DATA,
            n=samples("'g'", "'f'", "'d/g'", "'f/g'"),
        ),
        row(
            "os.makedirs, os.rmdir, os.remove",
            "with_file(b'', lambda p: (os.makedirs(p.parent / n), f(p.parent / 'd')))",
            n=samples("'d'", "'d/e'", "'f'", "'f/e'"),
            f=samples("os.rmdir", "os.remove", "shutil.rmtree"),
        ),
        row(
            "shutil.copyfile, shutil.move",
            "with_file(b, lambda p: bool(f(p, p.parent / 'g')))",
            b=DATA,
            f=samples("shutil.copyfile", "shutil.move"),
        ),
        row(
            "OSError",
            "e = OSError(*a)\ntype(e).__name__, e.args, e.errno, e.filename, str(e)",
            a=samples(
                "()",
                "('a',)",
                "(2, 'a')",
                "(13, 'a', 'f')",
                "(99, 'a', 'f', None, 'g')",
                "(1, 2, 3, 4, 5, 6)",
            ),
        ),
    ],
)


TIME_ROWS = Section(
    "time",
    setup="import time",
    rows=[
        row(
            "gmtime",
            "tuple(time.gmtime(t))",
            t=samples(
                "0",
                "-1",
                "951782400",
                "1e9",
                "-0.5",
                "2**40",
                "2**62",
                "2**63",
                "float('nan')",
                "'a'",
            ),
        ),
        row(
            "strftime",
            "time.strftime(f, time.gmtime(t))",
            f=samples(
                "'%a %A %b %B %c'",
                "'%C %d %D %e %F %g %G %H %I %j'",
                "'%k %l %m %M %p %P %r %S'",
                "'%u %U %V %w %W %y %Y %z %Z'",
                "'%-d %_m %^b %% %q %'",
            ),
            t=samples("0", "1104537600", "1230553800", "-6e10"),
        ),
        row(
            "asctime",
            "time.asctime((2024, m, d, 0, 0, 0, 0, 1, 0))",
            m=between(-1, 13),
            d=between(-1, 32),
        ),
    ],
)
ROWS = {each.names[0]: (part, each) for part in (FILE_ROWS, TIME_ROWS) for each in part.rows}


@pytest.mark.parametrize("name", ROWS)
def test_agrees_with_cpython(cli, name):
    test_concrete.test_agrees_with_cpython(cli, *ROWS[name])
