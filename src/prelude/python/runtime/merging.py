"""Sorts a long list of (key, item) pairs by merging its runs.

Where the keys have no total order, or comparing them has effects, the outcome depends on each
comparison. So these are the ones that CPython makes, in its order.
"""

from __future__ import annotations

from runtime.runs import SHORT, insert_each, order_run
from runtime.versions import RUNS_SHARE_THE_REMAINDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_WORTHWHILE_LEAP = 7


class _Run:
    """What is left of a run while it is merged: `pairs[low:high]`."""

    def __init__(self, pairs: list[Any], wins_ties: bool) -> None:
        self.pairs = pairs
        self.low, self.high = 0, len(pairs)
        self.wins_ties = wins_ties

    def size(self) -> int:
        return self.high - self.low

    def rest(self) -> list[Any]:
        return self.pairs[self.low : self.high]

    def key(self, from_end: bool) -> Any:
        return self.pairs[self.high - 1 if from_end else self.low][0]

    def take(self, count: int, from_end: bool) -> list[Any]:
        """The outermost comes first."""
        if from_end:
            self.high -= count
            return self.pairs[self.high : self.high + count][::-1]
        self.low += count
        return self.pairs[self.low - count : self.low]

    def _precedes(self, at: int, key: Any) -> bool:
        return not key < self.pairs[at][0] if self.wins_ties else bool(self.pairs[at][0] < key)

    def count_outside(self, key: Any, from_end: bool) -> int:
        """How many lie between that end and the place of `key`. It leaps, and then bisects."""
        start, direction = (self.high - 1, -1) if from_end else (self.low, 1)
        near, far = -1, 0
        while far < self.size() and self._precedes(start + direction * far, key) != from_end:
            near, far = far, 2 * far + 1
        far = min(far, self.size())
        low, high = (start - far + 1, start - near) if from_end else (start + near + 1, start + far)
        while low < high:
            middle = (low + high) // 2
            if self._precedes(middle, key):
                low = middle + 1
            else:
                high = middle
        return self.high - low if from_end else low - self.low


class _Merge:
    """Of two runs whose ends are out of order. It works from the end of the shorter one."""

    def __init__(self, left: _Run, right: _Run, patience: int) -> None:
        self.left, self.right = left, right
        self.from_end = left.size() > right.size()
        self.shorter, self.longer = (right, left) if self.from_end else (left, right)
        self.patience = patience  # how often one run must win in a row before leaps are tried
        self.taken: list[Any] = []
        self.is_done = False

    def run(self) -> None:
        self._take(self.longer, 1)
        while not self.is_done:
            self._take_one_by_one()
            if not self.is_done:
                self._take_by_leaps()

    def outcome(self) -> list[Any]:
        """All the pairs, even if a comparison has raised."""
        first, second = (self.right, self.left) if self.is_done else (self.left, self.right)
        rest = first.rest() + second.rest()
        return rest + self.taken[::-1] if self.from_end else self.taken + rest

    def _take(self, run: _Run, count: int) -> None:
        self.taken += run.take(count, self.from_end)
        self.is_done = self.shorter.size() <= 1 or self.longer.size() == 0

    def _take_one_by_one(self) -> None:
        leader, streak = None, 0
        while not self.is_done and streak < self.patience:
            is_swapped = self.right.key(self.from_end) < self.left.key(self.from_end)
            winner = self.longer if is_swapped else self.shorter
            leader, streak = winner, streak + 1 if winner is leader else 1
            self._take(winner, 1)

    def _take_by_leaps(self) -> None:
        self.patience += 1
        longest = _WORTHWHILE_LEAP
        while longest >= _WORTHWHILE_LEAP:
            self.patience = max(self.patience - 1, 1)
            longest = 0
            for run, other in (self.left, self.right), (self.right, self.left):
                count = run.count_outside(other.key(self.from_end), self.from_end)
                longest = max(longest, count)
                self._take(run, count)
                if not self.is_done:
                    self._take(other, 1)
                if self.is_done:
                    return
        self.patience += 1


class _Pending:
    """The sorted runs at the start of the list, which wait to be merged."""

    def __init__(self, pairs: list[Any]) -> None:
        self.pairs = pairs
        self.bounds = [0]
        self.depths: list[int] = []  # of the bounds between two runs
        self.patience = _WORTHWHILE_LEAP

    def add(self, end: int) -> None:
        if len(self.bounds) > 1:
            depth = self._depth(self.bounds[-2], self.bounds[-1], end)
            while self.depths and self.depths[-1] > depth:
                self.depths.pop()
                self._merge_across(len(self.bounds) - 2)
            self.depths.append(depth)
        self.bounds.append(end)

    def merge_all(self) -> None:
        bounds = self.bounds
        while len(bounds) > 2:
            is_earlier_shorter = (
                len(bounds) > 3 and bounds[-3] - bounds[-4] < bounds[-1] - bounds[-2]
            )
            self._merge_across(len(bounds) - 2 - is_earlier_shorter)

    def _depth(self, start: int, middle: int, end: int) -> int:
        """How often the list must be halved for a cut to fall between the centres of two runs."""
        depth, whole = 1, 2 * len(self.pairs)
        while ((start + middle) << depth) // whole == ((middle + end) << depth) // whole:
            depth += 1
        return depth

    def _merge_across(self, at: int) -> None:
        start, middle, end = self.bounds[at - 1 : at + 2]
        del self.bounds[at]
        left, right = _Run(self.pairs[start:middle], True), _Run(self.pairs[middle:end], False)
        left.low += left.count_outside(right.key(False), False)
        if left.size() == 0:
            return
        right.high -= right.count_outside(left.key(True), True)
        if right.size() == 0:
            return
        unsettled = slice(start + left.low, middle + right.high)
        merge = _Merge(left, right, self.patience)
        try:
            merge.run()
        finally:
            self.pairs[unsettled] = merge.outcome()
        self.patience = merge.patience


def sort_by_runs(pairs: list[Any]) -> None:
    halvings = (len(pairs) // SHORT).bit_length()
    shortest = -(-len(pairs) >> halvings)
    pending = _Pending(pairs)
    start = remainder = 0
    while start < len(pairs):
        if RUNS_SHARE_THE_REMAINDER:
            shortest, remainder = divmod(remainder + len(pairs), 1 << halvings)
        done = order_run(pairs, start)
        end = max(done, min(start + shortest, len(pairs)))
        insert_each(pairs, start, done, end)
        pending.add(end)
        start = end
    pending.merge_all()
