"""Everyone who has played, and who the players of a stored game are today."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from scoring.record.facts import Player
from scoring.record.people import Person, plain_name
from scoring.record.summary import Summary


def name_key(name: str) -> str:
    """Names with the same key are the same name. Turkish pairs I with a dotless i, so all four are one."""
    folded = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return folded.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i").replace("i\N{COMBINING DOT ABOVE}", "i")


def is_nobody(name: str) -> bool:
    """Whether this is what an empty seat is called."""
    return re.fullmatch(r"player \d", name_key(name)) is not None


@dataclass(frozen=True, slots=True)
class Roster:
    """A game keeps the ids and names of its day. They are looked up here whenever it is shown."""

    living: Mapping[str, Person] = field(default_factory=dict)  # by id
    gone: Mapping[str, str | None] = field(default_factory=dict)  # merged into that id, or deleted

    @property
    def people(self) -> list[Person]:
        return sorted(self.living.values(), key=lambda person: name_key(person.name))

    def knows(self, person: str) -> bool:
        return person in self.living or person in self.gone

    def present(self, person: str | None) -> Person | None:
        """Who has this id now, through any merges. `None` for someone deleted or unknown."""
        for _ in range(len(self.gone) + 1):
            if person is None or person in self.living:
                break
            person = self.gone.get(person)
        return None if person is None else self.living.get(person)

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self.living.values() if name_key(person.name) == key), None)

    def player(self, player: Player) -> Player:
        if player.person is None:
            return player
        if (person := self.living.get(player.person)) and person.name == player.name:
            return player
        if (person := self.present(player.person)) is None:
            return nobody(player) if player.person in self.gone else player
        return replace(player, name=person.name, person=person.id)

    def players(self, players: Iterable[Player]) -> tuple[Player, ...]:
        """Scores go by name, so no two players of a game come out with the same one."""
        found: dict[str, Player] = {}
        for player in map(self.player, players):
            unique = nobody(player) if player.name in found else player
            found[unique.name] = unique
        return tuple(found.values())

    def summary(self, summary: Summary) -> Summary:
        players = self.players(summary.players)
        return summary if players == summary.players else replace(summary, players=players)


def nobody(player: Player) -> Player:
    """The player without their name. A match still knows which games were theirs."""
    return replace(player, name=plain_name(player.seat), person=None, former=player.person)
