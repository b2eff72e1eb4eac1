"""Callbacks, protocols and abstract classes: objects whose calls return any value of their type.

The answers of each method are a part of the input, a tuple of any length, and a path that needs
more than it has is left to a longer one. A reproducer hands that tuple to a `mock.Mock`.
"""

from __future__ import annotations

from _native import (
    assume,
    definition,
    make_class,
    make_instance,
    over_approximate,
    own_attributes,
    set_own,
    under_approximate,
    unsupported,
)
from runtime.annotations import Member, Result, annotations_in, is_protocol, name_of, parts_of
from runtime.recipes import Recipe

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WELL_BEHAVED = "a collaborator keeps to its annotations and its docstring, and changes nothing"
_ATTRIBUTES = "the attributes of a callback are not known"
_COROUTINE = 0x80  # among the flags of code
_NO_MEMBERS = ("__init__", "__init_subclass__", "__subclasshook__", "__class_getitem__", "__new__")


class Answers:
    __everypath_is_collaborator__ = True
    __everypath_is_any_callable__ = True
    __everypath_shown_name__ = "Mock"

    def __init__(self, answers: tuple[Any, ...]) -> None:
        self.answers = answers
        self.given = 0

    def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self.take()

    def __getattr__(self, name: str) -> Any:
        over_approximate(_ATTRIBUTES)
        if not name.startswith("__"):
            under_approximate(_ATTRIBUTES)
        if name in ("__name__", "__qualname__"):
            under_approximate("a callback may have no name")
            return "callback"
        raise AttributeError(name)

    def __dir__(self) -> list[str]:
        over_approximate(_ATTRIBUTES)
        under_approximate(_ATTRIBUTES)
        return [*dir(object), "__call__"]

    def take(self) -> Any:
        at = self.given
        assume(0 <= at < len(self.answers))
        self.given = at + 1
        answer = self.answers[at]
        if isinstance(answer, BaseException):
            set_own(answer, "__everypath_is_refusal__", True)
            raise answer
        return answer


class AwaitedAnswers(Answers):
    async def __call__(self, /, *arguments: object, **keywords: object) -> Any:
        return self.take()


class _LeftBehind:
    """Stands in a class for the hidden state of its instances, which no copy takes along."""

    def __get__(self, instance: object, owner: object = None) -> None:
        unsupported("a copy of an input whose class is abstract is not modelled")


def _series(annotation: object) -> Any:
    return tuple[annotation, ...]  # type: ignore[valid-type]


def _mock_of(answers: type, hole: int) -> str:
    mock = "AsyncMock" if answers is AwaitedAnswers else "Mock"
    return f"{{unittest.mock:{mock}}}(side_effect={{{hole}}})"


def _answers_for(method: Any) -> type:
    function = getattr(method, "__func__", method)
    is_async = type(function).__name__ == "function" and function.__code__.co_flags & _COROUTINE
    return AwaitedAnswers if is_async else Answers


def callback(result: Any) -> Recipe:
    """`Callable[..., result]`."""
    origin, arguments = parts_of(result)
    answers = AwaitedAnswers if name_of(origin) in ("Awaitable", "Coroutine") else Answers
    if answers is AwaitedAnswers:
        result = arguments[-1] if arguments else object
    recipe = Recipe(answers, _series(result)).written(_mock_of(answers, 0))
    return recipe.called("Mock").assuming(_WELL_BEHAVED)


def open_members(cls: Any) -> dict[str, tuple[type, Any]]:
    """For each name that an implementation must define: where it is declared, and as what."""
    abstract = own_attributes(cls).get("__abstractmethods__", ())
    found: dict[str, tuple[type, Any]] = {}
    for ancestor in cls.__mro__[::-1]:
        is_interface = is_protocol(ancestor) and is_protocol(cls)
        for name in annotations_in(ancestor) if is_interface else ():
            found[name] = (ancestor, None)
        for name, member in own_attributes(ancestor).items():
            is_method = type(member).__name__ in (
                "function",
                "property",
                "classmethod",
                "staticmethod",
            )
            if name in abstract or (is_interface and is_method and name not in _NO_MEMBERS):
                found[name] = (ancestor, member)
    return found


def _reader(name: str, is_data: bool) -> Any:
    """What the class of a collaborator has under that name."""

    def read(self: object) -> Any:
        return getattr(self, f"__everypath_{name}")

    def write(self: object, value: object) -> None:
        set_own(self, f"__everypath_{name}", value)

    def answer(self: object, /, *arguments: object, **keywords: object) -> Any:
        return read(self)()

    return property(read, write) if is_data else answer


def _further_attribute(self: object, name: str) -> Any:
    if not name.startswith("_"):
        under_approximate("a collaborator may have more attributes than its class declares")
    raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")


def _source_of(cls: type) -> str:
    return f"{{{cls.__module__}:{cls.__qualname__}}}"


def collaborator(cls: Any, is_blank: bool = False) -> Recipe:
    """An instance of a subclass that defines all that `cls` leaves open."""
    members = open_members(cls)
    is_data = {
        name: member is None or isinstance(member, property)
        for name, (_, member) in members.items()
    }
    namespace = {name: _reader(name, is_data[name]) for name in members}
    namespace |= {f"__everypath_{name}": _LeftBehind() for name in members}
    if definition(cls, "__getattr__") is None:
        namespace["__getattr__"] = _further_attribute
    answers = {name: _answers_for(member) for name, (_, member) in members.items()}
    title = f"Some{cls.__name__}"
    subclass = make_class(type(cls), title, (cls,), {**namespace, "__module__": cls.__module__})
    set_own(subclass, "__abstractmethods__", frozenset())
    set_own(subclass, "_is_protocol", False)
    is_initialised = not is_blank and not is_protocol(cls)

    def make(*parts: Any, **keywords: Any) -> Any:
        made = make_instance(subclass)
        for name, part in zip(members, parts, strict=False):
            set_own(made, f"__everypath_{name}", part if is_data[name] else answers[name](part))
        if is_initialised:
            made.__init__(*parts[len(members) :], **keywords)
        return made

    annotations, entries = [], []
    for at, (name, (owner, member)) in enumerate(members.items()):
        declared = (
            Member(annotations_in(owner)[name], owner, name)
            if member is None
            else Result(member, owner, not is_data[name])
        )
        annotations.append(declared if is_data[name] else _series(declared))
        value = f"{{{at}}}" if is_data[name] else _mock_of(answers[name], at)
        entries.append(f"{name!r}: {value}")
    written = f"type({title!r}, ({_source_of(cls)},), {{{{{', '.join(entries)}}}}})"
    recipe = Recipe(make, *annotations).called(title).assuming(_WELL_BEHAVED)
    recipe.constructed = cls if is_initialised else None
    return recipe.written(f"object.__new__({written})" if is_blank else written + "({*})")


def least(interface: Any, content: object) -> Recipe:
    """An object with the operations of an abstract container and no others, around a real one."""
    names = sorted(interface.__abstractmethods__)

    def forwarding(name: str) -> Any:
        return lambda self, /, *arguments: getattr(self.__everypath_content__, name)(*arguments)

    title = f"Some{name_of(interface)}"
    namespace = {name: forwarding(name) for name in names}
    namespace["__everypath_content__"] = _LeftBehind()
    subclass = make_class(
        type(interface), title, (interface,), {**namespace, "__module__": "__main__"}
    )
    set_own(subclass, "__abstractmethods__", frozenset())

    def make(items: object) -> Any:
        made = make_instance(subclass)
        set_own(made, "__everypath_content__", items)
        return made

    entries = ", ".join([f"{name!r}: items.{name}" for name in names])
    base = f"{{collections.abc:{name_of(interface)}}}"
    written = f"(lambda items: type({title!r}, ({base},), {{{{{entries}}}}})())({{0}})"
    return Recipe(make, content).called(title).written(written)
