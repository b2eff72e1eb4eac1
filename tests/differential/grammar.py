"""The forms that random programs are made of.

`<int>` stands for an expression of that kind, `<$int>` for a variable, `<digit>` for a small
constant and `<block>` for statements. A form is used only in programs that have every kind that it
names.
"""

import textwrap


def _forms(text):
    return tuple(
        form.strip() for row in text.splitlines() for form in row.split(";;") if form.strip()
    )


def _paragraphs(text):
    return tuple(textwrap.dedent(text).strip().split("\n\n"))


EXPRESSIONS = {
    "int": _forms("""
        <int> + <int> ;; <int> - <int> ;; <int> * <digit> ;; <int> // <digit> ;; <int> % <digit>
        <digit> // <int> ;; -<int> ;; ~<int> ;; abs(<int>) ;; min(<int>, <int>) ;; max(<int>, <int>)
        <int> & 3 ;; <int> >> 1 ;; <int> + <bool> ;; <int> or <int> ;; <int> and <int>
        divmod(<int>, <digit>)[1] ;; len(range(<int>, <int>, <digit>)) ;; round(<int>, -1)
        sum(k for k in range(<int>) if k != <int>) ;; (lambda k: k - <$int>)(<int>) ;; int(<float>)
        round(<float>) ;; len(<str>) ;; <str>.find(<str>) ;; <str>.count('a') ;; ord(<str>[<int>])
        int(<str>) ;; <str>.rfind(<str>, <int>) ;; len(<str>.split()) ;; len(<tuple>)
        <tuple>[<int>] ;; sum(<tuple>) ;; <tuple>.count(<int>) ;; max(<tuple>) ;; len(<list>)
        <list>[<int>] ;; <$list>.pop() ;; <$list>.pop(<int>) ;; sum(<list>) ;; <list>.index(<int>)
        min(<list>, default=<int>) ;; sum(k > <int> for k in <list>)
        next((k for k in <list> if k > <int>), <int>) ;; len(<rows>) ;; len(<dict>) ;; <dict>[<int>]
        <dict>.get(<int>, <int>) ;; <$dict>.pop(<int>, <int>) ;; <$dict>.setdefault(<int>, <int>)
        sum(<dict>.values()) ;; next(iter(<dict>)) ;; len(<set>) ;; sum(<set>)
        max(<set>, default=<int>) ;; <maybe> or <int> ;; <maybe> + 1 ;; <box>.size
        <box>.grow(<int>) ;; <box>.half ;; len(<box>) ;; triangle(<int>)
        <int> if <int> else <digit> ;; (<int>, <int>)[<bool>] ;; range(<int>)[<int>] ;; <wide> % 7
        (<wide>).bit_length() ;; floor(<float>) ;; ceil(<float>) ;; <str>.index(<str>)
        <str>.count(<str>) ;; len(<str>.splitlines()) ;; len(repr(<str>)) ;; len(<bytes>)
        <bytes>[<int>] ;; <bytes>.find(<bytes>) ;; int.from_bytes(<bytes>[:2], 'big') ;; <pair>[0]
        <pair>[<int>] + 0 ;; sum(<pair>) ;; <tuple>.index(<int>, <int>) ;; max(<list>, key=abs)
        bisect_left(<list>, <int>) ;; heappop(<$list>) ;; <list>.count(<int>)
        reduce(sub, <list>, <int>) ;; prod(<list>[:2]) ;; sum(map(len, <rows>)) ;; len(<words>)
        <words>.index(<str>) ;; max(<dict>, key=<$dict>.get) ;; next(reversed(<dict>))
        <names>[<str>] ;; <names>.get(<str>, <int>) ;; len(<names>) ;; <$names>.pop(<str>)
        len(<groups>) ;; sum(len(r) for r in <groups>.values()) ;; min(<set>) ;; len(set(<list>))
        len(<mixed>) ;; <mixed> - 1 ;; int(<mixed>) ;; <colour>.value ;; len(<colour>.name)
        {Colour.RED: 1, Colour.BLUE: 2}[<colour>] ;; <point>.left ;; <point>.top
        <point>.shift(<int>) ;; astuple(<point>)[<int>] ;; len(<points>) ;; <span>.width()
        sum(k.left for k in <points>) ;; <span>.low ;; len({<span>, <span>}) ;; <entry>.rank
        <box>[<int>] ;; getattr(<box>, 'spare', <int>) ;; <node>.value ;; len(values(<node>))
        <$queue>.popleft() ;; <$queue>.pop() ;; <queue>[<int>] ;; len(<queue>) ;; <counts>[<int>]
        len(<counts>) ;; sum(<counts>.values()) ;; next(<stream>) ;; next(<stream>, <int>)
        sum(islice(<stream>, 2)) ;; <function>(<int>) ;; <function>(*(<int>,), **{'scale': 2})
        len(<series>) ;; <series>[<int>] ;; <series>.count(<int>) ;; max(<series>, default=<int>)
    """),
    "bool": _forms("""
        <int> < <int> ;; <int> <= <int> ;; <int> == <int> ;; <int> != <int> ;; not <bool>
        <int> < <int> <= <int> ;; <bool> and <bool> ;; <bool> or <bool> ;; <bool> ^ <bool>
        <int> in range(<int>, <int>) ;; <int> in (<int>, <int>)
        any(k == <int> for k in range(<int>)) ;; <float> < <float> ;; <float> == <float>
        <float> >= <int> ;; bool(<float>) ;; <str> == <str> ;; <str> < <str> ;; <str> in <str>
        <str>.startswith(<str>) ;; <str>.endswith(<str>) ;; <str>.isdigit()
        all(h != 'a' for h in <str>) ;; <tuple> == <tuple> ;; <tuple> <= <tuple> ;; <int> in <tuple>
        <list> == <list> ;; <list> < <list> ;; <int> in <list> ;; <$list> is <$list> ;; not <list>
        all(k > <int> for k in <list>) ;; any(<digit> // k == <int> for k in <list>)
        all(<$list>[k] <= <int> for k in range(<int>)) ;; all(<list>) ;; <list> in <rows>
        any(j == k for j, k in zip(<list>, <list>)) ;; all(len(r) > <int> for r in <rows>)
        <int> in <dict> ;; <dict> == <dict> ;; <int> in <dict>.values() ;; not <dict>
        all(j <= k for j, k in <dict>.items()) ;; <int> in <set> ;; <set> <= <set> ;; <set> == <set>
        <set>.isdisjoint(<set>) ;; any(k > <int> for k in <set>) ;; <maybe> is None
        <maybe> == <maybe> ;; isinstance(<maybe>, int) ;; <box> is <box> ;; <box> == <box>
        isinstance(<box>, Twice) ;; bool(<box>) ;; <wide> < <wide> ;; <wide> == <int>
        isnan(<float>) ;; isfinite(<float>) ;; (<float>).is_integer() ;; <str>.isalpha()
        <str>.isspace() ;; <str>.islower() ;; <bytes> == <bytes> ;; <bytes> < <bytes>
        <int> in <bytes> ;; <bytes>.isalnum() ;; <pair>[1] ;; <pair> < <pair>
        <pair> == (<int>, <int>) ;; <str> in <words> ;; all(j <= k for j, k in pairwise(<list>))
        <rows> == <rows> ;; all(<words>) ;; <str> in <names> ;; <names> == <names>
        <int> in <groups> ;; <dict>.keys() <= <set> ;; isinstance(<mixed>, (str, bool))
        <mixed> == <mixed> ;; <mixed> < <mixed> ;; not <mixed> ;; <colour> is <colour>
        <colour> in (Colour.RED, <colour>) ;; <point> == <point> ;; <point> < <point>
        <$point> is <point> ;; <point> in <points> ;; <span> == <span> ;; <entry> == <entry>
        <entry> < <entry> ;; <box> > <box> ;; <int> in <box> ;; <node> is <node> ;; <node> is None
        <int> in <queue> ;; not <queue> ;; <int> in <counts> ;; <int> in <stream> ;; any(<stream>)
        <function> is <function> ;; <int> in <series> ;; <series> == <series> ;; not <series>
        isinstance(<series>, list) ;; <series> < <series> ;; <series> == <list>
    """),
    "float": _forms("""
        <float> + <float> ;; <float> - <digit> ;; <float> * 2.0 ;; 1.0 / <float> ;; -<float>
        abs(<float>) ;; max(<float>, <float>) ;; float(<bool>) ;; <int> / 2 ;; <float> or <float>
        <float> * <float> ;; <float> // 2 ;; <float> % 2 ;; sqrt(<float>) ;; copysign(1, <float>)
        float(<int>) ;; min(<float>, 1.0)
    """),
    "str": _forms("""
        <str> + <str> ;; <str>[<int>] ;; <str>[<int>:] ;; <str>[<int>:<int>] ;; <str>[::-1]
        <str> * <digit> ;; str(<int>) ;; f"{<$int>}-{<$str>}" ;; <str>.strip() ;; <str>.upper()
        <str>.replace('a', <str>) ;; <str>.partition(' ')[2] ;; <str>.removeprefix(<str>)
        <str>.zfill(<int>) ;; <str>.join([<str>, <str>]) ;; <str> or <str> ;; <str>.lower()
        <str>.title() ;; <str>.lstrip('a ') ;; <str>.center(<int>, '*') ;; chr(<int> + 97)
        f"{<$int>:>3}{<$str>!s:.1}" ;; '%d%s' % (<int>, <str>) ;; hex(<int>)
        '{1}{0}'.format(<str>, <bool>) ;; max(<str>, <str>) ;; ''.join(h for h in <str> if h != 'a')
        <str>.rpartition(<str>)[0] ;; <bytes>.decode() ;; <bytes>.hex() ;; <words>[<int>]
        <str>.join(<words>) ;; <$words>.pop() ;; min(<words>, key=len) ;; next(iter(<names>))
    """),
    "tuple": _forms("""
        (<int>, <int>) ;; <tuple> + <tuple> ;; <tuple>[<int>:<int>] ;; <tuple>[::<digit>]
        (*<tuple>, <int>) ;; <tuple> * <digit> ;; tuple(<list>) ;; tuple(range(<int>))
    """),
    "list": _forms("""
        [<int>, <int>] ;; <list> + <list> ;; <list>[<int>:] ;; <list>[<int>:<int>:<digit>]
        [<int>] * <int> ;; sorted(<list>) ;; list(reversed(<list>)) ;; <list> or <list>
        [k + <int> for k in <list>] ;; [k for k in <list> if k > <int>] ;; list(<tuple>)
        [j * k for j, k in enumerate(<list>) if j < 2] ;; <rows>[<int>] ;; list(<dict>)
        list(accumulate(<list>)) ;; list(filter(None, <list>)) ;; list(map(abs, <list>))
        sorted(<list>, key=lambda k: k % 2, reverse=<bool>) ;; [*<list>, *range(<digit>)]
        [j - k for j, k in zip_longest(<list>, <list>, fillvalue=0)] ;; copy(<list>)
        [k for r in <rows> for k in r] ;; list(<dict>.values()) ;; sorted(<set>) ;; <groups>[<int>]
        <$groups>.setdefault(<int>, <list>) ;; <groups>.get(<int>, []) ;; list(<stream>)
    """),
    "series": _forms("<series>[<int>:] ;; <series> + <series> ;; <list> ;; (<int>, *<series>)"),
    "rows": _forms("""
        [<list>, <list>] ;; [<list>] * <int> ;; <rows> + <rows> ;; <rows>[<int>:] ;; <rows>[::-1]
        [r[:] for r in <rows>] ;; deepcopy(<rows>) ;; [list(r) for r in zip(*<rows>[:2])]
        sorted(<rows>, key=len)
    """),
    "dict": _forms("""
        {<int>: <int>, <int>: <int>} ;; dict(<dict>) ;; <dict> | <dict> ;; {**<dict>, <int>: <int>}
        {k: j for j, k in <dict>.items()} ;; dict.fromkeys(<list>, <int>)
        {j: k + 1 for j, k in <dict>.items() if j != <int>} ;; dict(enumerate(<list>))
    """),
    "set": _forms("""
        {<int>, <int>} ;; <set> | <set> ;; <set> & <set> ;; <set> - <set> ;; <set> ^ <set>
        <set>.copy() ;; {k % 2 for k in <set>} ;; set(<dict>) ;; set(<list>)
        set(frozenset(<set>).union([<int>])) ;; {k for k in <set> if k > <int>}
    """),
    "wide": _forms("""
        <int> ;; <wide> + <wide> ;; <wide> * <int> ;; <wide> // <wide> ;; <wide> % <wide>
        <wide> & <wide> ;; <wide> | <int> ;; <wide> ^ <wide> ;; <wide> << <digit> ;; <wide> >> <int>
        (<wide>) ** 2 ;; pow(<wide>, 2, 5) ;; gcd(<wide>, 6) ;; isqrt(<wide>) ;; -<wide>
    """),
    "bytes": _forms("""
        <bytes> + <bytes> ;; <bytes>[<int>:<int>] ;; bytes([<int>]) ;; <bytes>.upper()
        <bytes>.strip() ;; (<int>).to_bytes(1, 'little') ;; <str>.encode() ;; <bytes> * <digit>
    """),
    "pair": _forms("(<int>, <bool>) ;; max(<pair>, <pair>) ;; (itemgetter(0)(<pair>), <bool>)"),
    "words": _forms("""
        [<str>, <str>] ;; <str>.split() ;; <str>.split(',') ;; <str>.rsplit(<str>, 1) ;; list(<str>)
        <words>[<int>:] ;; sorted(<words>) ;; [h + <str> for h in <words> if h]
    """),
    "names": _forms("{<str>: <int>, <str>: <int>} ;; <names> | <names> ;; dict(<names>, a=<int>)"),
    "groups": _forms("{<int>: <list>} ;; <groups>.copy() ;; dict.fromkeys((<int>, 1), <list>)"),
    "maybe": _forms("""
        <int> ;; <maybe> and <maybe> ;; {0: 1}.get(<int>) ;; <entry>.note
        max(<list>, default=None)
    """),
    "mixed": _forms("<int> ;; <bool> ;; (<int>, <int>) ;; <mixed> + <mixed> ;; <mixed> * 2"),
    "colour": _forms("Colour(<int>) ;; list(Colour)[<int>] ;; Colour[<colour>.name]"),
    "point": _forms("""
        Point(<int>, <int>) ;; replace(<point>, top=<int>) ;; copy(<point>) ;; min(<point>, <point>)
        <points>[<int>] ;; <$points>.pop()
    """),
    "points": _forms("""
        [<point>, <point>] ;; <points>[<int>:] ;; <points> + <points> ;; [<point>] * 2
    """),
    "span": _forms("Span(<int>, <int>) ;; replace(<span>, low=<int>)"),
    "entry": _forms("Entry(<int>, <maybe>) ;; <entry>._replace(rank=<int>)"),
    "box": _forms("Box(<int>) ;; Twice(<int>) ;; <box> + <box> ;; max(<box>, <box>)"),
    "node": _forms("Node(<int>, <node>) ;; <node>.link ;; <node> or <node>"),
    "queue": _forms("deque([<int>, <int>]) ;; deque(<queue>, <digit>) ;; <queue> + <queue>"),
    "counts": _forms("""
        Counter([<int>, <int>]) ;; <counts>.copy() ;; Counter(<counts>) - Counter([1])
    """),
    "stream": _forms("""
        steps(<int>) ;; relay(<stream>, <int>) ;; iter(range(<int>)) ;; chain(<stream>, <stream>)
        (k + <$int> for k in <stream>) ;; takewhile(lambda k: k != <$int>, <stream>)
        iter(<$list>) ;; map(abs, <stream>) ;; reversed(<list>)
    """),
    "function": _forms("""
        adder(<int>) ;; lambda k: k - <$int> ;; lambda k, j=<int>: k + j ;; partial(max, <int>)
    """),
}

STATEMENTS = _forms("""
    <$int> += <int> ;; total -= <digit> ;; <$int>, <$int> = <int>, <int> ;; assert <bool>
    total += <int>
    <$float> -= <float> ;; <$str> += <str> ;; <$tuple> += (<int>,) ;; <$int>, *_ = <tuple>
    <$list>[<int>] = <int> ;; <$list>[<int>] += 1 ;; del <$list>[<int>] ;; <$list>.reverse()
    <$list>.sort() ;; <$list>.remove(<int>) ;; <$list>.clear() ;; <$int>, <$int> = <list>
    del <$list>[<int>:<int>] ;; <$list> = <$list> ;; <$rows>[<int>][<int>] = <int>
    <$rows>[<int>] = <list> ;; <$rows>.reverse() ;; <$dict>[<int>] = <int> ;; <$dict>[<int>] += 1
    del <$dict>[<int>] ;; <$dict>.update(<dict>) ;; <$dict>.popitem() ;; <$dict> = <$dict>
    <$set>.add(<int>) ;; <$set>.discard(<int>) ;; <$set>.remove(<int>) ;; <$set> -= <set>
    <$set> |= <set> ;; <$set> = <$set> ;; <$box>.size = <int> ;; <$box>.size -= 1
    <$box>.grow(<int>) ;; <$box> = <$box> ;; <$bool> ^= <bool>
    <$int> = (<$int> := <int>) + <$int> ;; <$int> //= <digit> ;; <$int> -= 1 ;; <$wide> *= <digit>
    <$wide> &= <wide> ;; <$bytes> += <bytes> ;; <$int>, <$bool> = <pair>
    <$list>[<int>], <$list>[<int>] = <int>, <int> ;; heapify(<$list>) ;; <$int>, *<$list> = <list>
    <$words>[<int>] += <str> ;; <$names>[<str>] = <int> ;; del <$names>[<str>] ;; <$dict>.clear()
    <$groups>[<int>] = <list> ;; <$groups>[<int>].clear() ;; <$set> ^= <set> ;; <$set> &= <set>
    <$point>.left = <int> ;; <$point>.top += 1 ;; <$points>[<int>].left += 1 ;; <$points>.reverse()
    <$points>[<int>] = <point> ;; <$int>, <$maybe> = <entry> ;; <$box>.half += <int>
    <$box>.spare = <int> ;; <node>.link = <node> ;; <node>.value += 1 ;; <$queue>.rotate(<int>)
    <$queue>.append(<int>) ;; <$queue>.appendleft(<int>) ;; <$counts>[<int>] += <int>
    del <$counts>[<int>] ;; next(<$stream>, None)
""")

# Not used inside a loop over a list, which might then never end.
GROWING_STATEMENTS = _forms("""
    <$list>.append(<int>) ;; <$list>.insert(<int>, <int>) ;; <$list> += <list>
    <$list>[<int>:<int>] = <list> ;; <$rows>.append(<list>) ;; <$rows>[<int>].append(<int>)
    heappush(<$list>, <int>) ;; insort(<$list>, <int>) ;; <$list> *= 2 ;; <$words>.append(<str>)
    <$groups>.setdefault(<int>, []).append(<int>) ;; <$points>.append(<point>)
""")

LOOPS = _forms("""
    for i in range(<$int>) ;; for i in range(<$int>) ;; for i in range(<int>, <int>, <digit>)
    for i in steps(<int>) ;; for i in <tuple> ;; for i in <$list> ;; for i in reversed(<$list>)
    for i, <$int> in enumerate(<list>) ;; for i, <$list> in enumerate(<rows>) ;; for i in <$dict>
    for i, <$int> in <$dict>.items() ;; for i in sorted(<set>) ;; for i in map(ord, <str>)
    for i in (<int>, <int>, <int>) ;; for i, _j in product(range(2), range(<int>))
    for i in <bytes> ;; for i, <$int> in zip(<list>, <list>) ;; for i, <$str> in enumerate(<words>)
    for i in <$set> ;; for <$str>, i in <$names>.items() ;; for i, <$list> in <$groups>.items()
    for i in <box> ;; for i, <$point> in enumerate(<points>)
    for i, <$colour> in enumerate(Colour) ;; for i in <queue>
    for i in range(<$span>.low, <$span>.high) ;; for i in values(<node>) ;; for i in <stream>
    for i in range(len(<$list>)) ;; for i in range(len(<$str>)) ;; for i in <$counts>
    for i in tuple(<series>)
""")

# Questions that change nothing. Here a variable stands for its plain data.
CLAIMS = _forms("""
    <$int> >= <digit> ;; <$int> <= <digit> ;; <$int> != <digit> ;; <$int> <= <$int> + <digit>
    <$int> % 2 == 0 ;; <$bool> or <$int> != <digit> ;; total != <digit> ;; <$float> == <$float>
    <$float> != <digit> ;; <$float> <= <$float> ;; len(<$str>) != <digit> ;; <$str> != 'ab'
    len(<$str>) <= len(<$str>) ;; 'b' not in <$str> ;; len(<$tuple>) != <digit>
    <digit> not in <$tuple> ;; <$tuple>[-1:] != (<digit>,) ;; len(<$list>) != <digit>
    len(<$list>) <= len(<$list>) ;; <digit> not in <$list> ;; all(k >= <digit> for k in <$list>)
    <$list>[:1] != [<digit>] ;; sum(<$list>) != <digit> ;; len(<$rows>) != <digit>
    all(len(r) != <digit> for r in <$rows>) ;; len(<$dict>) != <digit> ;; <digit> not in <$dict>
    <$dict>.get(<digit>) != <digit> ;; len(<$set>) != <digit> ;; <digit> not in <$set>
    <$set> <= <$set> ;; <$maybe> is not None ;; <$maybe> != <digit> ;; <$box> != <digit>
    total >= <digit> ;; <$bool> == <$bool> ;; <$int> + <$int> != total + <digit>
    <$wide> >= <digit> ;; <$wide> != <$wide> + <digit> ;; <$wide> % 4 != <digit>
    len(<$bytes>) != <digit> ;; <$bytes>[:1] != b'A' ;; <$pair>[0] != <digit> ;; <$pair> <= <$pair>
    <$list> == <$list> ;; all(<$list>[k] <= <$list>[k + 1] for k in range(len(<$list>) - 1))
    [] not in <$rows> ;; len(<$words>) != <digit> ;; '' not in <$words> ;; len(<$names>) != <digit>
    'a' not in <$names> ;; len(<$dict>) <= len(<$dict>)
    all(k >= <digit> for k in <$dict>.values()) ;; len(<$groups>.get(<digit>, [])) != <digit>
    <$mixed> != <digit> ;; type(<$mixed>) is not bool ;; <$colour> != <digit>
    <$point> != [<digit>, <digit>] ;; <$point> <= <$point> ;; <$entry>[1] != <digit>
    len(<$points>) != <digit> ;; <digit> not in <$points> ;; <$span>[0] <= <$span>[1]
    <$box> >= <digit> ;; <digit> not in <$node> ;; len(<$queue>) != <digit>
    <digit> not in <$counts> ;; len(<$series>) != <digit> ;; <digit> not in <$series>
""")

COUNTING_CLAIMS = _forms("""
    _index <= <$int> + <digit> ;; total <= _index + <digit> ;; _index == 0 or <$int> >= <digit>
    _index <= len(<$list>) ;; all(<$list>[k] != <digit> for k in range(_index))
""")

# The postconditions of a callee. They may be false, and must then not stand for it.
PROMISES = _forms("""
    _ >= <digit> ;; _ != 7 ;; _ >= a ;; _ == a or _ != <digit>
""")

# In a generator, and in the code that drives it.
YIELDS = _forms("""
    yield <int> ;; c = (yield <int>) or c ;; yield from range(<int>) ;; yield from steps(<int>)
    yield from <list> ;; c += len([(yield a), (yield c)])
""")
RESUMPTIONS = _forms("""
    c = next(job) ;; c = next(job, <int>) ;; c = next(job, <int>) ;; c = job.send(<int>)
    c = job.throw(IndexError) ;; c = job.throw(ValueError(<int>)) ;; job.close() ;; p = <int> in job
""")

COMPOUNDS = _paragraphs("""
    try:
        <block>
    except LookupError:
        <block>

    try:
        <block>
    except (ValueError, ArithmeticError) as error:
        c = len(error.args)
    else:
        <block>

    try:
        <block>
    except Exception:
        <block>

    try:
        <block>
    finally:
        <block>

    try:
        <block>
        if <bool>:
            raise Refusal(<int>)
    except Refusal as error:
        c = error.code
    except IndexError:
        <block>
        raise

    try:
        <block>
    except BaseException:
        <block>
        raise
    finally:
        <block>

    try:
        <block>
    except StopIteration as error:
        c = error.value or 0

    with suppress(LookupError, ZeroDivisionError):
        <block>

    with Guard(<bool>) as c:
        <block>

    with raised_by(<int>):
        <block>

    if <bool>:
        late = <int>
    <block>
    c += late

    late = <int>
    if <bool>:
        del late
    <block>
    c += late

    match <int>:
        case 0 | 2:
            <block>
        case c if <bool>:
            <block>

    match <int>, <bool>:
        case (1, _) | (_, False):
            <block>
        case c, True:
            <block>

    match <list>:
        case []:
            <block>
        case [c, *ys, 1]:
            <block>

    match <tuple>:
        case (c,) | (0, c, *_):
            <block>

    match <str>:
        case 'a' | '':
            <block>

    match <dict>:
        case {0: c, **e}:
            <block>

    match <maybe>:
        case None:
            <block>
        case int(c):
            <block>

    match <mixed>:
        case bool() | str():
            <block>
        case (a, c) if a < c:
            <block>
        case int() as c:
            <block>

    match <colour>:
        case Colour.RED | Colour.GREEN:
            <block>

    match <point>:
        case Point(0, c) | Point(left=c, top=1):
            <block>

    match <entry>:
        case Entry(c, None):
            <block>

    match <box>:
        case Twice(size=c):
            <block>
""")
