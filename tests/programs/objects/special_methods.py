#: run - => normal
"""Operators and protocols on instances."""


def raises(kind, action, *arguments, **keywords):
    try:
        action(*arguments, **keywords)
    except kind:
        return True
    return False


class Money:
    def __init__(self, cents):
        self.cents = cents

    def __add__(self, other):
        return Money(self.cents + other.cents) if isinstance(other, Money) else NotImplemented

    def __radd__(self, other):
        return self if other == 0 else NotImplemented

    def __neg__(self):
        return Money(-self.cents)

    def __eq__(self, other):
        return self.cents == other.cents if isinstance(other, Money) else NotImplemented

    def __lt__(self, other):
        return self.cents < other.cents

    def __hash__(self):
        return hash((self.cents, 1))

    def __bool__(self):
        return self.cents != 0

    def __repr__(self):
        return f"Money({self.cents})"

    def __call__(self, times=1):
        return self.cents * times


def check_operators():
    class Tip(Money):
        def __radd__(self, other):
            return "tip first"

    one, two = Money(1), Money(2)
    assert one + one == two and sum([one, two]) == Money(3) and (-one).cents == -1
    assert one + Tip(1) == "tip first" and [1] + Tip(1) == "tip first"
    assert one != two and two > one and one != 1 and max(one, two) is two
    assert raises(TypeError, lambda: one + 1) and raises(TypeError, lambda: one <= two)
    assert raises(TypeError, lambda: "a" + one) and raises(TypeError, lambda: ~one)
    total = one
    total += two
    assert total == Money(3) and one.cents == 1 and not Money(0) and two(times=2) == 4
    assert f"{one} {[two]} {one!r}" == "Money(1) [Money(2)] Money(1)" and "%s" % one == "Money(1)"
    assert {one: 1}[Money(1)] == 1 and len({one, Money(1), two}) == 2
    assert hash(one) == hash((1, 1)) and hash(-1) == -2 and hash(2**61) == 1 and hash(2.0) == 2


def check_defaults():
    class Plain:
        pass

    class Equal:
        def __eq__(self, other):
            return "yes"

    plain = Plain()
    assert plain == plain and plain != Plain() and plain in [plain] and plain
    assert (1 == Equal()) == "yes" and (Equal() != 1) is False and raises(TypeError, hash, Equal())
    for action in (len, iter, next, abs, lambda x: x[0], lambda x: 1 in x, lambda x: x(), int):
        assert raises(TypeError, action, plain)
    assert raises(TypeError, hash, []) and raises(TypeError, format, plain, "d")


def check_containers():
    class Squares:
        def __getitem__(self, at):
            if at > 3:
                raise IndexError
            return at * at

    class Countdown:
        def __init__(self, left):
            self.left = left

        def __iter__(self):
            return self

        def __len__(self):
            return self.left

        def __next__(self):
            if not self:
                raise StopIteration
            self.left -= 1
            return self.left

    assert list(Squares()) == [0, 1, 4, 9] and 4 in Squares() and 5 not in Squares()
    assert list(Countdown(3)) == [2, 1, 0] and next(Countdown(0), 9) == 9
    assert raises(ValueError, len, Countdown(-1)) and raises(TypeError, len, Countdown("a"))
    first, second = Countdown(2)
    assert (first, second) == (1, 0)


def check_built_in_bases():
    class Stack(list):
        def top(self):
            return self[-1]

    class Tally(dict):
        def __missing__(self, key):
            return 0

        def __setitem__(self, key, value):
            super().__setitem__(key.lower(), value)

    class Name(str):
        def __new__(cls, text):
            return super().__new__(cls, text.title())

    class Even(int):
        def __add__(self, other):
            return Even(int.__add__(self, other) // 2 * 2)

    stack = alias = Stack([1])
    stack += (2,)
    stack.append(3)
    assert stack is alias and stack == [1, 2, 3] and stack.top() == 3 and type(stack[:]) is list
    assert repr(stack) == "[1, 2, 3]" and [0] + stack == [0, 1, 2, 3] and len(stack) == 3
    tally = Tally(B=2)
    tally["A"] += 1
    assert tally == {"B": 2, "a": 1} and tally.get("z") is None and "z" not in tally
    name = Name("ada")
    assert name == "Ada" and name.upper() == "ADA" and {"Ada": 1}[name] == 1 and f"{name}" == name
    assert Even(4) + 3 == 6 and 3 + Even(4) == 7 and Even(4) * 2 == 8 and "abc"[Even(2)] == "c"
    assert Even(3).real == 3 and str(Even(2)) == "2" and Even(2) < 2.5 and abs(Even(-2)) == 2


def check_members_of_built_in_types():
    assert (1).__add__(2) == 3 and (1).__add__("a") is NotImplemented and [1].__len__() == 1
    assert list(map(str.upper, "ab")) == ["A", "B"] and raises(TypeError, str.upper, 1)
    assert max({"a": 2, "b": 1}, key={"a": 2, "b": 1}.__getitem__) == "a"
    assert dict.fromkeys("a") == {"a": None} and True.bit_length() == 1
    assert type({}.keys()).__name__ == "dict_keys" and iter([1]).__next__() == 1


check_operators()
check_defaults()
check_containers()
check_built_in_bases()
check_members_of_built_in_types()
