"""The module `_locale`. The only locale is C, with text in UTF-8."""

from __future__ import annotations

from _native import rest_on, type_name, unsupported
from runtime.gaps import missing_functions
from runtime.model_globals import add_globals
from runtime.sequences import to_c_int

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# fmt: off
_CONSTANTS = dict(  # noqa: C408
    LC_CTYPE=0, LC_TIME=2, LC_COLLATE=3, LC_MONETARY=4, LC_MESSAGES=5, LC_NUMERIC=1, LC_ALL=6,
    CHAR_MAX=127, DAY_1=131079, DAY_2=131080, DAY_3=131081, DAY_4=131082, DAY_5=131083,
    DAY_6=131084, DAY_7=131085, ABDAY_1=131072, ABDAY_2=131073, ABDAY_3=131074, ABDAY_4=131075,
    ABDAY_5=131076, ABDAY_6=131077, ABDAY_7=131078, MON_1=131098, MON_2=131099, MON_3=131100,
    MON_4=131101, MON_5=131102, MON_6=131103, MON_7=131104, MON_8=131105, MON_9=131106,
    MON_10=131107, MON_11=131108, MON_12=131109, ABMON_1=131086, ABMON_2=131087, ABMON_3=131088,
    ABMON_4=131089, ABMON_5=131090, ABMON_6=131091, ABMON_7=131092, ABMON_8=131093,
    ABMON_9=131094, ABMON_10=131095, ABMON_11=131096, ABMON_12=131097, RADIXCHAR=65536,
    THOUSEP=65537, CRNCYSTR=262159, D_T_FMT=131112, D_FMT=131113, T_FMT=131114, AM_STR=131110,
    PM_STR=131111, CODESET=14, T_FMT_AMPM=131115, ERA=131116, ERA_D_FMT=131118,
    ERA_D_T_FMT=131120, ERA_T_FMT=131121, ALT_DIGITS=131119, YESEXPR=327680, NOEXPR=327681,
    _DATE_FMT=131180,
)
# fmt: on
add_globals(__name__, _CONSTANTS)
add_globals(
    __name__,
    missing_functions(
        "locale", "bind_textdomain_codeset bindtextdomain dcgettext dgettext gettext textdomain"
    ),
)
__everypath_complete__ = True


class Error(Exception):
    __module__ = "locale"


def setlocale(category: int, locale: str | None = None, /) -> str:
    if not 0 <= to_c_int(category) <= 12:
        raise Error("locale query failed" if locale is None else "unsupported locale setting")
    if locale == "":
        rest_on("the user's locale is C")
    elif locale not in (None, "C", "POSIX", "C.UTF-8"):
        unsupported("a locale other than C is not modelled")
    return "C.UTF-8" if category == _CONSTANTS["LC_CTYPE"] else "C"


def getencoding() -> str:
    return "UTF-8"


def localeconv() -> dict[str, Any]:
    texts = "currency_symbol int_curr_symbol mon_decimal_point mon_thousands_sep thousands_sep"
    numbers = "frac_digits int_frac_digits n_cs_precedes n_sep_by_space n_sign_posn p_cs_precedes"
    return {
        "decimal_point": ".",
        "grouping": [],
        "mon_grouping": [],
        **dict.fromkeys([*texts.split(), "negative_sign", "positive_sign"], ""),
        **dict.fromkeys(
            [*numbers.split(), "p_sep_by_space", "p_sign_posn"], _CONSTANTS["CHAR_MAX"]
        ),
    }


def strxfrm(string: str, /) -> str:
    if not isinstance(string, str):
        raise TypeError(f"strxfrm() argument must be str, not {type_name(string)}")
    if "\0" in string:
        raise ValueError("embedded null character")
    return string


def strcoll(os1: str, os2: str, /) -> int:
    return (strxfrm(os1) > strxfrm(os2)) - (os1 < os2)


def nl_langinfo(key: int, /) -> str:
    from stdlib.time.formatting import COMPOUNDS, DAYS, MONTHS

    texts = {"CODESET": "UTF-8", "RADIXCHAR": ".", "CRNCYSTR": "-", "AM_STR": "AM", "PM_STR": "PM"}
    texts.update(YESEXPR="^[yY]", NOEXPR="^[nN]", _DATE_FMT="%a %b %e %H:%M:%S %Z %Y")
    for name, code in {"D_T_FMT": "c", "D_FMT": "x", "T_FMT": "X", "T_FMT_AMPM": "r"}.items():
        texts[name] = COMPOUNDS[code]
    for prefix, names in {"DAY": (DAYS[-1], *DAYS[:-1]), "MON": MONTHS}.items():
        for number, name in enumerate(names, 1):
            texts[f"{prefix}_{number}"], texts[f"AB{prefix}_{number}"] = name, name[:3]
    for name, number in _CONSTANTS.items():
        if number == to_c_int(key) and name != "CHAR_MAX" and not name.startswith("LC_"):
            return texts.get(name, "")
    raise ValueError("unsupported langinfo constant")
