"""Measured figures in; out, a line for each beside the manual's figure and the target, and an exit status.

The manual is the only place where a figure stands. It is found in a table, by its row's and column's titles:

    sys.exit(check([Figure("Memory", 251, target=300, unit=" MB")], "performance.md", "Measured"))
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).parents[1] / "docs"
TIMING_NOISE = 1.5  # chosen: a time may differ so many times over, between runs and between servers
MEMORY_NOISE = 1.1  # chosen likewise, between versions of the libraries


@dataclass(frozen=True, slots=True)
class Figure:
    title: str
    value: float
    whole: int | None = None  # of which it is a part; then the share is compared, and the target is one
    target: float | None = None
    more_is_better: bool = False
    unit: str = ""
    noise: float = 1.0  # it counts as worse only by more than this factor

    @property
    def measure(self) -> float:
        return self.value if self.whole is None else self.value / max(self.whole, 1)

    @property
    def on_target(self) -> bool:
        return self.target is None or not self.is_worse_than(self.target)

    def is_worse_than(self, other: float, noise: float = 1.0) -> bool:
        if self.whole == 0:
            return False
        return self.measure * noise < other if self.more_is_better else self.measure > other * noise

    def __str__(self) -> str:
        """As the manual writes it."""
        if self.whole is not None:
            return f"{self.value:,.0f} of {self.whole:,} ({self.measure:.1%})"
        return f"{self.value:,.0f}{self.unit}" if self.value >= 100 else f"{self.value:.3g}{self.unit}"


def documented(page: str, title: str, column: str) -> tuple[str, float]:
    """A cell of the manual, and its first number or, of `3 of 4`, that share."""
    heads: list[str] = []
    for line in (DOCS / page).read_text(encoding="utf-8").splitlines():
        cells = [cell.strip() for cell in line.split("|")[1:-1]]
        heads = (heads or cells) if cells else []
        if cells and cells[0] == title and column in heads:
            cell = cells[heads.index(column)]
            if found := re.match(r"([\d.]+)(?: of (\d+))?", cell.replace(",", "")):
                return cell, float(found[1]) / max(int(found[2] or 1), 1)
    raise LookupError(f"docs/{page} has no figure in the row {title!r} under {column!r}")


def check(figures: Iterable[Figure], page: str, column: str) -> int:
    """1 if any is worse than the manual says. A target that is missed is only shown."""
    worse = False
    print(f"\n{f'docs/{page}: {column}':64}{'now':>24}{'in the manual':>24}  target")
    for figure in figures:
        cell, number = documented(page, figure.title, column)
        worse |= (fallen := figure.is_worse_than(number, figure.noise))
        notes = "  missed" * (not figure.on_target) + "  WORSE THAN THE MANUAL" * fallen
        print(f"{figure.title:64}{figure!s:>24}{cell:>24}  {_target(figure)}{notes}")
    return int(worse)


def _target(figure: Figure) -> str:
    if figure.target is None:
        return "none"
    bound = f"{figure.target:g}{figure.unit}" if figure.whole is None else f"{100 * figure.target:g}%"
    return f"{'at least' if figure.more_is_better else 'at most'} {bound}"
