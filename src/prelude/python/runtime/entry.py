"""What the machine and the defaults of built-in types hand over to."""

from _native import recall, remember, set_own

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


def drain(generator: "Iterator[object]") -> list[object]:
    items: list[object] = []
    try:
        if recall("watches_yields"):
            _drain_watching(generator, items)
        else:
            items.extend(generator)
    except BaseException as error:
        set_own(error, "__everypath_yielded__", items)  # which `diff` compares
        raise
    return items


def watch_yields() -> None:
    """From now on `drain` tells how an item changed after it was yielded, which a caller sees."""
    remember("watches_yields", True)


def _drain_watching(generator: "Iterator[object]", items: list[object]) -> None:
    histories: list[Any] = []
    try:
        for item in generator:
            for history in histories:
                history.update(f"by item {len(items)}")
            if type(item) not in (int, bool, float, str, bytes) and item is not None:
                from runtime.likeness import History

                histories.append(History(item, len(items)))
            items.append(item)
    finally:
        for history in histories:
            history.update("by the end")
            items[history.position] = history.told()


def as_in_a_generator(body: "Callable[[object], object]", item: object) -> object:
    try:
        return body(item)
    except StopIteration as stop:
        raise RuntimeError("generator raised StopIteration") from stop


def differ(equal: "Callable[[object, object], bool]", left: object, right: object) -> bool:
    return not equal(left, right)


def construct(blank: object, /, *arguments: object, **keywords: object) -> object:
    """Calls the class, as a test does, where the analysis calls its `__init__` alone."""
    return type(blank)(*arguments, **keywords)
