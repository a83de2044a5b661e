"""The backdrops of the last few tables, so that a turn that is undone finds its own again."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.record.layout import Place, Placed
from vision.tiles.backdrop import Backdrop, Survey

_KEPT = 10


@dataclass(eq=False)
class _Entry:
    table: Sequence[Placed]
    survey: Survey
    tiles: Sequence[Place]

    @cached_property
    def places(self) -> frozenset[Place]:
        return frozenset(placed.place for placed in self.table)

    @cached_property
    def backdrop(self) -> Backdrop:
        """Made when first asked for, which is after the verdict has sounded."""
        return self.survey.backdrop(self.tiles)


class Memory:
    """Only the referee knows which table was accepted, so each is found again by its tiles' places."""

    def __init__(self) -> None:
        self._entries: list[_Entry] = []  # the last used comes last
        self._latest: _Entry | None = None

    @property
    def latest(self) -> tuple[Backdrop | None, Sequence[Placed]]:
        """What the next turn will probably ask for."""
        return (self._latest.backdrop, self._latest.table) if self._latest else (None, ())

    def keep(
        self, table: Sequence[Placed], survey: Survey, tiles: Sequence[Place], *, stands: bool = True
    ) -> None:
        """`tiles` are all that lie in the picture, those of `table` among them."""
        entry = _Entry(table, survey, tiles)
        if not stands and any(entry.places <= other.places for other in self._entries):
            return  # every tile is hidden, and the picture of that must not pass for the accepted one
        self._entries = [*self._entries[1 - _KEPT :], entry]
        if stands:
            self._latest = entry

    def recall(self, table: Sequence[Placed]) -> Backdrop | None:
        """A correction may have taken a tile from the table since, so a part of one finds it too."""
        places = frozenset(placed.place for placed in table)
        for entry in reversed(self._entries):
            if places <= entry.places and (places or not entry.places):
                self._entries = [*(other for other in self._entries if other is not entry), entry]
                self._latest = entry
                return entry.backdrop
        return None
