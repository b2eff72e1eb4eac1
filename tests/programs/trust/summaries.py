"""A rough proof comes before any search, so each failure here is one that it must not lose.

Most need more rounds or rarer values than a search finds at once, hence `unknown`.
"""

from dataclasses import dataclass

RARE = 987_654_321


#: check empty_piece --timeout 0.3 => bug|unknown
def empty_piece(text: str) -> None:
    for piece in text.split(","):
        piece[0]


#: check no_words --timeout 0.3 => bug|unknown
def no_words(text: str) -> None:
    if text:
        text.split()[0]


#: check blank_line --timeout 0.3 => bug|unknown
def blank_line(text: str) -> None:
    for line in text.splitlines():
        line[0]


#: check one_field --timeout 0.3 => bug|unknown
def one_field(text: str) -> None:
    if ";" in text:
        text.split(",")[1]


#: check grows_in_upper_case --timeout 0.3 => bug|unknown
def grows_in_upper_case(text: str) -> None:
    assert len(text.upper()) == len(text)


#: check shrinks --timeout 0.3 => bug|unknown
def shrinks(text: str) -> None:
    if text:
        text.replace("ab", "")[0]


#: check joins_a_number --timeout 0.3 => bug|unknown
def joins_a_number(parts: list[str | int]) -> str:
    return "".join(parts)


#: check sorts_mixed --timeout 0.3 => bug|unknown
def sorts_mixed(items: list[str | None]) -> None:
    sorted(items)


#: check sorting_moves --timeout 0.3 => bug|unknown
def sorting_moves(words: list[str]) -> None:
    if words and words[0]:
        sorted(words)[0][0]


#: check key_of_another --timeout 0.3 => bug|unknown
def key_of_another(first: dict[str, int], second: dict[str, int]) -> None:
    for key in sorted(first):
        second[key]


#: check removed_meanwhile --timeout 0.3 => bug|unknown
def removed_meanwhile(table: dict[str, int]) -> None:
    keys = sorted(table)
    if keys:
        del table[keys[-1]]
    for key in keys:
        table[key]


#: check grows_meanwhile --timeout 0.3 => bug|unknown
def grows_meanwhile(table: dict[str, int]) -> None:
    for key in table:
        table[key + "!"] = 0


#: check swaps_keys --timeout 0.3 => bug|unknown|unsupported
def swaps_keys(table: dict[int, int]) -> None:
    for key in table:
        del table[key]
        table[key + RARE] = 0


#: check values_change --timeout 0.3 => bug|unknown
def values_change(text: str) -> int:
    left = {"a": 50, "b": 50}
    for letter in text:
        if letter in left:
            left[letter] -= 1
    return 1 // left["b"]


#: check any_order --timeout 0.3 => bug|unknown
def any_order(word: str) -> None:
    for each in {"first", word}:
        assert each == "first"
        return


#: check late_round --timeout 0.3 => bug|unknown
def late_round(text: str) -> None:
    count = 0
    for _ in text:
        count += 1
        assert count != RARE


#: check falls_below --timeout 0.3 => bug|unknown
def falls_below(words: list[str]) -> None:
    left = RARE
    for _ in words:
        left -= 1
    assert left >= 0


#: check huge_before_a_float --timeout 0.3 => bug|unknown
def huge_before_a_float(numbers: list[float]) -> float:
    total = 1
    for number in numbers:
        total = total * 1024 if number == 1 else total + number
    return total


#: check rows_shrink --timeout 0.3 => bug|unknown
def rows_shrink(grid: list[list[int]]) -> None:
    if grid and len(grid[-1]) == 1:
        size = len(grid)
        for at in range(size):
            grid[at].clear()
        grid[size - 1][0]


#: check cells_change_type --timeout 0.3 => bug|unknown
def cells_change_type(n: int, name: str) -> None:
    grid = [[0] * n for _ in range(n)]
    for at in range(n):
        if at == RARE:
            grid[at][at] = name
    for row in grid:
        sum(row)


#: check rows_are_one --timeout 0.3 => bug|unknown
def rows_are_one(names: list[str]) -> None:
    row = [0]
    grid = [row for _ in names]
    if len(grid) > 40:
        grid[3].pop()
        grid[4][0]


#: check ragged --timeout 0.3 => bug|unknown
def ragged(n: int, _name: str) -> None:
    grid = [[_name] * at for at in range(n)]
    for at in range(n):
        if at > 40:
            grid[at][at]


#: check picked_rows_stay_shared --timeout 0.3 => bug|unknown
def picked_rows_stay_shared(grid: list[list[int]]) -> None:
    picked = [row for row in grid if row]
    if len(picked) > 40 and grid[0]:
        picked[0].clear()
        grid[0][0]


#: check groups_change_type --timeout 0.3 => bug|unknown
def groups_change_type(words: list[str]) -> None:
    groups: dict[str, list] = {}
    for word in words:
        if word in groups:
            groups[word].append(None if len(groups) > 40 else 1)
        else:
            groups[word] = [1]
    for group in groups.values():
        sum(group)


@dataclass
class Line:
    count: int
    note: str | None


#: check fields_change --timeout 0.3 => bug|unknown
def fields_change(lines: list[Line]) -> None:
    for line in lines:
        line.count = None if line.count == RARE else 0
    for line in lines:
        line.count + 1


class Box:
    def __init__(self, size: int) -> None:
        self.content = [size]


#: check part_of_an_object --timeout 0.3 => bug|unknown
def part_of_an_object(boxes: list[Box]) -> None:
    contents = [box.content for box in boxes]
    if len(contents) > 40:
        contents[0].clear()
        boxes[0].content[0]


#: check one_object_twice --timeout 0.3 => bug|unknown
def one_object_twice(names: list[str]) -> None:
    first, second = [], []
    for _ in names:
        box = Box(0)
        first.append(box)
        second.append(box)
    if len(first) > 40 and len(second) > 40:
        first[40].content = None
        second[40].content[0]


#: check filtered_away --timeout 0.3 => bug|unknown
def filtered_away(words: list[str]) -> str:
    return max(word for word in words if len(word) != 40) if words else ""


class Unprintable:
    def __repr__(self) -> str:
        return str(1 // 0)


#: check prints_a_changed_row --timeout 0.3 => bug|unknown
def prints_a_changed_row(grid: list[list[int]]) -> str:
    if len(grid) > 40:
        grid[40].append(Unprintable())
    return str(grid)


#: check stays_none --timeout 0.3 => bug|unknown
def stays_none(words: list[str]) -> None:
    longest = None
    for word in words:
        if len(word) != 40:
            longest = word
    if words:
        len(longest)


def _empty_rows(grid: list[list[int]]) -> int:
    """post: _ == 0"""
    for row in grid:
        row.clear()
    return 0


#: check callee_changes_rows --timeout 0.3 => bug|unknown
def callee_changes_rows(n: int, _name: str) -> None:
    grid = [[1] for _ in range(n)]
    _empty_rows(grid)
    if len(grid) > 40:
        grid[40][0]
