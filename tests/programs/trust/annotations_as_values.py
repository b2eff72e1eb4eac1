#: run spellings => return None
#: run arguments => return None
#: run as_bases => return None
#: run roles_under_other_names => return None
#: check forward_reference => proved
#: check spread_arguments => proved
#: check as_inputs => bug IndexError
#: check empty_tuple => proved
"""What a program can tell about an annotation."""

import typing
from dataclasses import KW_ONLY as NAMED
from dataclasses import InitVar as Passed
from dataclasses import dataclass, fields
from typing import Annotated, Generic, List, Literal, Optional, Tuple, TypeVar, get_args
from typing import ClassVar as Shared

T = TypeVar("T")
Limit = Shared[int]


def spellings():
    assert list[int] == list[int] != List[int] == List[int] != List
    assert Optional[List[int]] != list[int] | None == Optional[list[int]]
    assert Annotated[int, "a"] != int and Annotated[int, "a"] != Annotated[int, "b"]
    assert Annotated[Annotated[int, 1], 2] == Annotated[int, 1, 2]
    assert Literal[1, 2] == Literal[2, 1] and Literal[1] != Literal[True]
    assert Tuple[()] != Tuple and typing.LiteralString is not str


def arguments():
    assert get_args(List[None]) == get_args(list[T][None]) == (type(None),)
    assert get_args(list[None]) == (None,) and get_args(Literal["a", None]) == ("a", None)
    assert get_args(Annotated[int, "a"]) == (int, "a") and Annotated[int, "a"].__args__ == (int,)
    assert List[int].__origin__ is list and get_args(List) == ()


def as_bases():
    class Stack(List[T], Generic[T]):
        pass

    class Row(List[int]):
        pass

    assert Stack.__bases__ == Row.__bases__ == (list, Generic) and Stack([1]) == Row([1])


def roles_under_other_names():
    @dataclass
    class Account:
        rate: Shared[int] = 2
        limit: Limit = 9
        opening: Passed[int] = 0
        _: NAMED
        owner: str = ""

    assert [(each.name, each.kw_only) for each in fields(Account)] == [("owner", True)]


def forward_reference() -> None:
    assert get_args(List["int"]) != ("int",)


def spread_arguments() -> None:
    assert typing.Callable[[int], str].__args__ == (int, str)


def as_inputs(rows: Annotated[List[Tuple[int, None]], "rows"], bare: List) -> int:
    return rows[0][0] + len(bare)


def empty_tuple(first: Tuple[()], second: tuple[()]) -> None:
    assert first == second == ()
