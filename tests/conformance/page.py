"""Writes docs/modelled.md from the tables. Run it in tests/ as `python -m conformance.page`."""

import textwrap
from collections.abc import Iterable
from pathlib import Path

from conformance.table import Row, all_sections

PAGE = Path(__file__).parents[2] / "docs" / "modelled.md"
HEAD = """\
# What is modelled

Everything on this page works on constants and on symbolic values, and is compared with CPython 3.11
on both. A limit is listed under its section. A path that needs something that is not modelled ends
as `unsupported`, with its line.

The page is generated from the tables in `tests/conformance/tables`.
"""


def _listing(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in dict.fromkeys(names))


def _wrapped(paragraph: str, indent: str = "") -> str:
    return textwrap.fill(paragraph, 100, subsequent_indent=indent, break_on_hyphens=False) + "\n"


def _section(title: str, rows: list[Row]) -> str:
    limits: dict[str, list[str]] = {}
    for row in rows:
        if row.unsupported:
            limits.setdefault(f": {row.unsupported}", []).extend(row.names)
        if row.partial:
            limits.setdefault(f", on symbolic values: {row.partial}", []).extend(row.names)
    notes = [_wrapped(f"- {_listing(names)}{why}", "  ") for why, names in limits.items()]
    covered = _wrapped(_listing(name for row in rows for name in row.names))
    return f"\n## {title}\n\n{covered}" + ("\n" + "".join(notes) if notes else "")


def render() -> str:
    rows: dict[str, list[Row]] = {}
    for section in all_sections():
        rows.setdefault(section.title, []).extend(section.rows)
    return HEAD + "".join(_section(title, rows[title]) for title in sorted(rows, key=str.lower))


if __name__ == "__main__":
    PAGE.write_text(render(), encoding="utf-8")
