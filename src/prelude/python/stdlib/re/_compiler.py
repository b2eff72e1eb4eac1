"""`re._compiler`. It compiles in C++, which leaves to `re._parser` what it does not read itself."""

from __future__ import annotations

from re import _constants, _parser
from re._constants import *  # type: ignore[import-not-found]  # noqa: F403

from _native import concrete, regex_compile, unsupported
from runtime.sequences import to_c_int
from stdlib._sre import make_pattern

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_FLAG_LETTERS = {2: "i", 4: "a", 8: "m", 16: "s", 32: "u", 256: "a"}
_UNICODE = 32
_ASCII = 256
_CASE_AND_LINES = 2 | 8 | 16
_TEMPLATE_OR_DEBUG = 1 | 128
_LARGEST_CODE = 2**32 - 1

_SPELLINGS = {
    "AT_BEGINNING": "^",
    "AT_BEGINNING_STRING": r"\A",
    "AT_BOUNDARY": r"\b",
    "AT_NON_BOUNDARY": r"\B",
    "AT_END": "$",
    "AT_END_STRING": r"\Z",
    "CATEGORY_DIGIT": r"\d",
    "CATEGORY_NOT_DIGIT": r"\D",
    "CATEGORY_SPACE": r"\s",
    "CATEGORY_NOT_SPACE": r"\S",
    "CATEGORY_WORD": r"\w",
    "CATEGORY_NOT_WORD": r"\W",
    "ANY": ".",
    "NEGATE": "^",
    "FAILURE": "(?!)",
}
_REPEAT_SUFFIXES = {"MAX_REPEAT": "", "MIN_REPEAT": "?", "POSSESSIVE_REPEAT": "+"}


def isstring(obj: object) -> bool:
    return isinstance(obj, (str, bytes))


def compile(p: Any, flags: Any = 0) -> Any:
    if not isstring(p):
        return _compile_tree(None, p, flags)
    compiled = regex_compile(p, flags) if type(flags) is int else None
    if compiled is None:
        return _compile_tree(p, _parser.parse(p, flags), flags)
    return make_pattern(p, *compiled)


def _compile_tree(source: Any, tree: Any, flags: Any) -> Any:
    flags = concrete(to_c_int(flags | tree.state.flags))
    if flags & _TEMPLATE_OR_DEBUG:
        unsupported("re.DEBUG and re.TEMPLATE are not modelled")
    names: list[str | None] = [None] * tree.state.groups
    for name, number in tree.state.groupdict.items():
        names[number] = name
    plain_flags = (flags & _CASE_AND_LINES) | (flags & _UNICODE or _ASCII)
    compiled = regex_compile(_spell(tree), plain_flags, len(names) - 1)
    if compiled is None:
        unsupported("this regular expression is not modelled")
    return make_pattern(source, compiled[0], flags, tuple(names))


def _spell(items: Any) -> str:
    """A parse tree as a pattern in the plainest syntax, with numbers for the names of groups."""
    return "".join([_spell_item(operator.name, operand) for operator, operand in items])


def _letter(code: int) -> str:
    return f"\\U{concrete(code):08x}"


def _flag_letters(flags: int) -> str:
    return "".join([letter for flag, letter in _FLAG_LETTERS.items() if flags & flag])


def _spell_item(operator: str, operand: Any) -> str:
    if operator == "LITERAL":
        return _letter(operand)
    if operator == "NOT_LITERAL":
        return f"[^{_letter(operand)}]"
    if operator == "RANGE":
        return f"{_letter(operand[0])}-{_letter(operand[1])}"
    if operator == "IN":
        return f"[{_spell(operand)}]"
    if operator == "BRANCH":
        return "(?:" + "|".join([_spell(option) for option in operand[1]]) + ")"
    if operator == "ATOMIC_GROUP":
        return f"(?>{_spell(operand)})"
    if operator == "SUBPATTERN":
        return _spell_group(*operand)
    if operator in _REPEAT_SUFFIXES:
        least, most, body = operand
        limit = "" if most == _constants.MAXREPEAT else concrete(most)
        return f"(?:{_spell(body)}){{{concrete(least)},{limit}}}{_REPEAT_SUFFIXES[operator]}"
    if operator in ("ASSERT", "ASSERT_NOT"):
        return _spell_look("=" if operator == "ASSERT" else "!", *operand)
    if operator == "GROUPREF":
        return f"(?P={concrete(operand)})"
    if operator == "GROUPREF_EXISTS":
        return f"(?({concrete(operand[0])}){_spell(operand[1])}|{_spell(operand[2] or ())})"
    name = operand.name if operator in ("AT", "CATEGORY") else operator
    if name not in _SPELLINGS:
        unsupported(f"{name} in a regular expression is not modelled")
    return _SPELLINGS[name]


def _spell_group(number: int | None, added: int, removed: int, body: Any) -> str:
    off = _flag_letters(removed)
    scoped = f"(?{_flag_letters(added)}{'-' if off else ''}{off}:{_spell(body)})"
    return f"(?P<{number}>{scoped})" if number else scoped


def _spell_look(sign: str, direction: int, body: Any) -> str:
    if direction >= 0:
        return f"(?{sign}{_spell(body)})"
    least, most = body.getwidth()
    if least > _LARGEST_CODE:
        raise _constants.error("looks too much behind")
    if least != most:
        raise _constants.error("look-behind requires fixed-width pattern")
    return f"(?<{sign}{_spell(body)})"
