#: check value_from_init => bug ValueError
#: check value_through_super => proved
#: check built_in_as_a_member => proved
#: check inverse_of_an_int_flag => proved
#: check attributes_of_a_member => bug AssertionError
#: check value_after_other_args => unsupported
#: check exit_with_a_tuple => proved
#: check two_spellings_of_a_list => bug AssertionError
#: check annotations_that_differ => proved
#: check too_many_types => bug TypeError
#: check optional_of_two => bug TypeError
#: check copy_of_a_proxy => bug RecursionError
#: check copy_of_dotted_keys => bug KeyError
#: check copy_of_frozen_slots => bug FrozenInstanceError
#: check copy_of_generated_slots => proved
#: check copy_through_new => bug TypeError
#: check copy_of_a_cycle => proved
#: check memo_by_id => unknown
#: check copy_of_a_mapping_proxy => bug TypeError
#: check namespaces_as_dicts => proved
#: check generated_doc => bug AssertionError
#: check metadata_of_a_field => bug TypeError
#: check descriptor_as_a_default => proved
#: check key_in_a_class => proved
#: check cached_under_a_property => proved
#: check arguments_of_a_partial => bug AttributeError
#: check heap_with_its_own_methods => proved
#: check deque_reversed_in_a_loop => proved
#: check pair_among_items => proved
#: check text_of_a_counter => proved
#: check traceback_of_a_callback => proved
#: check category_for_a_message => bug AssertionError
#: check level_in_lower_case => bug
#: check format_of_another_style => bug ValueError
"""Corners of the standard library where a simpler model gave another answer."""

import collections
import contextlib
import copy
import dataclasses
import enum
import functools
import heapq
import itertools
import logging
import math
import sys
import types
import typing
import warnings


def value_from_init():
    class Planet(enum.Enum):
        MARS = (4, "red")

        def __init__(self, place, color):
            self._value_ = place

    return Planet(4)


def value_through_super():
    class Level(enum.Enum):
        LOW = 1

        @property
        def value(self):
            return super().value + 1

        def name(self):
            return super().name.lower()

    assert Level.LOW.value == 2 and Level.LOW.name() == "low"


def built_in_as_a_member():
    class Step(enum.Enum):
        ROOT = math.sqrt

    assert len(Step) == 1


def inverse_of_an_int_flag():
    class Mode(enum.IntFlag):
        READ = 1
        REST = 6

    assert ~Mode.READ is Mode.REST


def attributes_of_a_member():
    assert "name" in vars(enum.Enum("Color", "RED").RED)


def value_after_other_args():
    stop = StopIteration(1)
    stop.args = (2,)
    assert stop.value == 2


def exit_with_a_tuple():
    try:
        sys.exit((1,))
    except SystemExit as error:
        assert error.code == 1


def two_spellings_of_a_list():
    assert typing.Optional[typing.List[int]] == list[int] | None


def annotations_that_differ():
    assert list[int] != list[str] and typing.Optional[int] == int | None


def too_many_types():
    return typing.List[int, str]


def optional_of_two():
    return typing.Optional[int, str]


def copy_of_a_proxy():
    class Proxy:
        def __init__(self, inner):
            self.inner = inner

        def __getattr__(self, name):
            return getattr(self.inner, name)

    copy.copy(Proxy([]))


def copy_of_dotted_keys():
    class Dotted(dict):
        __getattr__ = dict.__getitem__

    copy.deepcopy(Dotted(a=1))


def copy_of_frozen_slots():
    @dataclasses.dataclass(frozen=True)
    class Point:
        __slots__ = ("x",)
        x: int

    copy.copy(Point(1))


def copy_of_generated_slots():
    @dataclasses.dataclass(frozen=True, slots=True)
    class Point:
        x: int

    assert copy.deepcopy(Point(1)) == Point(1)


def copy_through_new():
    class Square(collections.namedtuple("Box", "width height")):
        def __new__(cls, side):
            return super().__new__(cls, side, side)

    copy.copy(Square(1))


def copy_of_a_cycle():
    class Node(dict):
        pass

    node = Node()
    node["parent"] = node
    twin = copy.deepcopy(node)
    assert twin["parent"] is twin


def memo_by_id():
    class Ring:
        def __deepcopy__(self, memo):
            twin = memo[id(self)] = Ring()
            twin.next = copy.deepcopy(self, memo)
            return twin

    twin = copy.deepcopy(Ring())
    assert twin.next is twin


def copy_of_a_mapping_proxy():
    copy.deepcopy(types.MappingProxyType({}))


def namespaces_as_dicts():
    holder = types.SimpleNamespace(a=1)
    names = vars(holder)
    names |= {"b": holder}
    assert list(reversed(names)) == ["b", "a"]
    assert repr(holder) == "namespace(a=1, b=namespace(...))"


def generated_doc():
    assert collections.namedtuple("Point", "x").__doc__ is None


def metadata_of_a_field():
    dataclasses.field().metadata["unit"] = "m"


def descriptor_as_a_default():
    class Stored:
        def __set_name__(self, owner, name):
            self.name = "_" + name

        def __get__(self, instance, owner):
            return getattr(instance, self.name, 0)

        def __set__(self, instance, value):
            setattr(instance, self.name, value)

    @dataclasses.dataclass
    class Item:
        count: int = dataclasses.field(default=Stored())

    assert Item(4).count == 4


def key_in_a_class():
    class Sorter:
        key = functools.cmp_to_key(lambda a, b: b - a)

    assert sorted([1, 2], key=Sorter().key) == [2, 1]


def cached_under_a_property():
    class Base:
        @functools.cached_property
        def items(self):
            return []

    class Derived(Base):
        @property
        def items(self):
            return super().items

    derived = Derived()
    assert derived.items is derived.items


def arguments_of_a_partial():
    functools.partial(max, 1).args = ()


def heap_with_its_own_methods():
    class Heap(list):
        def __getitem__(self, at):
            raise KeyError(at)

    heap = Heap([2])
    heapq.heappush(heap, 1)
    assert heapq.heappop(heap) == 1


def deque_reversed_in_a_loop():
    items = collections.deque([1, 2])
    for _ in items:
        items.reverse()
        items *= 1


def pair_among_items():
    assert [1, 2] in collections.ChainMap({1: 2}).items()


def text_of_a_counter():
    assert not repr(itertools.count()).startswith("<")


def traceback_of_a_callback():
    seen = []
    with contextlib.suppress(KeyError), contextlib.ExitStack() as stack:
        stack.push(lambda kind, error, traceback: seen.append(traceback is None))
        stack.callback({}.pop, 0)
    assert seen == [False]


def category_for_a_message():
    warnings.filterwarnings("ignore", DeprecationWarning)


def level_in_lower_case():
    logging.basicConfig(level="debug")


def format_of_another_style():
    logging.Formatter("{message}")
