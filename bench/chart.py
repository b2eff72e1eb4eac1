"""The speed suite as an SVG: a row for each workload, on a logarithmic axis of CPU time."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from .session import times

WIDTH, LEFT, RIGHT, TOP, ROW = 760, 150, 670, 56, 26
STYLE = """
svg { --paper: #fff; --ink: #1f2328; --grid: #d8dee4; --ours: #0969da; --theirs: #bc4c00 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #e6edf3; --grid: #30363d; --ours: #58a6ff; --theirs: #f0883e }
}
rect { fill: var(--paper) }
text { font: 13px sans-serif; fill: var(--ink); dominant-baseline: middle }
line { stroke: var(--grid) }
.gap { stroke-width: 4 }
.ours { fill: var(--ours) }
.theirs { fill: var(--theirs) }
"""


@dataclass(frozen=True)
class Comparison:
    name: str
    ours: float
    theirs: float

    @property
    def ratio(self) -> float:
        return self.theirs / self.ours


def label(x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{escape(text)}</text>'


def dot(x: float, y: float, side: str) -> str:
    return f'<circle class="{side}" cx="{x:.1f}" cy="{y:.0f}" r="6"/>'


def elements(rows: Sequence[Comparison]) -> Iterator[str]:
    values = [value for row in rows for value in (row.ours, row.theirs)]
    low, high = math.floor(math.log10(min(values))), math.floor(math.log10(max(values))) + 1
    bottom = TOP + ROW * len(rows)

    def position(value: float) -> float:
        return LEFT + (RIGHT - LEFT) * (math.log10(value) - low) / (high - low)

    yield dot(LEFT, 22, "ours") + label(LEFT + 12, 22, "everypath")
    yield dot(LEFT + 110, 22, "theirs") + label(LEFT + 122, 22, "CrossHair")
    yield label(RIGHT, 22, "CPU time of the whole process", "end")
    for power in range(low, high + 1):
        x = position(10**power)
        yield f'<line x1="{x:.0f}" x2="{x:.0f}" y1="{TOP - 14}" y2="{bottom - 10}"/>'
        tick = f"{10**power} s" if power >= 0 else f"{10 ** (power + 3)} ms"
        yield label(x, bottom + 4, tick, "middle")
    for index, row in enumerate(sorted(rows, key=lambda row: -row.ratio)):
        y, ours, theirs = TOP + ROW * index, position(row.ours), position(row.theirs)
        yield label(LEFT - 16, y, row.name, "end") + label(WIDTH - 16, y, times(row.ratio), "end")
        yield f'<line class="gap" x1="{ours:.1f}" x2="{theirs:.1f}" y1="{y}" y2="{y}"/>'
        yield dot(ours, y, "ours") + dot(theirs, y, "theirs")


def draw(rows: Sequence[Comparison]) -> str:
    size = f'width="{WIDTH}" height="{TOP + ROW * len(rows) + 24}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">',
            "<title>CPU time of everypath and CrossHair on each workload</title>",
            f"<style>{STYLE}</style><rect {size}/>",
            *elements(rows),
            "</svg>\n",
        ]
    )
