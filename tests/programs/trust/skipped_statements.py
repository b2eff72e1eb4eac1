#: check attribute_of_a_function => unsupported
#: check attribute_set_by_name => unsupported
#: check defaults_of_a_function => unsupported
#: check patched_library => unsupported
#: check patched_builtin => unsupported
#: check callback_run_later => bug|unsupported
#: check generator_resumed => unsupported
#: check defined_and_called_at_once => unsupported
#: check defined_and_called_later => unsupported
#: check only_named_by_a_skipped_definition => proved
#: check passed_to_a_library => proved
"""Top-level statements that are not modelled, and that change more than the names in them."""

import math
import pyexpat

ZERO = pyexpat.version_info[0] * 0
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
counted.calls = ZERO
setattr(tagged, "tag", ZERO)  # noqa: B010
defaulted.__defaults__ = (ZERO,)
pyexpat.ParserCreate().CommentHandler = passed_to_a_library

parser = pyexpat.ParserCreate()
parser.EndCdataSectionHandler = lower_flag
flag = 1
parser.Parse("<a><![CDATA[]]></a>")

generator = resumable()
next(generator)
pyexpat.EXPAT_VERSION and next(generator)

if pyexpat.EXPAT_VERSION:

    def clear_first():
        first.clear()

    clear_first()

if pyexpat.EXPAT_VERSION:

    def clear_second():
        second.clear()


clear_second()

if not pyexpat.EXPAT_VERSION:
    import builtins

    builtins.abs = math.floor = lambda x: 0

if pyexpat.EXPAT_VERSION:

    def never_called():
        untouched.clear()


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
