"""Hypothesis's search for an input on which a proved function fails."""

import builtins
import contextlib
import dis
import functools
import importlib
import inspect
import re
import sysconfig
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import hypothesis
from hypothesis import strategies

Result = dict[str, Any]

EXAMPLES = 50
JSON_VALUES = strategies.recursive(
    strategies.none() | strategies.booleans() | strategies.integers() | strategies.text(),
    lambda items: strategies.lists(items) | strategies.dictionaries(strategies.text(), items),
    max_leaves=4,
)
# A proof leaves out CPython's size limits, and the refusals of the outside world.
EXCUSED = (RecursionError, MemoryError, OSError, EOFError)
ANSWERS = {
    "__getitem__": LookupError,
    "__delitem__": LookupError,
    "__missing__": LookupError,
    "__getattr__": AttributeError,
    "__next__": StopIteration,
}


def module_name(file: str) -> str:
    relative = Path(file).resolve().relative_to(Path(sysconfig.get_path("purelib")).resolve())
    return ".".join(relative.with_suffix("").parts).removesuffix(".__init__")


def values_of(annotation: Any) -> strategies.SearchStrategy[Any]:
    """Hypothesis has no values for `Any`, and ill-behaved ones for `object`."""
    arguments = typing.get_args(annotation)
    if annotation in (Any, object) or isinstance(annotation, typing.TypeVar):
        return JSON_VALUES
    if typing.get_origin(annotation) is list and arguments:
        return strategies.lists(values_of(arguments[0]))
    if typing.get_origin(annotation) is dict and arguments:
        keys = strategies.text() if arguments[0] is Any else values_of(arguments[0])
        return strategies.dictionaries(keys, values_of(arguments[1]))
    return strategies.from_type(annotation)


class Attack:
    def __init__(self, result: Result) -> None:
        self.module = importlib.import_module(module_name(result["file"]))
        *outer, self.name = result["function"].split(".")
        self.owner: Any = functools.reduce(getattr, outer, self.module)
        member = inspect.getattr_static(self.owner, self.name)
        self.takes_self = bool(outer) and not isinstance(member, staticmethod | classmethod)
        self.function: Callable[..., Any] = getattr(member, "fget", None) or getattr(
            self.owner, self.name
        )
        self.guesses = dict(
            re.findall(r"^(\w+): (.*), by a guess$", "\n".join(result["assumptions"]), re.MULTILINE)
        )
        self.calls = 0
        self.failures: list[str] = []

    def argument(self, parameter: inspect.Parameter) -> strategies.SearchStrategy[Any]:
        """One that has no type and no guess was never looked at, so any value will do."""
        written = self.guesses.get(parameter.name, parameter.annotation)
        if written is parameter.empty:
            if Path(f"{self.module.__file__}i").exists():
                raise LookupError("its type is in a stub")
            return JSON_VALUES
        names = vars(builtins) | vars(typing) | vars(self.module)
        return values_of(eval(written, names) if isinstance(written, str) else written)

    def arguments(self) -> strategies.SearchStrategy[dict[str, Any]]:
        parameters = [
            each
            for each in inspect.signature(self.function).parameters.values()
            if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ]
        drawn: dict[str, strategies.SearchStrategy[Any]] = {}
        if self.name == "__new__":
            drawn[parameters.pop(0).name] = strategies.just(self.owner)
        elif self.takes_self:
            blank = strategies.builds(lambda: self.owner.__new__(self.owner))
            receivers = blank if self.name == "__init__" else strategies.from_type(self.owner)
            drawn[parameters.pop(0).name] = receivers
        drawn |= {each.name: self.argument(each) for each in parameters}
        return strategies.fixed_dictionaries(drawn)

    def is_failure(self, error: Exception) -> bool:
        if isinstance(error, (EXCUSED, ANSWERS.get(self.name, ()))):
            return False
        if isinstance(error, OverflowError) and re.search("ssize_t|index-sized", str(error)):
            return False
        documentation = f"{self.function.__doc__} {self.owner.__doc__}"
        if any(kind.__name__ in documentation for kind in type(error).__mro__[:-3]):
            return False
        last = error.__traceback__
        assert last is not None
        while last.tb_next:
            last = last.tb_next
        is_raised = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
        package = last.tb_frame.f_globals.get("__name__", "").partition(".")[0]
        is_own = package == self.module.__name__.partition(".")[0]
        return isinstance(error, AssertionError) or not (is_raised and is_own)

    def call(self, arguments: dict[str, Any]) -> None:
        bound = inspect.signature(self.function).bind_partial()
        bound.arguments.update(arguments)
        self.calls += 1
        try:
            value = self.function(*bound.args, **bound.kwargs)
            if inspect.isgenerator(value):
                list(value)
            elif inspect.iscoroutine(value):
                with contextlib.suppress(StopIteration):
                    value.send(None)
        except hypothesis.errors.HypothesisException:
            self.calls -= 1  # a part of the input that is drawn late could not be drawn
        except Exception as error:
            if self.is_failure(error):
                shown = {name: each for name, each in arguments.items() if name != "self"}
                self.failures.append(f"{shown!a} raises {error!a}")

    def run(self) -> None:
        settings = hypothesis.settings(
            max_examples=EXAMPLES,
            database=None,
            deadline=None,
            derandomize=True,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        attempt = settings(hypothesis.given(self.arguments())(lambda drawn: self.call(drawn)))
        # A constructor may refuse what is drawn for it.
        with contextlib.suppress(Exception):
            attempt()


def attack(result: Result) -> str | None:
    """The shortest failure; empty if there is none, and None if no input can be drawn."""
    try:
        attacker = Attack(result)
        # A module that is installed in compiled form has lost its annotations.
        if str(attacker.module.__file__).endswith(".py"):
            attacker.run()
    except Exception:
        return None
    return min(attacker.failures, key=len, default="") if attacker.calls else None
