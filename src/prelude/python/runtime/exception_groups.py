"""Exception groups, and what `except*` does with them."""

from __future__ import annotations

from _native import alias, exhausted, recursion_limit, set_own, share_raise_site, special
from runtime.versions import EXCEPT_STAR_RAISES_ONE_UNWRAPPED, GROUPS_SPLIT_BY_ANY_CALLABLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class BaseExceptionGroup(BaseException):
    __module__ = "builtins"
    __unmodelled__ = ()

    def __new__(cls, message: str, exceptions: Any, /) -> Any:
        if not isinstance(message, str):
            raise TypeError(
                f"BaseExceptionGroup.__new__() argument 1 must be str, not {type(message).__name__}"
            )
        if isinstance(exceptions, dict) or special(exceptions, "__getitem__") is None:
            raise TypeError("second argument (exceptions) must be a sequence")
        members = tuple(exceptions)
        if not members:
            raise ValueError("second argument (exceptions) must be a non-empty sequence")
        for at, member in enumerate(members):
            if not isinstance(member, BaseException):
                raise ValueError(f"Item {at} of second argument (exceptions) is not an exception")
        kind: Any = cls
        if all([isinstance(member, Exception) for member in members]):
            kind = ExceptionGroup if cls is BaseExceptionGroup else cls
        elif issubclass(cls, Exception):
            name = "an ExceptionGroup" if cls is ExceptionGroup else f"'{cls.__name__}'"
            raise TypeError(f"Cannot nest BaseExceptions in {name}")
        group = BaseException.__new__(kind, message, exceptions)
        set_own(group, "__everypath_group__", (message, members))
        return group

    __everypath_group__: tuple[str, tuple[Any, ...]]

    def __class_getitem__(cls, key: Any) -> Any:
        return alias(cls, key)

    @property
    def message(self) -> str:
        return self.__everypath_group__[0]

    @property
    def exceptions(self) -> tuple[Any, ...]:
        return self.__everypath_group__[1]

    def __str__(self) -> str:
        message, members = self.__everypath_group__
        return f"{message} ({len(members)} sub-exception{'s' if len(members) > 1 else ''})"

    def derive(self, exceptions: Any, /) -> Any:
        return BaseExceptionGroup(self.__everypath_group__[0], exceptions)

    def subgroup(self, condition: Any, /) -> Any:
        return _split(self, _as_test(condition), wants_rest=False)[0]

    def split(self, condition: Any, /) -> tuple[Any, Any]:
        return _split(self, _as_test(condition), wants_rest=True)


class ExceptionGroup(BaseExceptionGroup, Exception):
    __module__ = "builtins"
    __unmodelled__ = ()


def _are_exception_classes(condition: Any) -> bool:
    listed = condition if type(condition) is tuple else (condition,)
    return all([isinstance(each, type) and issubclass(each, BaseException) for each in listed])


def _is_caught(error: BaseException, classes: Any) -> bool:
    listed = classes if isinstance(classes, tuple) else (classes,)
    return any([each in type(error).__mro__ for each in listed])


def _as_test(condition: Any) -> Any:
    if _are_exception_classes(condition):
        return lambda error: _is_caught(error, condition)
    is_test = callable(condition) and not isinstance(condition, type)
    if is_test and (GROUPS_SPLIT_BY_ANY_CALLABLE or type(condition) is type(_as_test)):
        return condition
    raise TypeError("expected a function, exception type or tuple of exception types")


def _part_of(group: Any, members: list[Any]) -> Any:
    if not members:
        return None
    part = group.derive(members)
    if not isinstance(part, BaseExceptionGroup):
        raise TypeError("derive must return an instance of BaseExceptionGroup")
    part.__traceback__ = group.__traceback__
    part.__context__ = group.__context__
    part.__cause__ = group.__cause__
    if special(getattr(group, "__notes__", None), "__getitem__") is not None:
        part.__notes__ = list(group.__notes__)
    share_raise_site(group, part)
    return part


def _split(error: Any, test: Any, *, wants_rest: bool, depth: int = 0) -> tuple[Any, Any]:
    if depth >= recursion_limit():
        raise RecursionError("maximum recursion depth exceeded in exceptiongroup_split_recursive")
    if test(error):
        return error, None
    if not isinstance(error, BaseExceptionGroup):
        return None, error if wants_rest else None
    parts = [
        _split(member, test, wants_rest=wants_rest, depth=depth + 1) for member in error.exceptions
    ]
    matching = _part_of(error, [part for part, _ in parts if part is not None])
    return matching, _part_of(error, [rest for _, rest in parts if rest is not None])


def _leaves(error: Any) -> list[Any]:
    if not isinstance(error, BaseExceptionGroup):
        return [error]
    return [leaf for member in error.exceptions for leaf in _leaves(member)]


class Sorting:
    """An exception on its way through the `except*` clauses of one statement."""

    def __init__(self, caught: BaseException) -> None:
        self.caught = caught
        self.unhandled: Any = caught
        self.raised: list[BaseException] = []


def take(sorting: Sorting, classes: Any) -> Any:
    """The group that a clause handles; unbound if it has nothing to handle."""
    listed = tuple(classes) if isinstance(classes, tuple) else (classes,)
    if not _are_exception_classes(listed):
        raise TypeError("catching classes that do not inherit from BaseException is not allowed")
    if any([issubclass(each, BaseExceptionGroup) for each in listed]):
        raise TypeError("catching ExceptionGroups with except* is not allowed. Use except instead.")
    error, taken = sorting.unhandled, None
    if error is not None and _is_caught(error, listed):
        taken, sorting.unhandled = error, None
        if not isinstance(error, BaseExceptionGroup):
            taken = BaseExceptionGroup("", (error,))
            share_raise_site(error, taken)
    elif isinstance(error, BaseExceptionGroup):
        taken, rest = error.split(classes)
        sorting.unhandled = error if taken is None else rest
    if taken is None:
        return exhausted()
    return taken


def note(sorting: Sorting, error: BaseException) -> None:
    sorting.raised.append(error)


def _is_raised_again(error: BaseException, caught: BaseException) -> bool:
    return (
        error.__traceback__ is caught.__traceback__
        and error.__cause__ is caught.__cause__
        and error.__context__ is caught.__context__
    )


def remainder(sorting: Sorting) -> Any:
    """What the statement raises; unbound if nothing."""
    caught = sorting.caught
    left = sorting.raised + ([] if sorting.unhandled is None else [sorting.unhandled])
    if not left:
        return exhausted()
    if not isinstance(caught, BaseExceptionGroup):
        return left[0]
    fresh = [error for error in left if not _is_raised_again(error, caught)]
    kept = [leaf for error in left if _is_raised_again(error, caught) for leaf in _leaves(error)]
    if kept:
        is_kept = lambda error: any([error is leaf for leaf in kept])  # noqa: E731
        fresh.append(_split(caught, is_kept, wants_rest=False)[0])
    if len(fresh) == 1 and (kept or EXCEPT_STAR_RAISES_ONE_UNWRAPPED):
        return fresh[0]
    group = BaseExceptionGroup("", fresh)
    share_raise_site(fresh[0], group)
    return group
