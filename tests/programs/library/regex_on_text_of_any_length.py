#: check number_after_prefix => proved
#: check version_parts --timeout 60 => proved
#: check optional_part => bug TypeError
#: check month_of => bug IndexError
#: check leading_blanks => proved
#: check digits_are_found => proved
#: check nothing_found => proved
#: check identifier_of => proved
#: check without_blanks => proved
#: check initials => proved
#: check second_field => bug IndexError
#: check long_word => bug AssertionError
#: check uuid_version => bug ValueError
#: check doubled_letter => bug AssertionError
#: check dotted_name => proved
#: check all_codes => proved
#: check guarded_by_contract => proved
#: check unescape => bug ValueError
#: check snake_case => bug AssertionError
"""A proof keeps what a match implies, and a bug needs the exact match."""

import re

DAYS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
STAMP = re.compile(r"(\d{4})-(\d\d)-(\d\d)(?:T(\d+):(\d+))?$")
UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-([0-9a-f]{4})-[0-9a-f]{4}-[0-9a-f]{12}")


def number_after_prefix(label: str) -> int:
    found = re.match(r"#([0-9]+)", label)
    return int(found[1]) if found else 0


def version_parts(text: str) -> tuple[int, ...]:
    found = re.fullmatch(r"v?(\d+)\.(\d+)(?:\.(\d+))?", text)
    if found is None:
        return ()
    return int(found[1]), int(found[2]), int(found[3] or 0)


def optional_part(text: str) -> int:
    found = STAMP.match(text)
    return int(found[4]) if found else 0


def month_of(text: str) -> int:
    found = STAMP.match(text)
    return DAYS[int(found[2]) - 1] if found else 0


def leading_blanks(line: str) -> None:
    depth = re.match(r" *", line).end()
    assert depth == len(line) or line[depth] != " "


def digits_are_found(text: str) -> str:
    return re.fullmatch(r"\d+", text).group() if text.isdecimal() else ""


def nothing_found(text: str) -> None:
    if not re.search(r"[<>]+", text):
        assert "<" not in text


def identifier_of(text: str) -> None:
    name = re.sub(r"[^a-z]", "_", text)
    assert len(name) == len(text)
    assert " " not in name


def without_blanks(text: str) -> None:
    assert " " not in re.sub(r"\s+", "-", text)


def initials(text: str) -> list[str]:
    return [word[0] for word in re.findall(r"[a-z]+", text)]


def second_field(line: str) -> str:
    return re.split(r",\s*", line)[1] if ";" in line else ""


def long_word(text: str) -> None:
    found = re.match(r"<([a-z]+)>", text)
    assert not found or len(found[1]) < 30


def uuid_version(text: str) -> int:
    found = UUID.fullmatch(text)
    return int(found[1][0]) if found else 0


def doubled_letter(text: str) -> None:
    assert not re.search(r"x([p-r])\1", text)


def dotted_name(text: str) -> None:
    if re.fullmatch(r"[a-z]+(\.[a-z]+)*", text):
        assert text[-1] != "."
        assert " " not in text


def all_codes(codes: list[str]) -> None:
    if codes and all(re.fullmatch(r"[a-z]{2}", code) for code in codes):
        assert len(codes[-1]) == 2


def guarded_by_contract(digits: str) -> int:
    """
    pre: re.fullmatch(r"[0-9]+", digits)
    """
    return int(digits)


def unescape(text: str) -> str:
    return re.sub(r"%(..)", lambda found: chr(int(found[1], 16)), text, count=1)


def snake_case(name: str) -> None:
    assert re.sub(r"([a-z])([A-Z])", r"\1_\2", name) != "a_Bc" or "_" in name
