"""The step between a reading and a verdict.

A foul is called only if every plausible reading is a foul, and a table is accepted only if the likeliest
reading is legal and clear. The rules choose among readings that the picture leaves open, and never overrule
one that it settles.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from scoring import Outcome
from scoring.record.layout import Layout, mended
from scoring.words.phrases import listed
from vision.table.accounting import Account, account
from vision.table.camera_shift import centres
from vision.table.frames import merged
from vision.table.plausible import Choice, plausible
from vision.table.scenery import Clear, Scenery
from vision.table.tracking import Candidate, Tracked, track
from vision.tiles.observation import NOTHING, Reading
from vision.verdict.arranging import Arrangement, arrange
from vision.verdict.assessment import Assessment, Doubt, TurnQuestion
from vision.verdict.blind_spots import blind_spots

_BUDGET = 48  # readings judged; a search that needs more is unsure
_CLEAR = 0.3  # a legal table is clear when no reading with another verdict has these odds against it
_CLEAR_OF_LEGAL = 0.5  # the same, for one that is legal too and differs only in the tiles played
_MOSTLY_LEGAL = 8.0  # how much likelier than a foul a legal turn is taken to be, once in doubt


@dataclass(frozen=True, slots=True)
class _Proposal:
    choice: Choice
    odds: float
    account: Account
    arrangement: Arrangement

    @property
    def legal(self) -> bool:
        return self.arrangement.verdict.outcome is not Outcome.FOUL

    @property
    def played(self) -> Counter[object]:
        return Counter(self.arrangement.verdict.played)


def weigh(readings: Sequence[Reading], question: TurnQuestion, scenery: Scenery | None = None) -> Assessment:
    """`readings` are of one still table, each at least as close a look as the one before."""
    scenery = scenery or Clear()
    tracked = track(merged(readings), question, scenery)
    choices = plausible(tracked.candidates)
    best = _propose(*next(choices), tracked, question, scenery)
    if best.legal:
        doubts = _rivals_of_legal(best, choices, tracked, question, scenery)
    else:
        best, doubts = _legal_rival(best, tracked, question, scenery)
    found, accounted = best.arrangement, best.account
    hidden = blind_spots(found, accounted, scenery, tracked)
    doubts = [*accounted.doubts, *doubts, *_spare(best, question), *hidden]
    return Assessment(
        found.table,
        found.verdict,
        tuple({doubt.place: doubt for doubt in doubts}.values()),
        tuple(accounted.revisions),
        found.hints,
        tuple(accounted.missing),
        accounted.obstructed or bool(hidden),
    )


def _revised(question: TurnQuestion, accounted: Account) -> Layout:
    return mended(question.table, {revision.id: revision.tile for revision in accounted.revisions})


def _propose(
    choice: Choice, odds: float, tracked: Tracked, question: TurnQuestion, scenery: Scenery
) -> _Proposal:
    def judged(*, twins: bool) -> _Proposal:
        accounted = account(tracked, choice, question.next_id, scenery, twins=twins)
        return _Proposal(
            choice, odds, accounted, arrange(accounted.tiles, _revised(question, accounted), question)
        )

    first = judged(twins=False)
    if first.account.may_be_twins and not first.legal and (second := judged(twins=True)).legal:
        return second
    return first


def _rivals_of_legal(
    best: _Proposal,
    choices: Iterator[tuple[Choice, float]],
    tracked: Tracked,
    question: TurnQuestion,
    scenery: Scenery,
) -> list[Doubt]:
    doubts: list[Doubt] = []
    for tried, (choice, odds) in enumerate(choices):
        if odds < _CLEAR:
            break
        if tried == _BUDGET:
            return doubts or _differences(best.choice, choice, tracked)
        rival = _propose(choice, odds, tracked, question, scenery)
        same_count = rival.played.total() == best.played.total()
        if not rival.legal or not same_count or (odds >= _CLEAR_OF_LEGAL and rival.played != best.played):
            doubts += _differences(best.choice, choice, tracked)
    return doubts


def _legal_rival(
    foul: _Proposal, tracked: Tracked, question: TurnQuestion, scenery: Scenery
) -> tuple[_Proposal, list[Doubt]]:
    involved = _involved(foul, tracked)
    choices = islice(plausible(tracked.candidates, involved), 1, None)
    for choice, odds in islice(choices, _BUDGET):
        if (rival := _propose(choice, odds, tracked, question, scenery)).legal:
            return rival if odds * _MOSTLY_LEGAL > 1 else foul, _differences(foul.choice, choice, tracked)
    if next(choices, None) is None:
        return foul, []
    return foul, [ask_about(min(involved, key=lambda one: one.chances.max()))]


def _involved(foul: _Proposal, tracked: Tracked) -> set[Candidate]:
    """The candidates that could mend a foul: not tiles that lie in peace, nor specks far from any change."""
    sources, table = foul.account.sources, foul.arrangement.table
    faulty = {one.row for one in foul.arrangement.verdict.fouls}
    changed = [
        sources[placed.id]
        for at, row in enumerate(table)
        if at in faulty or any(placed.id in sources and sources[placed.id].old is None for placed in row)
        for placed in row
        if placed.id in sources
    ]
    anywhere = bool(foul.account.missing) or None in faulty
    near = centres([one.place for one in changed])
    return set(changed) | {
        one
        for one, index in zip(tracked.candidates, foul.choice, strict=True)
        if (one.old is not None and one.old.tile.index != index)
        or (index == NOTHING and (anywhere or (abs(near - centres([one.place])) < 3 * one.place.width).any()))
    }


def _differences(one: Choice, other: Choice, tracked: Tracked) -> list[Doubt]:
    return [ask_about(at) for at, a, b in zip(tracked.candidates, one, other, strict=True) if a != b]


def ask_about(candidate: Candidate) -> Doubt:
    choices = candidate.choices()
    names = [tile.words if tile else "no tile" for tile in choices]
    return Doubt(candidate.place, choices, f"is this {listed(names, 'or')}?")


def _spare(best: _Proposal, question: TurnQuestion) -> list[Doubt]:
    """More copies than the set has is a misreading, and never a foul."""
    doubts = []
    for tile, count in Counter(placed.tile for placed in best.account.tiles).items():
        if count > question.rules.copies_of(tile) and tile in best.arrangement.verdict.played:
            copies = [placed for placed in best.account.tiles if placed.tile == tile]
            sources = [source for placed in copies if (source := best.account.sources.get(placed.id))]
            if asked := [source for source in sources if not source.settled]:
                least = min(asked, key=lambda source: (source.old is not None, source.chances.max()))
                message = f"I see {count} of {tile.words}, which is more than the set has"
                doubts.append(replace(ask_about(least), choices=least.choices(1e-6), message=message))
    return doubts
