"""What the machine and the defaults of built-in types hand over to."""

from _native import set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator


def drain(generator: "Iterator[object]") -> list[object]:
    items: list[object] = []
    try:
        items.extend(generator)
    except BaseException as error:
        set_own(error, "__everypath_yielded__", items)  # which `diff` compares
        raise
    return items


def as_in_a_generator(body: "Callable[[object], object]", item: object) -> object:
    try:
        return body(item)
    except StopIteration as stop:
        raise RuntimeError("generator raised StopIteration") from stop


def differ(equal: "Callable[[object, object], bool]", left: object, right: object) -> bool:
    return not equal(left, right)
