"""The forms that random programs are made of.

`<int>` stands for an expression of that type, `<$int>` for a variable, and `<digit>` for a small
constant. A form is used only in programs whose theme has every type that it names.
"""

ANNOTATIONS = {
    "int": "int",
    "bool": "bool",
    "float": "float",
    "str": "str",
    "tuple": "tuple[int, ...]",
    "list": "list[int]",
    "rows": "list[list[int]]",
    "dict": "dict[int, int]",
    "set": "set[int]",
    "maybe": "int | None",
    "box": "Box",
}

# The first name of a type is a parameter, and the second a local variable.
VARIABLES = {
    "int": ("a", "c"),
    "bool": ("p", "q"),
    "float": ("x", "y"),
    "str": ("s", "t"),
    "tuple": ("us", "vs"),
    "list": ("xs", "ys"),
    "rows": ("rows", "grid"),
    "dict": ("d", "e"),
    "set": ("seen", "kept"),
    "maybe": ("m", "o"),
    "box": ("box", "other"),
}

THEMES = [
    (),
    ("float",),
    ("str",),
    ("tuple",),
    ("list",),
    ("list",),
    ("list", "tuple"),
    ("list", "rows"),
    ("dict",),
    ("set",),
    ("dict", "set"),
    ("list", "dict"),
    ("maybe",),
    ("box",),
    ("box", "list"),
]


def _forms(text):
    return [form.strip() for line in text.splitlines() for form in line.split(";;") if form.strip()]


CONSTANTS = {
    "int": ["-2", "-1", "0", "1", "2", "3"],
    "bool": ["True", "False"],
    "float": ["0.0", "-0.0", "0.5", "-1.5", "2.0", "1e308"],
    "str": ["''", "'a'", "'ab'", "' '", "'1'", "'A b'"],
    "tuple": ["()", "(1,)", "(2, 0, 1)"],
    "list": ["[]", "[0]", "[2, 0, 1]"],
    "rows": ["[]", "[[0], [1, 2]]"],
    "dict": ["{}", "{1: 2, 0: 1}"],
    "set": ["set()", "{0, 2}"],
    "maybe": ["None", "1"],
    "box": ["Box(0)", "Twice(1)"],
}

EXPRESSIONS = {
    "int": _forms("""
        <int> + <int> ;; <int> - <int> ;; <int> * <digit> ;; <int> // <digit> ;; <int> % <digit>
        <digit> // <int> ;; -<int> ;; ~<int> ;; abs(<int>) ;; min(<int>, <int>) ;; max(<int>, <int>)
        <int> & 3 ;; <int> >> 1 ;; <int> + <bool> ;; <int> or <int> ;; <int> and <int>
        divmod(<int>, <digit>)[1] ;; len(range(<int>, <int>, <digit>)) ;; round(<int>, -1)
        sum(k for k in range(<int>) if k != <int>) ;; (lambda k: k - <$int>)(<int>)
        int(<float>) ;; round(<float>)
        len(<str>) ;; <str>.find(<str>) ;; <str>.count('a') ;; ord(<str>[<int>]) ;; int(<str>)
        <str>.rfind(<str>, <int>) ;; len(<str>.split())
        len(<tuple>) ;; <tuple>[<int>] ;; sum(<tuple>) ;; <tuple>.count(<int>) ;; max(<tuple>)
        len(<list>) ;; <list>[<int>] ;; <$list>.pop() ;; <$list>.pop(<int>) ;; sum(<list>)
        <list>.index(<int>) ;; min(<list>, default=<int>) ;; sum(k > <int> for k in <list>)
        next((k for k in <list> if k > <int>), <int>) ;; len(<rows>)
        len(<dict>) ;; <dict>[<int>] ;; <dict>.get(<int>, <int>) ;; <$dict>.pop(<int>, <int>)
        <$dict>.setdefault(<int>, <int>) ;; sum(<dict>.values()) ;; next(iter(<dict>))
        len(<set>) ;; sum(<set>) ;; max(<set>, default=<int>)
        <maybe> or <int> ;; <maybe> + 1
        <box>.size ;; <box>.grow(<int>) ;; <box>.half ;; len(<box>)
    """),
    "bool": _forms("""
        <int> < <int> ;; <int> <= <int> ;; <int> == <int> ;; <int> != <int> ;; not <bool>
        <int> < <int> <= <int> ;; <bool> and <bool> ;; <bool> or <bool> ;; <bool> ^ <bool>
        <int> in range(<int>, <int>) ;; <int> in (<int>, <int>)
        any(k == <int> for k in range(<int>))
        <float> < <float> ;; <float> == <float> ;; <float> >= <int> ;; bool(<float>)
        <str> == <str> ;; <str> < <str> ;; <str> in <str> ;; <str>.startswith(<str>)
        <str>.endswith(<str>) ;; <str>.isdigit() ;; all(h != 'a' for h in <str>)
        <tuple> == <tuple> ;; <tuple> <= <tuple> ;; <int> in <tuple>
        <list> == <list> ;; <list> < <list> ;; <int> in <list> ;; <$list> is <$list> ;; not <list>
        all(k > <int> for k in <list>) ;; any(<digit> // k == <int> for k in <list>)
        all(<$list>[k] <= <int> for k in range(<int>)) ;; all(<list>) ;; <list> in <rows>
        any(j == k for j, k in zip(<list>, <list>)) ;; all(len(r) > <int> for r in <rows>)
        <int> in <dict> ;; <dict> == <dict> ;; <int> in <dict>.values() ;; not <dict>
        all(j <= k for j, k in <dict>.items())
        <int> in <set> ;; <set> <= <set> ;; <set> == <set> ;; <set>.isdisjoint(<set>)
        any(k > <int> for k in <set>)
        <maybe> is None ;; <maybe> == <maybe> ;; isinstance(<maybe>, int)
        <box> is <box> ;; <box> == <box> ;; isinstance(<box>, Twice) ;; bool(<box>)
    """),
    "float": _forms("""
        <float> + <float> ;; <float> - <digit> ;; <float> * 2.0 ;; 1.0 / <float> ;; -<float>
        abs(<float>) ;; max(<float>, <float>) ;; float(<bool>) ;; <int> / 2 ;; <float> or <float>
    """),
    "str": _forms("""
        <str> + <str> ;; <str>[<int>] ;; <str>[<int>:] ;; <str>[<int>:<int>] ;; <str>[::-1]
        <str> * <digit> ;; str(<int>) ;; f"{<$int>}-{<$str>}" ;; <str>.strip() ;; <str>.upper()
        <str>.replace('a', <str>) ;; <str>.partition(' ')[2] ;; <str>.removeprefix(<str>)
        <str>.zfill(<int>) ;; <str>.join([<str>, <str>]) ;; <str> or <str>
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
    """),
    "rows": _forms("""
        [<list>, <list>] ;; [<list>] * <int> ;; <rows> + <rows> ;; <rows>[<int>:] ;; <rows>[::-1]
        [r[:] for r in <rows>]
    """),
    "dict": _forms("""
        {<int>: <int>, <int>: <int>} ;; dict(<dict>) ;; <dict> | <dict> ;; {**<dict>, <int>: <int>}
        {k: j for j, k in <dict>.items()} ;; dict.fromkeys(<list>, <int>)
    """),
    "set": _forms("""
        {<int>, <int>} ;; <set> | <set> ;; <set> & <set> ;; <set> - <set> ;; <set> ^ <set>
        <set>.copy() ;; {k % 2 for k in <set>} ;; set(<dict>)
    """),
    "maybe": _forms("<int> ;; <maybe> and <maybe> ;; {0: 1}.get(<int>)"),
    "box": _forms("Box(<int>) ;; Twice(<int>) ;; <box> + <box>"),
}

STATEMENTS = _forms("""
    <$int> += <int> ;; <$int>, <$int> = <int>, <int> ;; assert <bool> ;; total += <int>
    <$float> -= <float> ;; <$str> += <str> ;; <$tuple> += (<int>,) ;; <$int>, *_ = <tuple>
    <$list>[<int>] = <int> ;; <$list>[<int>] += 1 ;; del <$list>[<int>] ;; <$list>.reverse()
    <$list>.sort() ;; <$list>.remove(<int>) ;; <$list>.clear() ;; <$int>, <$int> = <list>
    del <$list>[<int>:<int>] ;; <$list> = <$list> ;; <$rows>[<int>][<int>] = <int>
    <$rows>[<int>] = <list> ;; <$rows>.reverse()
    <$dict>[<int>] = <int> ;; <$dict>[<int>] += 1 ;; del <$dict>[<int>] ;; <$dict>.update(<dict>)
    <$dict>.popitem() ;; <$dict> = <$dict>
    <$set>.add(<int>) ;; <$set>.discard(<int>) ;; <$set>.remove(<int>) ;; <$set> -= <set>
    <$set> |= <set> ;; <$set> = <$set>
    <$box>.size = <int> ;; <$box>.size -= 1 ;; <$box>.grow(<int>) ;; <$box> = <$box>
""")

# Not used inside a loop over a list, which might then never end.
GROWING_STATEMENTS = _forms("""
    <$list>.append(<int>) ;; <$list>.insert(<int>, <int>) ;; <$list> += <list>
    <$list>[<int>:<int>] = <list> ;; <$rows>.append(<list>) ;; <$rows>[<int>].append(<int>)
""")

LOOPS = _forms("""
    for i in range(<$int>) ;; for i in range(<$int>) ;; for i in range(<int>, <int>, <digit>)
    for i in steps(<int>) ;; for i in <tuple> ;; for i in <$list> ;; for i in reversed(<$list>)
    for i, <$int> in enumerate(<list>) ;; for i, <$list> in enumerate(<rows>) ;; for i in <$dict>
    for i, <$int> in <$dict>.items() ;; for i in sorted(<set>) ;; for i in map(ord, <str>)
""")

# Questions about the variables that change nothing.
CLAIMS = _forms("""
    <$int> >= <digit> ;; <$int> <= <digit> ;; <$int> != <digit> ;; <$int> <= <$int> + <digit>
    <$int> % 2 == 0 ;; <$bool> or <$int> != <digit> ;; total != <digit>
    <$float> == <$float> ;; <$float> != <digit> ;; <$float> <= <$float>
    len(<$str>) != <digit> ;; <$str> != 'ab' ;; len(<$str>) <= len(<$str>) ;; 'b' not in <$str>
    len(<$tuple>) != <digit> ;; <digit> not in <$tuple> ;; <$tuple>[-1:] != (<digit>,)
    len(<$list>) != <digit> ;; len(<$list>) <= len(<$list>) ;; <digit> not in <$list>
    all(k >= <digit> for k in <$list>) ;; <$list>[:1] != [<digit>] ;; sum(<$list>) != <digit>
    len(<$rows>) != <digit> ;; all(len(r) != <digit> for r in <$rows>)
    len(<$dict>) != <digit> ;; <digit> not in <$dict> ;; <$dict>.get(<digit>) != <digit>
    len(<$set>) != <digit> ;; <digit> not in <$set> ;; <$set> <= <$set>
    <$maybe> is not None ;; <$maybe> != <digit> ;; <$box>.size != <digit>
""")

GENERATOR = """
def steps(n: int):
    for k in range(n):
        if k % 3 != 1:
            yield k
    yield -1
"""

CLASSES = """
class Box:
    def __init__(self, size):
        self.size = size

    def grow(self, by):
        self.size += by
        return self.size

    @property
    def half(self):
        return self.size // 2

    def __len__(self):
        return self.size

    def __add__(self, other):
        return self if other.size == 0 else Box(self.size + other.size)

    def __eq__(self, other):
        return self.size == other.size


class Twice(Box):
    def grow(self, by):
        return super().grow(2 * by)
"""
