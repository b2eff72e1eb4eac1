#: check length_by_listing => bug RecursionError
#: check last_key_of_an_ordered_dict => proved
#: check earlier_key_of_an_ordered_dict => bug RuntimeError
#: check attribute_added_in_a_loop => bug RuntimeError
#: check view_of_attributes => proved
#: check slot_over_a_default => bug AttributeError
#: check default_over_a_slot => bug AttributeError
#: check enter_of_an_instance => proved
#: check member_as_a_mapping => bug TypeError
#: check names_of_a_subclass => proved
#: check unhashable_class => bug TypeError
#: check stop_inside_a_context => bug StopIteration
#: check index_that_failed_once => bug KeyError
#: check keywords_before_a_spread => proved
#: check keywords_of_a_subclass => proved
#: check copy_through_a_subclass => bug TypeError
#: check arguments_of_an_os_error => bug IndexError
#: check cause_that_is_no_exception => bug TypeError
#: check list_popped_from_an_empty_dict => proved
#: check log_without_a_message => bug TypeError
#: check log_with_a_wrong_option => bug
"""Corners of the data model, where the obvious reading is not CPython's."""

import collections
import contextlib
import copy
import enum
import logging


class Plain:
    size = 1


def length_by_listing():
    class Bag:
        def __iter__(self):
            return iter([1])

        def __len__(self):
            return len(list(self))

    return len(Bag())


def last_key_of_an_ordered_dict(key: int):
    for walk in iter, reversed, collections.OrderedDict.values:
        table = collections.OrderedDict({key: key})
        for each in walk(table):
            del table[each]


def earlier_key_of_an_ordered_dict():
    table = collections.OrderedDict(a=1, b=2)
    for key in table:
        del table[key]


def attribute_added_in_a_loop():
    holder = Plain()
    holder.first = 1
    for name, value in vars(holder).items():
        setattr(holder, name + "_again", value)


def view_of_attributes():
    holder = Plain()
    names = vars(holder).keys()
    holder.first = 1
    assert list(names) == ["first"] and names == {"first"} and {"a"} | names == {"a", "first"}


def slot_over_a_default():
    class Slotted(Plain):
        __slots__ = ("size",)

    return Slotted().size


def default_over_a_slot():
    class Slotted:
        __slots__ = ("size",)

    class Fixed(Slotted):
        __slots__ = ()
        size = 1

    Fixed().size = 2


def enter_of_an_instance():
    manager = contextlib.nullcontext(1)
    manager.__enter__ = lambda: 0
    with manager as entered:
        return 1 // entered


def member_as_a_mapping():
    return "no field" % enum.Enum("Color", "RED").RED  # noqa: F507


def names_of_a_subclass():
    class Queue(collections.deque):
        _maxlen = 1

    queue = Queue([1, 2])
    queue._items = None
    return queue[1], 1 // Queue._maxlen


def unhashable_class():
    class Alike(type):
        def __eq__(cls, other):
            return True

    return {Alike("Key", (), {})}


def stop_inside_a_context():
    @contextlib.contextmanager
    def managed():
        yield

    with managed():
        next(iter([]))


def index_that_failed_once():
    class Sparse:
        def __getitem__(self, at):
            return {}[at]

    items = iter(Sparse())
    with contextlib.suppress(KeyError):
        next(items)
    next(items, None)


def keywords_before_a_spread():
    items = [0, 1, 2]
    assert (lambda first, second, last: last)(*items, last=items.pop()) == 2


def keywords_of_a_subclass():
    class Zeroes(dict):
        def __getitem__(self, key):
            return 0

    return (lambda size: 1 // size)(**Zeroes(size=1))


def copy_through_a_subclass():
    class Bounded(collections.OrderedDict):
        def __init__(self, limit):
            super().__init__()

    return copy.deepcopy(Bounded(1))


def arguments_of_an_os_error():
    class FailureError(OSError):
        def __init__(self, text):
            self.text = text

    return FailureError("text").args[0]


def cause_that_is_no_exception():
    ValueError().__cause__ = Plain()


def list_popped_from_an_empty_dict():
    return {}.pop([], None)


def log_without_a_message():
    logging.getLogger("name").info()


def log_with_a_wrong_option():
    logging.getLogger("name").error("text", reason=1)
