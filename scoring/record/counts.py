"""How many tiles each rack holds."""

from dataclasses import dataclass


@dataclass(slots=True)
class Counts:
    """The racks, the pool and the tiles in view always add up to the whole set."""

    whole_set: int
    racks: dict[int, int]  # by seat
    in_view: int = 0

    @property
    def pool(self) -> int:
        return max(0, self.whole_set - self.in_view - sum(self.racks.values()))

    def copy(self) -> "Counts":
        return Counts(self.whole_set, dict(self.racks), self.in_view)

    def set(self, seat: int, count: int) -> None:
        """The pool makes up the difference. If it has too few, the fullest other racks give the rest."""
        racks = self.racks
        racks[seat] = max(0, count)
        while self.in_view + sum(racks.values()) > self.whole_set and any(racks.values()):
            fullest = max(racks, key=lambda at: (at != seat and racks[at] > 1, racks[at]))
            racks[fullest] -= 1

    def add(self, seat: int, tiles: int) -> None:
        self.racks[seat] = max(0, self.racks[seat] + tiles)

    def draw(self, seat: int, owed: int) -> int:
        """How many of them the pool had."""
        drawn = min(owed, self.pool)
        self.racks[seat] += drawn
        return drawn
