"""Code over text, dicts, floats and grids that only has to raise nothing."""

from dataclasses import dataclass


#: check total => proved
def total(numbers: list[float]) -> float:
    return sum(numbers)


#: check mean => proved
def mean(numbers: list[float]) -> float:
    result = 0
    for number in numbers:
        result += number
    return result / len(numbers) if 0 < len(numbers) < 10**9 else 0.0


#: check largest => proved
def largest(numbers: list[float]) -> float:
    return max(numbers) if numbers else 0.0


#: check update => proved
def update(old: dict[str, int], new: dict[str, int]) -> None:
    for key, value in new.items():
        old[key] = value


#: check report => proved
def report(stock: dict[str, int]) -> str:
    return "\n".join(f"{name}: {stock[name]}" for name in sorted(stock))


#: check reset => proved
def reset(stock: dict[str, int]) -> None:
    for name in stock:
        stock[name] = 0


#: check frequencies => proved
def frequencies(text: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for word in text.lower().split():
        if word in counts:
            counts[word] += 1
        else:
            counts[word] = 1
    return counts


#: check by_initial => proved
def by_initial(text: str) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for word in text.split():
        groups.setdefault(word[0], []).append(word)
    return groups


#: check tally => proved
def tally(answers: list[bool], _title: str) -> int:
    counts = {"yes": 0, "no": 0}
    for answer in answers:
        counts["yes" if answer else "no"] += 1
    return 100 * counts["yes"] // (counts["no"] + 1)


#: check fields => proved
def fields(text: str) -> list[str]:
    return [line.split(",")[0].strip() for line in text.splitlines()]


#: check distinct => proved
def distinct(words: list[str]) -> list[str]:
    return sorted(set(words), key=len)


#: check identity => proved
def identity(n: int) -> list[list[int]]:
    grid = [[0] * n for _ in range(n)]
    for i in range(n):
        grid[i][i] = 1
    return grid


#: check double => proved
def double(grid: list[list[int]]) -> None:
    for i in range(len(grid)):
        for j in range(len(grid[i])):
            grid[i][j] *= 2


@dataclass
class Line:
    name: str
    count: int


#: check restock => proved
def restock(lines: list[Line]) -> list[Line]:
    low = [line for line in lines if line.count < 3]
    for line in low:
        line.count += 10
    return sorted(low, key=lambda line: line.name)


#: check parse => proved
def parse(text: str) -> int:
    lines = [Line(word, len(word)) for word in text.split()]
    return max((100 // line.count for line in lines if line.name != "-"), default=0)
