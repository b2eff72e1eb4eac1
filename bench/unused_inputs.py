"""What the parts of an input cost that no path reads."""

from .scaling import many_paths, prove_in_turns, written
from .session import Session, Table, seconds

CLASSES = """
from dataclasses import dataclass

@dataclass
class Wide:
    read: int
{fields}

"""
UNUSED = ("str", "list[float]", "dict[str, list[int]]", "Wide | None", "object")


def program(parameters: int, fields: int) -> str:
    unread = "".join(f"    field_{n}: list[str]\n" for n in range(fields))
    unused = "".join(f"unused_{n}: {UNUSED[n % len(UNUSED)]}, " for n in range(parameters))
    function = many_paths(5).replace("(", f"(wide: Wide, {unused}", 1)
    return CLASSES.format(fields=unread) + function.replace("= 0\n", "= 0 * wide.read\n", 1)


def inputs(session: Session) -> None:
    """The time of one function with 100,000 paths, with and without inputs that it ignores."""
    table = Table("unused inputs", "With", "Without", "With", "Added")
    rows = {"ten parameters": program(10, 0), "100 fields": program(0, 100)}
    plain = written(session, "plain.py", program(0, 0))
    for name, source in rows.items():
        if session.wants(name):
            files = (plain, written(session, "unused.py", source))
            commands = [session.check_command(f"{file}::digits", "--no-merge") for file in files]
            before, after = (cost.cpu for cost in prove_in_turns(session, name, commands))
            table.row(name, seconds(before), seconds(after), f"{after / before - 1:.1%}")
