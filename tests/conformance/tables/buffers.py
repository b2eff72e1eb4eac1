"""bytearray, memoryview and array."""

from conformance.table import Section, between, row, samples

INDEX = between(-4, 4)
BYTE = samples("0", "97", "255", "256", "-1", "'a'")
DATA = samples("b''", "b'a'", "b'ab c'", "b'\\x00\\xff\\x80\\x01'")
SOURCE = samples("b'xy'", "[1, 2]", "(256,)", "range(3)", "3", "'ab'", "None", "[]")
LAYOUT = "each layout is tried in turn"

BYTEARRAY_ROWS = [
    row("bytearray()", "bytes(bytearray(x))", x=SOURCE),
    row(
        "bytearray(), repr()",
        "repr(bytearray(s, 'utf-8'))",
        s=samples("''", "'é'", '"\'"', "1"),
        partial="a repr with escapes is left open",
    ),
    row("len(), iter()", "a = bytearray(b)\nlen(a), bool(a), list(a), list(reversed(a))", b=DATA),
    row("[]", "a = bytearray(b)\nbytes(a[i:]), a[i]", b=DATA, i=INDEX),
    row("[]=", "a = bytearray(b)\na[i] = x\nbytes(a)", b=DATA, i=INDEX, x=BYTE),
    row("[]=", "a = bytearray(b'abcd')\na[i::n] = x\nbytes(a)", i=INDEX, n=between(1, 2), x=SOURCE),
    row("del", "a = bytearray(b)\ndel a[i]\ndel a[:i]\nbytes(a)", b=DATA, i=INDEX),
    row("==, <", "a = bytearray(b)\na == c, c == a, a < c, c <= a, a != 'a'", b=DATA, c=DATA),
    row("+, *", "a = bytearray(b)\na += a * n + b'z'\na *= n\nbytes(a)", b=DATA, n=between(-1, 2)),
    row(
        "append, insert",
        "a = bytearray(b)\na.append(x)\na.insert(i, x)\nbytes(a)",
        b=DATA,
        i=INDEX,
        x=BYTE,
    ),
    row("extend", "a = bytearray(b'a')\na.extend(x)\nbytes(a)", x=SOURCE),
    row("pop", "a = bytearray(b)\na.pop(i), bytes(a)", b=DATA, i=INDEX),
    row("remove, in", "a = bytearray(b)\na.remove(x)\nx in a, bytes(a)", b=DATA, x=BYTE),
    row(
        "clear, copy, reverse",
        "a = bytearray(b)\nc = a.copy()\na.clear()\nc.reverse()\nbytes(a + c)",
        b=DATA,
    ),
    row(
        "the methods of bytes",
        "a = bytearray(b)\nbytes(a.upper()), [bytes(p) for p in a.split()], a.find(b'b')",
        b=DATA,
    ),
    row("fromhex, hex", "bytearray.fromhex(s).hex()", s=samples("'00 ff'", "'f'", "''")),
    row("hash()", "hash(bytearray())"),
]

MEMORYVIEW_ROWS = [
    row("memoryview()", "memoryview(x).tobytes()", x=SOURCE),
    row(
        "[], tolist, len()",
        "v = memoryview(b)[i::n]\nv.tolist(), len(v), v[0]",
        b=DATA,
        i=INDEX,
        n=samples("1", "-1", "2"),
        partial=LAYOUT,
    ),
    row("[]=", "a = bytearray(b)\nmemoryview(a)[1:][i] = x\nbytes(a)", b=DATA, i=INDEX, x=BYTE),
    row(
        "[]=",
        "a = bytearray(b'abcd')\nmemoryview(a)[::n] = b\nbytes(a)",
        b=DATA,
        n=samples("1", "-1", "4"),
    ),
    row(
        "==, hash()",
        "memoryview(b) == c, c == memoryview(b), {b'a': 1}[memoryview(b'a')]",
        b=DATA,
        c=DATA,
    ),
    row(
        "cast",
        "memoryview(b).cast(f).tolist()",
        b=DATA,
        f=samples("'b'", "'H'", "'i'", "'c'", "'z'"),
        partial=LAYOUT,
    ),
    row(
        "cast, shape, strides",
        "v = memoryview(b'abcdef').cast('B', (2, 3))\nv.shape, v.strides, v[1, i], v.tolist()",
        i=INDEX,
    ),
    row(
        "toreadonly, readonly",
        "v = memoryview(bytearray(1)).toreadonly()\nassert v.readonly\nv[0] = 1",
    ),
    row("release", "with memoryview(b'a') as v:\n    pass\nlen(v)"),
    row(
        "release",
        "a = bytearray(2)\nv = memoryview(a)\nif p:\n    v.release()\na.append(1)\nlen(a), v is None",
        p="bool",
    ),
    row(
        "release",
        "a = bytearray(b'ab')\nhead = bytes(memoryview(a)[:1])\ndel a[:1]\nhead, bytes(a)",
    ),
]

CODE = samples("'b'", "'H'", "'q'", "'u'", "'x'")
ARRAY_ROWS = [
    row(
        "array(), tolist, tobytes",
        "a = array(c, [1, n])\na.tolist(), a.tobytes(), a.itemsize",
        c=CODE,
        n=samples("-1", "200", "70000"),
        partial=LAYOUT,
    ),
    row(
        "[], []=, del",
        "a = array('h', [1, -2, 3])\na[i] = n\ndel a[0]\na[0], a[::-1].tolist()",
        i=INDEX,
        n=between(-3, 3),
    ),
    row(
        "append, insert, pop, remove",
        "a = array('i', [5, 6])\na.append(7)\na.insert(i, 8)\na.remove(5)\na.pop(i), list(a)",
        i=INDEX,
    ),
    row(
        "frombytes, byteswap, reverse",
        "a = array('H')\na.frombytes(b)\na.byteswap()\na.reverse()\nlist(a)",
        b=DATA,
    ),
    row(
        "+, *, ==, <, repr()",
        "a = array('B', b'ab')\nrepr(a * 2 + a), a == a[:], a < a[1:], a.count(97), a.index(98)",
    ),
]

SECTIONS = [
    Section("array", ARRAY_ROWS, setup="from array import array"),
    Section("bytearray", BYTEARRAY_ROWS),
    Section("memoryview", MEMORYVIEW_ROWS),
]
