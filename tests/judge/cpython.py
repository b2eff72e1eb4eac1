"""Runs the programs under test in this interpreter, with their contracts enforced."""

import ast
import asyncio
import contextlib
import copy
import dis
import functools
import gc
import importlib
import inspect
import io
import random
import re
import reprlib
import signal
import sys
import types
from collections.abc import Sequence
from dataclasses import dataclass
from unittest import mock

import deal

from .samples import Refused, Sampler

CONTRACT_LIBRARIES = ("deal", "icontract")


async def _drained(generator, yielded):
    items = []
    async for item in generator:
        items.append(item)
        yielded.append(fingerprint(item))
    return items


class OutOfPatience(BaseException):
    pass


@dataclass
class Run:
    """How a call ended.

    `outcome` is `return`, `exception`, `excluded` (by the precondition) or `endless`. `failure` is
    what `check` has to report: an exception's class, `postcondition`, or `contract` where a
    decorator objected.
    """

    outcome: str
    value: object = None
    exception: str | None = None
    failure: str | None = None
    arguments: dict | None = None  # as the call left them
    yielded: Sequence = ()  # each item as it was then

    @property
    def behaviour(self):
        values = self.value, self.arguments, *self.yielded
        return self.outcome, self.exception, fingerprint(values)


@reprlib.recursive_repr()
def fingerprint(value):
    """Text that is equal for values of equal types and contents, whatever their addresses."""
    if isinstance(value, set | frozenset):
        return f"{type(value).__name__}{sorted(map(fingerprint, value))}"
    if type(value) in (list, tuple):
        return f"{type(value).__name__}{[*map(fingerprint, value)]}"
    if type(value) is dict:
        return f"dict{fingerprint([*value.items()])}"
    if type(value).__repr__ is object.__repr__:
        return f"{type(value).__name__}{fingerprint(getattr(value, '__dict__', {}))}"
    return repr(value)


def parts_of(root):
    """Every object that the root holds, at any depth."""
    seen, pending = {}, [root]
    while pending:
        value = pending.pop()
        if id(value) not in seen and not callable(value):
            seen[id(value)] = value
            pending += gc.get_referents(value)
    return seen.values()


def is_objection(error):
    return type(error).__module__.startswith(CONTRACT_LIBRARIES)


def clauses(documented, keyword):
    pattern = rf"^[ \t]*{keyword}(?:\[.*?\])?:[ \t]*(\S.*)$"
    return re.findall(pattern, documented.__doc__ or "", re.MULTILINE)


class Implications(ast.NodeTransformer):
    def visit_Call(self, call):
        self.generic_visit(call)
        is_implication = isinstance(call.func, ast.Name) and call.func.id == "implies"
        return ast.IfExp(*call.args, ast.Constant(True)) if is_implication else call


@functools.lru_cache(4096)
def compiled(expression):
    tree = ast.fix_missing_locations(
        Implications().visit(ast.parse(expression.strip(), mode="eval"))
    )
    return compile(tree, "<expression>", "eval")


def evaluate(expression, names):
    return eval(compiled(expression), {**names})


def hold(conditions, names):
    try:
        return all(evaluate(condition, names) for condition in conditions)
    except Exception:
        return False


@contextlib.contextmanager
def limited_cpu_time(seconds):
    def give_up(_signal, _frame):
        raise OutOfPatience

    previous = signal.signal(signal.SIGVTALRM, give_up)
    # It repeats, because the program may catch everything.
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)


@contextlib.contextmanager
def noting_entry(code):
    """Yields a list that is no longer empty once the code has started to run."""
    entered = []

    def profile(frame, _event, _argument):
        if frame.f_code is code:
            entered.append(True)
            sys.setprofile(None)

    sys.setprofile(profile)
    try:
        yield entered
    finally:
        sys.setprofile(None)


def import_root(path):
    return next(folder for folder in path.parents if not (folder / "__init__.py").exists())


def import_with_its_package(path):
    root = import_root(path)
    parts = path.with_suffix("").relative_to(root).parts
    with mock.patch.object(sys, "path", [str(root), *sys.path]), mock.patch.dict(sys.modules):
        return importlib.import_module(".".join(parts))


def import_program(path, tree=None):
    """A syntax tree, if one is given, stands for the text of the file."""
    if not tree and import_root(path) != path.parent:
        return import_with_its_package(path)
    module = types.ModuleType(f"program_{path.stem}")
    sys.modules[module.__name__] = module  # where dataclasses and typing look up names
    with contextlib.redirect_stdout(io.StringIO()):
        exec(compile(tree or path.read_bytes(), path, "exec"), vars(module))
    return module


class Function:
    """A function or method of a program, freshly imported."""

    patience_seconds = 1.0

    def __init__(self, path, qualified_name, tree=None):
        self.path = path
        module = import_program(path, tree)
        self.globals = vars(module)
        *outer, name = qualified_name.split(".")
        owner = functools.reduce(getattr, outer, module)
        accessor = "fget"
        if isinstance(owner, property):
            accessor, name = name, outer.pop()
            owner = functools.reduce(getattr, outer, module)
        if outer and name.startswith("__") and not name.endswith("__"):
            name = f"_{owner.__name__.lstrip('_')}{name}"
        member = getattr(owner, name)
        self.callable = getattr(member, accessor) if isinstance(member, property) else member
        is_method = isinstance(vars(owner)[name], types.FunctionType | property) and outer
        self.receiver = owner if is_method else None
        self.is_constructor = name == "__init__"
        self.signature = inspect.signature(self.callable)
        bases = owner.__mro__[1:] if self.receiver and not self.is_constructor else ()
        members = (vars(base).get(name) for base in bases)
        overridden = (getattr(m, accessor) if isinstance(m, property) else m for m in members)
        self.contracts = [self.callable, *filter(inspect.isfunction, overridden)]

    def parse(self, literals):
        return {name: evaluate(text, self.globals) for name, text in literals.items()}

    def random_inputs(self, count):
        sampler = Sampler(random.Random(0))
        for _ in range(count):
            with contextlib.suppress(Refused):
                yield sampler.arguments(self.callable, self.receiver)

    def run(self, inputs, twin=None):
        """Calls the function on a copy of the inputs, or on `twin`, whose sets keep their order."""
        arguments = twin or copy.deepcopy(inputs)
        built = type(arguments.pop("self")) if self.is_constructor and "self" in arguments else None
        try:
            with limited_cpu_time(self.patience_seconds), contextlib.redirect_stdout(io.StringIO()):
                if not self._admits(arguments):
                    return Run("excluded")
                return self._call(arguments, built, old=inputs)
        except OutOfPatience:
            return Run("endless")

    def _admits(self, arguments):
        nearest = next((each for each in self.contracts if clauses(each, "pre")), self.callable)
        names = self.globals | self._as_named_by(nearest, arguments)
        return hold(clauses(nearest, "pre"), names) and all(
            hold(clauses(cls, "inv"), self.globals | {"self": value})
            for value in parts_of(arguments)
            for cls in type(value).__mro__
            if cls.__module__ == self.globals["__name__"]
        )

    def _as_named_by(self, overridden, arguments):
        if overridden is self.callable:
            return arguments
        pairs = zip(
            inspect.signature(overridden).parameters, self.signature.parameters, strict=False
        )
        return {theirs: arguments[ours] for theirs, ours in pairs}

    def _keeps(self, documented, arguments, value, old):
        names = self.globals | self._as_named_by(documented, arguments)
        old = types.SimpleNamespace(**self._as_named_by(documented, old))
        return hold(
            clauses(documented, "post"), names | {"_": value, "__return__": value, "__old__": old}
        )

    def _call(self, arguments, built, old):
        bound = self.signature.bind_partial()
        bound.arguments.update(arguments)
        if self.is_constructor:
            bound.arguments["self"] = object.__new__(built or self.receiver)
        called = self.callable
        if inspect.ismethod(called) and "cls" in arguments:
            called = types.MethodType(called.__func__, arguments["cls"])
        yielded = []
        try:
            with noting_entry(inspect.unwrap(self.callable).__code__) as entered:
                value = called(*bound.args, **bound.kwargs)
                if inspect.iscoroutine(value):
                    value = asyncio.run(value)
                elif inspect.isasyncgen(value):
                    value = asyncio.run(_drained(value, yielded))
                elif inspect.isgenerator(value):
                    items, value = value, []
                    for item in items:
                        value.append(item)
                        yielded.append(fingerprint(item))
                elif type(value) is list:
                    yielded += map(fingerprint, value)  # so that it may equal a generator
        except (Exception, SystemExit) as error:
            by_contract = is_objection(error)
            if by_contract and not entered:
                return Run("excluded")
            # `deal.raises` wraps an objection of icontract as it does any other exception.
            is_wrapped = by_contract and is_objection(error.__cause__)
            name = type(error.__cause__ if is_wrapped else error).__name__
            failure = "contract" if by_contract else None if self._allows(error) else name
            return Run("exception", None, name, failure, arguments, yielded)
        kept = all(self._keeps(each, arguments, value, old) for each in self.contracts)
        return Run(
            "return",
            value,
            failure=None if kept else "postcondition",
            arguments=arguments,
            yielded=yielded,
        )

    def _allows(self, error):
        for contract in deal.introspection.get_contracts(self.callable):
            if isinstance(contract, deal.introspection.Raises):
                return type(error) in contract.exceptions
        listed = clauses(self.callable, "raises")
        if listed or clauses(self.callable, "post"):
            return any(isinstance(error, evaluate(f"({text},)", self.globals)) for text in listed)
        if isinstance(error, AssertionError):
            return False
        last = error.__traceback__
        while last.tb_next:
            last = last.tb_next
        code = last.tb_frame.f_code
        by_raise = dis.opname[code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
        return by_raise and code.co_filename == str(self.path)
