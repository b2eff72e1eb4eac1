"""Values as a debugger would show them, for the steps of a failing run."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_DEEPEST = 3
_MOST_ITEMS = 30


def shown(value: "Any", depth: int = 0) -> str:
    """`repr`, but with the attributes of an object that has no better one than its address."""
    kind: Any = type(value)
    if kind is list or kind is tuple:
        items = _joined([shown(item, depth + 1) for item in _few(value, depth)], len(value))
        if kind is list:
            return f"[{items}]"
        return f"({items},)" if len(value) == 1 else f"({items})"
    if kind is dict:
        pairs = [f"{key!r}: {shown(value[key], depth + 1)}" for key in _few(list(value), depth)]
        return "{" + _joined(pairs, len(value)) + "}"
    if kind.__repr__ is not object.__repr__:
        try:
            return repr(value)
        except AttributeError:  # its constructor is still at work
            pass
    state = vars(value)
    fields = [f"{name}={shown(state[name], depth + 1)}" for name in _few(list(state), depth)]
    return f"{kind.__name__}({_joined(fields, len(state))})"


def _few(items: "Any", depth: int) -> "Any":
    return items[: _MOST_ITEMS if depth < _DEEPEST else 0]


def _joined(texts: list[str], count: int) -> str:
    return ", ".join(texts if len(texts) == count else [*texts, "…"])
