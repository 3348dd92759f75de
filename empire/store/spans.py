"""Sets of event numbers, kept as runs, so that a thousand undos in a row are one gap to jump."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

Span = tuple[int, int]  # the first and last seq of a run of events


class Spans:
    def __init__(self) -> None:
        # Where each run begins, and one past where it ends, in order. So a number is in the set
        # just if an odd count of these is at or below it.
        self._edges: list[int] = []

    def __contains__(self, seq: int) -> bool:
        return bisect_right(self._edges, seq) % 2 == 1

    def mark(self, span: Span, inside: bool) -> None:
        """Put a run into the set, or take it out."""
        start, stop = span[0], span[1] + 1
        low, high = bisect_left(self._edges, start), bisect_right(self._edges, stop)
        self._edges[low:high] = [start] * (low % 2 != inside) + [stop] * (high % 2 != inside)

    def outside(self, first: int, last: int) -> Iterator[Span]:
        """The runs from `first` to `last` that are not in the set."""
        edges = self._edges
        while first <= last:
            place = bisect_right(edges, first)
            stop = edges[place] if place < len(edges) else last + 1
            if place % 2 == 0:
                yield first, min(last, stop - 1)
            first = stop

    def outside_backward(self, last: int) -> Iterator[Span]:
        """Those from `last` down to the first event."""
        while last >= 1:
            place = bisect_right(self._edges, last)
            start = self._edges[place - 1] if place else 1
            if place % 2 == 0:
                yield start, last
            last = start - 1
