"""How a type says what its instances are, where its constructor's annotations do not.

A class of a model has a class method `__everypath_recipes__`, which takes the type's arguments
and gives a list of recipes. Any other type has a row in `runtime.library_recipes`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def type_name_of(make: Any) -> str:
    if isinstance(make, type):
        return make.__name__
    return "object"


class Recipe:
    """What `make` gives for any arguments of those annotations on which it does not raise."""

    def __init__(self, make: Any, /, *positional: Any, **keywords: Any) -> None:
        self.make = make
        self.names = ("",) * len(positional) + tuple(keywords)
        self.annotations = (*positional, *keywords.values())
        self.notation: str | Callable[[Any], str] = ""
        self.caveat = ""
        self.assumption = ""
        self.telltales: tuple[str, ...] = ()
        self.title = type_name_of(make)
        self.constructed: type | None = None  # `make` also takes the arguments of its constructor

    def written(self, notation: str | Callable[[Any], str]) -> Recipe:
        """The source of an instance, where that is no call of `make` by its name.

        `{0}` is an argument, `{*}` is all of them, `{module:name}` is imported, and `{{` is a
        brace. A function gets the instance, and gives such a text.
        """
        self.notation = notation
        return self

    def called(self, title: str) -> Recipe:
        """The name of the instances' class, where `make` is a function."""
        self.title = title
        return self

    def assuming(self, assumption: str, *telltales: str) -> Recipe:
        """Lists that with each proof that uses an instance.

        Code that mentions one of the telltales reckons with other instances, and is not proved.
        """
        self.assumption = assumption
        self.telltales = telltales
        return self

    def partial(self, caveat: str) -> Recipe:
        """Says which instances are left out, so that a path that uses one proves nothing."""
        self.caveat = caveat
        return self


class Between:
    """The annotation of the ints in a range, both ends included."""

    def __init__(self, lowest: int | None, highest: int | None) -> None:
        self.lowest = lowest
        self.highest = highest


between = Between


class Constant:
    """The annotation of one value."""

    def __init__(self, value: object) -> None:
        self.value = value


class Unbuildable:
    """The annotation of values that cannot be made. `why` completes "... cannot be built: "."""

    def __init__(self, why: str) -> None:
        self.why = why


class Partial:
    """The values of an annotation, where they are not all that a type has."""

    def __init__(self, annotation: object, caveat: str) -> None:
        self.annotation = annotation
        self.caveat = caveat


class Guessed:
    """The same, but a proof names them. With None for an annotation, nothing points to any type."""

    def __init__(self, annotation: object, label: str) -> None:
        self.annotation = annotation
        self.label = label


class Json:
    """The annotation of what `json.loads` can give."""
