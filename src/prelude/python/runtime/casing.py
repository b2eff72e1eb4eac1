"""Changes of case where a letter may become several, or depends on its neighbours."""

from _native import define, is_case_ignorable, is_rough, is_short, open_text, recase


def _is_cased(letter: str) -> bool:
    return letter.islower() | letter.istitle()


def _leads_to_cased(letters: str) -> bool:
    for letter in letters:
        if not is_case_ignorable(letter):
            return _is_cased(letter)
    return False


def _lowered(text: str, at: int) -> str:
    if text[at] != "Σ":
        return recase(text[at], "lower")
    ends_word = _leads_to_cased(text[:at][::-1]) and not _leads_to_cased(text[at + 1 :])
    return "ς" if ends_word else "σ"


def _changed(text: str, at: int, method: str) -> str:
    letter = text[at]
    if method == "title":
        method = "lower" if at > 0 and _is_cased(text[at - 1]) else "title"
    elif method == "swapcase":
        if not letter.isupper() | letter.islower():
            return letter
        method = "lower" if letter.isupper() else "upper"
    return _lowered(text, at) if method == "lower" else recase(letter, method)


def change_case(text: str, method: str) -> str:
    """What the method of str with that name gives."""
    if is_short(len(text)) and not is_rough(text):
        return "".join([_changed(text, at, method) for at in range(len(text))])
    changed = open_text(text, f"{method}() of a long text")
    define((len(text) <= len(changed)) & (len(changed) <= 3 * len(text)))
    return changed
