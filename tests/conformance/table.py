"""What the modules in tables/ are written in."""

import importlib
import pkgutil
from dataclasses import dataclass
from pathlib import Path

from conformance.arguments import Annotated, Between, Domain, Samples, Text


@dataclass(frozen=True)
class Row:
    names: tuple[str, ...]
    code: str
    arguments: dict[str, Domain]
    partial: str
    unsupported: str
    wrong_types: bool


@dataclass(frozen=True)
class Section:
    """A type or a module. `setup` runs before the code of each row."""

    title: str
    rows: list[Row]
    setup: str = ""


def row(
    names: str,
    code: str,
    /,
    *,
    partial: str = "",
    unsupported: str = "",
    wrong_types: bool = True,
    **arguments: str | Domain,
) -> Row:
    domains = {
        name: Annotated(domain) if isinstance(domain, str) else domain
        for name, domain in arguments.items()
    }
    return Row(tuple(names.split(", ")), code, domains, partial, unsupported, wrong_types)


def between(low: int, high: int) -> Domain:
    return Between(low, high)


def text(alphabet: str) -> Domain:
    return Text(alphabet)


def samples(*expressions: str) -> Domain:
    return Samples(expressions)


def all_sections() -> list[Section]:
    modules = pkgutil.iter_modules([str(Path(__file__).parent / "tables")])
    return [
        section
        for name in sorted(module.name for module in modules)
        for section in importlib.import_module(f"conformance.tables.{name}").SECTIONS
    ]
