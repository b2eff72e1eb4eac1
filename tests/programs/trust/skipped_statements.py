#: check attribute_of_a_function => unsupported
#: check attribute_set_by_name => unsupported
#: check defaults_of_a_function => unsupported
#: check defaulted => unsupported
#: check patched_library => unsupported
#: check patched_builtin => unsupported
#: check callback_run_later => unsupported
#: check generator_resumed => unsupported
#: check defined_and_called_at_once => unsupported
#: check defined_and_called_later => unsupported
#: check only_named_by_a_skipped_definition => proved
#: check passed_to_a_library => proved
"""Top-level statements that are not modelled, and that change more than the names in them."""

import math
import os
import sched

flag = resumed = 1
first, second, untouched = [1], [1], [1]


def counted():
    pass


def tagged():
    pass


def defaulted(n=1):
    return n


def lower_flag():
    global flag
    flag = 0


def resumable():
    global resumed
    yield
    resumed = 0
    yield


def passed_to_a_library(n: int) -> int:
    return n


counted.calls = tagged.tag = 1
counted.calls = len(os.sep) - 1
setattr(tagged, "tag", len(os.sep) - 1)  # noqa: B010
defaulted.__defaults__ = (len(os.sep) - 1,)
os.path.commonprefix([]) or repr(passed_to_a_library)

scheduler = sched.scheduler()
scheduler.enter(0, 0, lower_flag)
flag = 1
scheduler.run()

generator = resumable()
next(generator)
os.sep and next(generator)

if os.sep:

    def clear_first():
        first.clear()

    clear_first()

if os.sep:

    def clear_second():
        second.clear()


clear_second()

if os.sep:

    def never_called():
        untouched.clear()


if not os.sep:
    import builtins

    builtins.abs = math.floor = lambda x: 0


def attribute_of_a_function():
    return 1 // counted.calls


def attribute_set_by_name():
    return 1 // tagged.tag


def defaults_of_a_function():
    return 1 // defaulted()


def patched_library():
    return 1 // math.floor(1.5)


def patched_builtin():
    return 1 // abs(1)


def callback_run_later():
    return 1 // flag


def generator_resumed():
    return 1 // resumed


def defined_and_called_at_once():
    return first[0]


def defined_and_called_later():
    return second[0]


def only_named_by_a_skipped_definition():
    return untouched[0]
