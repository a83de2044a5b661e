"""The corrections that reach back to earlier turns. They are gathered before the first turn is counted."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scoring.record.facts import Correction, Fact, TileCorrected, TilesGiven, Turned, TurnEnded, Undone
from scoring.tiles import Tile


@dataclass(slots=True)
class Mends:
    """The last word on a tile holds. Mappings are by its id."""

    faces: dict[int, Tile | None] = field(default_factory=dict)
    given: dict[int, TilesGiven] = field(default_factory=dict)
    denied: set[int] = field(default_factory=set)  # what a person has said is no tile
    said: set[int] = field(default_factory=set)  # whose face a person has given
    retracted: bool = False  # a correction has been taken back
    turned: Tile | None = None  # the indicator or the trump, as last given


def gather(facts: Iterable[Fact], undone: Iterable[Fact]) -> Mends:
    """Turns since a correction hold the corrected face, so taking it back has to mend those in its turn."""
    mends = Mends()
    for fact in undone:
        mends.retracted |= isinstance(fact, Correction)
        if isinstance(fact, TileCorrected) and fact.tile and fact.was:
            mends.faces.setdefault(fact.id, fact.was)
    for fact in facts:
        match fact:
            case TileCorrected():
                mends.faces[fact.id] = fact.tile
                mends.said.add(fact.id)
                (mends.denied.discard if fact.tile else mends.denied.add)(fact.id)
            case TurnEnded():
                mends.faces.update({revision.id: revision.tile for revision in fact.revisions})
            case Turned():
                mends.turned = fact.tile
            case TilesGiven():
                mends.given.update(dict.fromkeys(fact.ids, fact))
    return mends


def reaches_back(fact: Fact) -> bool:
    if isinstance(fact, TurnEnded):
        return bool(fact.revisions)
    return isinstance(fact, TileCorrected | TilesGiven | Turned | Undone)
