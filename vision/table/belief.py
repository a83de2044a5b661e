"""What is believed to lie on the table: an immutable value, which each observation replaces."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from scoring import Rules, Tile
from scoring.record.layout import Place, Placed
from vision.table.occluders import cell_centres, covered
from vision.table.places import NEARBY, NOWHERE, Points, Shift, distances, no_points, overlaps
from vision.tiles.observation import Ground, SeenTile

NO_ID = -1


class Option(NamedTuple):
    """One thing that a place may hold."""

    cost: float  # beyond that of the likeliest
    face: Tile | None
    mends: int | None = None  # the id of an accepted tile that was this all along, and was misread


class Prior(NamedTuple):
    """What a place looked like when the turn began, and what it held: a discard, or no tile."""

    looked: Tile
    held: Tile | None


@dataclass(frozen=True, slots=True, eq=False)
class Site:
    """A place where a tile lies, may lie, or lay when the turn began."""

    id: int  # of the tile here, unless that is an accepted one; NO_ID while none is needed
    place: Place
    options: tuple[Option, ...]  # likeliest first
    seen: SeenTile | None = None  # in the last observation
    accepted: Placed | None = None  # the tile of the accepted table that was last here
    looked: SeenTile | None = None  # how that tile looked when it was last seen before
    moved: bool = False  # that tile has left the place where it was accepted
    whole: bool = False  # the tile here has been seen whole and clearly
    hidden: bool = False  # it is not seen, as something lies over it
    settled: bool = False  # by a person's word
    prior: Prior | None = None  # of a place that was in no meld when the turn began

    @property
    def face(self) -> Tile | None:
        return self.options[0].face

    @property
    def possible(self) -> Tile | None:
        """The likeliest face, should any tile lie here."""
        return next((option.face for option in self.options if option.face), None)

    @property
    def mark(self) -> bool:
        """Whether the table itself has looked like a tile here, as a knot in the wood can."""
        return self.prior is not None and self.prior.held is None

    @property
    def piled(self) -> bool:
        """Whether an earlier turn left a discard here."""
        return self.prior is not None and self.prior.held is not None and self.accepted is None

    @property
    def new(self) -> bool:
        """Whether the likeliest is a tile that has not been accepted."""
        own = self.accepted is not None and self.accepted.tile == self.face
        return self.face is not None and not own and self.options[0].mends is None

    def cost_of(self, face: Tile | None) -> float:
        return next((option.cost for option in self.options if option.face == face), np.inf)


@dataclass(frozen=True, slots=True)
class Given:
    """What the referee knows, and the camera cannot."""

    rules: Rules
    tiles: tuple[Placed, ...]  # of the accepted table
    next_id: int
    turn: int = 0
    words: tuple[tuple[Place, Tile | None], ...] = ()  # what people have said lies at a place
    leftovers: tuple[Placed, ...] = ()  # no part of the game while they stay where they are


@dataclass(frozen=True, slots=True, eq=False)
class Belief:
    given: Given
    sites: tuple[Site, ...] = ()
    next_id: int = 0
    buried: tuple[Site, ...] = ()  # discards that later ones cover
    lifted: tuple[Site, ...] = ()  # new tiles that have gone, and may be in a hand
    leftovers: tuple[Placed, ...] = ()  # at the places that they have now
    aside: tuple[Place, ...] = ()  # tiles that are not in play: on a rack, or outside the play area
    aside_before: tuple[Place, ...] = ()  # those of them that were there when the turn began
    strays: tuple[tuple[SeenTile, ...], ...] = ()  # new rows of them that may be meant for the table
    racks: tuple[Place, ...] = ()  # where tiles were last seen to stand on a rack
    ground: Ground | None = None
    static: Points = field(default_factory=no_points)  # cells under occluders that hide no change
    flaw: str | None = None  # why the last picture told nothing

    @classmethod
    def of(cls, given: Given) -> "Belief":
        """With nothing seen yet, as after a restart."""
        return cls(replace(given, tiles=(), leftovers=())).told(given)

    def told(self, given: Given) -> "Belief":
        """The accepted table may be any that was ever seen, or one that this belief never saw."""
        if given == self.given:
            return self
        ids = [{placed.id for placed in one.tiles} for one in (given, self.given)]
        belief = self._at_new_turn() if given.turn != self.given.turn or ids[0] != ids[1] else self
        accepted = {placed.id: placed for placed in given.tiles}
        sites = []
        for site in belief.sites:
            mine = accepted.get(site.id)
            if mine and (site.cost_of(mine.seen or mine.tile) < np.inf or site.place == mine.place):
                placed: Placed | None = accepted.pop(site.id)
            else:
                placed = accepted.pop(site.accepted.id, None) if site.accepted else None
            taken_back = site.accepted if not placed and site.accepted and not site.new else None
            number = taken_back.id if taken_back else site.id
            keeps_id = number not in ids[0] and (number >= given.next_id or given.rules.discards)
            if placed or site.seen or (site.face and given.tiles) or not site.accepted:
                looked = site.seen if placed and placed.place == site.place else site.looked
                sites.append(replace(site, id=number if keeps_id else NO_ID, accepted=placed, looked=looked))
        for one in accepted.values():
            sites.append(
                Site(NO_ID, one.place, (Option(0, None if one.place == NOWHERE else one.tile),), accepted=one)
            )
        still_ignored = (one for one in self.leftovers if one.id in {other.id for other in given.leftovers})
        return replace(
            belief,
            given=given,
            sites=tuple(sites),
            buried=tuple(site for site in self.buried if site.id not in ids[0]),
            lifted=tuple(site for site in self.lifted if site.id >= given.next_id),
            next_id=max(self.next_id, given.next_id),
            leftovers=(*still_ignored, *(one for one in given.leftovers if one not in self.given.leftovers)),
        )

    def shifted(self, shift: Shift) -> "Belief":
        def all_of(sites: Sequence[Site]) -> tuple[Site, ...]:
            return tuple(replace(site, place=shift.of(site.place)) for site in sites)

        return replace(
            self,
            sites=all_of(self.sites),
            buried=all_of(self.buried),
            leftovers=tuple(replace(placed, place=shift.of(placed.place)) for placed in self.leftovers),
            aside_before=tuple(map(shift.of, self.aside_before)),
            racks=tuple(map(shift.of, self.racks)),
            static=shift.turn * self.static + shift.step,
        )

    @property
    def landmarks(self) -> list[tuple[Place, Tile]]:
        """The tiles that the next picture should show, as the camera takes them."""
        lying = [(site.place, site.seen.tile if site.seen else site.face) for site in self.sites if site.face]
        return [*lying, *((placed.place, placed.tile) for placed in self.leftovers)]

    def _at_new_turn(self) -> "Belief":
        """Whatever is in view and no meld was there when the last turn was accepted, and so is harmless.

        New tiles that lie side by side are no pile: the next player has begun before the referee has.
        """
        new = [site for site in self.sites if site.face and not (site.accepted or site.piled)]
        places = [site.place for site in new]
        abreast = (distances(places, places) < NEARBY) & ~overlaps(places, places)
        being_laid = set(compress(new, np.asarray(abreast.any(axis=1))))

        def begun(site: Site) -> Site:
            if site.seen and (site.face is None or self.given.rules.discards) and site not in being_laid:
                return replace(site, moved=False, prior=Prior(site.seen.tile, site.face))
            return replace(site, moved=False, prior=site.prior if site.mark or not site.seen else None)

        return replace(
            self,
            sites=tuple(
                begun(site) for site in self.sites if site.seen or site.face or site.accepted or site.mark
            ),
            aside_before=self.aside,
            static=cell_centres(covered(self.ground), self.ground) if self.ground else self.static,
        )
