"""A photographed game through the real referee: a photo a press, with nobody there to ask."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from device.referee.intents import Overrule, Press, SetSeats, Start
from device.referee.presenting.view import Phase, View
from device.runtime.appliance import Appliance
from device.runtime.eyes import Eyes, LookResult
from device.runtime.replay.calls import Call, Replayed, sheet_of
from device.settings.hardware import PanelConfig
from scoring import Outcome, Rules, Verdict
from scoring.words.message import Message
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image
from vision.verdict.assessment import Assessment, TurnQuestion


class _Album:
    """Stands in for camera and eyes. It keeps the doubts to itself, so play goes on from the likeliest."""

    def __init__(self, eyes: Eyes) -> None:
        self.recogniser = eyes.recogniser
        self.play_area = eyes.play_area
        self.photo: Image | None = None
        self.found = Assessment((), Verdict(Outcome.DREW))
        self._eyes = eyes

    def look(self, camera: object, question: TurnQuestion, since: float) -> LookResult:
        if self.photo is not None:  # before the first photo, the table is bare
            self.found = self._eyes.look_at(self.photo, question).assessment
        return LookResult(replace(self.found, doubts=()), self.capture(since))

    def watch(self, camera: object, question: object = None) -> None:
        """Nothing moves between photos."""

    def capture(self, after: float) -> Image:
        return np.zeros((1, 1, 3), np.uint8) if self.photo is None else self.photo

    def glance(self) -> Image:
        return self.capture(0.0)[..., 0]

    def close(self) -> None:
        self.photo = None


def replay_photos(photos: Iterable[Path], names: dict[int, str], rules: Rules, eyes: Eyes) -> Replayed:
    """`names` are by seat, in playing order. Photos after the last rack are not looked at."""
    album = _Album(eyes)
    panel = PanelConfig(seats=len(names))
    with Appliance(
        rules, camera=album, eyes=album, panel=panel, names=names, inline=True, picture_cap=0
    ) as appliance:
        appliance.submit(SetSeats(frozenset(names))).result()
        appliance.submit(Start(0)).result()
        calls = list(_presses(appliance, album, photos, names))
        game = appliance.view.game
    assert game is not None
    turns = iter(game.turns)
    mended = (call.of(next(turns), game.rules) if call.outcome == "turn" else call for call in calls)
    return Replayed(tuple(mended), sheet_of(game, names), rules)


def _presses(
    appliance: Appliance, album: _Album, photos: Iterable[Path], names: dict[int, str]
) -> Iterator[Call]:
    for path in photos:
        before = appliance.view
        if before.current is None:
            return
        album.photo = load_photo(path)
        appliance.submit(Press(before.current)).result()
        if before.rules.discards and appliance.view.entries == before.entries:
            appliance.submit(Press(before.current)).result()  # there is a discard, though none can be seen
        after, found = appliance.view, album.found
        call = Call(names[before.current], "rack", photo=path.name)
        if before.phase is not Phase.RACKS:
            yield _of_turn(replace(call, doubts=tuple(d.message for d in found.doubts)), found, before, after)
            continue
        if after.phase is Phase.RACKS and after.current == before.current:
            seen, counted = len(after.queried or ()), before.seats[before.current].count or 0
            miscount = (Message("replay.miscount", count=seen, counted=counted),) * (seen != counted)
            call = replace(call, doubts=(*(doubt.message for doubt in after.doubts), *miscount))
            after = appliance.submit(Overrule()).result()
        yield replace(call, tiles=after.seats[before.current].rack or ())


def _of_turn(call: Call, found: Assessment, before: View, after: View) -> Call:
    assert before.game is not None and after.game is not None
    if len(after.game.turns) > len(before.game.turns):
        return replace(call, outcome="turn")
    return replace(call, outcome="foul", tiles=found.verdict.played, fouls=after.fouls or found.verdict.fouls)
