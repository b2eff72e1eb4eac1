"""Plain data as source text: its literal, its type, and a condition that pins a name to it."""

import math
from typing import Any

SCALARS = (type(None), bool, int, float, str, bytes)
CONTAINERS = (tuple, list, set, frozenset, dict)


class NotPlainError(Exception):
    """The value is no data that a literal can describe."""


def literal(value: Any) -> str:
    kind = type(value)
    if kind is float and not math.isfinite(value):
        return f"float('{value}')"
    if kind is int and value.bit_length() > 10_000:
        return hex(value)
    if kind in SCALARS or kind is range or value is NotImplemented or value is ...:
        return ascii(value)
    if kind is slice:
        return f"slice{literal((value.start, value.stop, value.step))}"
    if kind is dict:
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if kind not in CONTAINERS:
        raise NotPlainError(kind.__name__)
    items = [literal(item) for item in value]
    if kind is tuple:
        return f"({items[0]},)" if len(items) == 1 else f"({', '.join(items)})"
    if kind is list:
        return f"[{', '.join(items)}]"
    return f"{kind.__name__}([{', '.join(sorted(items))}])"


def annotation_of(value: Any) -> str:
    """An annotation without unions. An empty container holds ints."""
    kind = type(value)
    if kind in SCALARS and value is not None:
        return kind.__name__
    if kind is dict:
        return f"dict[{_common(value)}, {_common(value.values())}]"
    if kind is tuple and len({annotation_of(item) for item in value}) > 1:
        return f"tuple[{', '.join(map(annotation_of, value))}]"
    if kind in CONTAINERS:
        return f"{kind.__name__}[{_common(value)}{', ...' if kind is tuple else ''}]"
    raise NotPlainError(kind.__name__)


def _common(items: Any) -> str:
    annotations = {annotation_of(item) for item in items} or {"int"}
    if len(annotations) > 1:
        raise NotPlainError("items of several types")
    return annotations.pop()


def pin(name: str, value: Any, has_union: bool) -> str:
    """True of `value` alone. `==` confuses 1 with True and 0.0 with -0.0, and misses an order."""
    kind = type(value)
    if value is None:
        return f"{name} is None"
    # The annotation `float` admits an int too.
    parts = [f"type({name}) is {kind.__name__}"] if has_union or kind is float else []
    if kind is float and math.isnan(value):
        parts.append(f"{name} != {name}")
    elif kind is float and value == 0:
        parts.append(f"{name} == 0 and copysign(1.0, {name}) == {math.copysign(1, value)}")
    elif kind is dict:
        parts += [f"len({name}) == {len(value)}"]
        parts += [pin(f"list({name})", list(value), has_union)]
        parts += [pin(f"{name}[{literal(k)}]", v, has_union) for k, v in value.items()]
    elif kind in (list, tuple):
        parts.append(f"len({name}) == {len(value)}")
        parts += [pin(f"{name}[{at}]", item, has_union) for at, item in enumerate(value)]
    elif kind in (set, frozenset):
        parts.append(f"len({name}) == {len(value)}")
        parts += sorted(f"{literal(item)} in {name}" for item in value)
        if value and all(type(item) is float for item in value):
            parts.append(f"all(type(item) is float for item in {name})")
    else:
        parts.append(f"{name} == {literal(value)}")
    return " and ".join(parts)
