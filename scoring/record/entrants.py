"""Who is who in a match: each game's players go in, and a number for each comes out that lasts the match.

A person is the same wherever they sit. Nobody in particular is known by the chair: they follow a swap of
chairs, and a newcomer's name on that chair is taken to be theirs.
"""

from collections.abc import Iterable, Sequence
from itertools import count

from scoring.record.facts import Player
from scoring.record.people import plain_name


class Entrants:
    def __init__(self, line_ups: Iterable[Sequence[Player]] = ()) -> None:
        self.latest: list[Player] = []  # by entrant
        self.line_ups: list[list[int]] = []  # for each game, the entrant of each player
        self._by_id: dict[str, int] = {}
        for players in line_ups:
            self._add(players)

    def known(self, players: Sequence[Player]) -> dict[int, int]:
        """By seat, the entrants among these players."""
        ids = {player.seat: player.person or player.former for player in players}
        people = {seat: self._by_id[id] for seat, id in ids.items() if id in self._by_id}
        last = self.line_ups[-1] if self.line_ups else []
        found = dict(people)
        for entrant in dict.fromkeys((*last, *reversed(range(len(self.latest))))):
            was = self.latest[entrant]
            seat = self._chair_now(was.seat, people)
            if was.person or entrant in found.values() or seat in found or seat not in ids:
                continue
            if ids[seat] is None or (entrant in last and was.former is None):
                found[seat] = entrant
        return found

    @property
    def names(self) -> list[str]:
        """The latest, by entrant. Two who were nobody in particular at one chair are told apart."""
        taken = {player.name for player in self.latest}
        spare = (name for name in map(plain_name, count()) if name not in taken)
        last = {player.name: entrant for entrant, player in enumerate(self.latest)}
        last |= {self.latest[entrant].name: entrant for entrants in self.line_ups for entrant in entrants}
        return [
            player.name if last[player.name] == entrant else next(spare)
            for entrant, player in enumerate(self.latest)
        ]

    def _chair_now(self, seat: int, people: dict[int, int]) -> int:
        """Whoever's chair has been taken has moved to the one that was left."""
        for _ in people:
            seat = self.latest[people[seat]].seat if seat in people else seat
        return seat

    def _add(self, players: Sequence[Player]) -> None:
        known = self.known(players)
        for player in players:
            entrant = known.setdefault(player.seat, len(self.latest))
            self.latest[entrant : entrant + 1] = [player]
            if id := player.person or player.former:
                self._by_id[id] = entrant
        self.line_ups.append([known[player.seat] for player in players])
