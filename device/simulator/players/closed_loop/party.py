"""The people round the table, and all that they have to hand."""

from contextlib import suppress
from dataclasses import dataclass, field

from device.referee.intents import Refused, Request
from device.referee.presenting.view import View
from device.runtime.appliance import Appliance
from device.simulator.marking.answer_key import TrueTurn
from device.simulator.marking.scorecard import Scorecard
from device.simulator.players.fingers import Fingers
from device.simulator.players.habits import Habits, Trouble
from device.simulator.players.surroundings import Surroundings
from device.simulator.players.truth import Truth
from device.simulator.scene.tabletop import Tabletop
from scoring.record.game import Game
from vision.synthetic.chance import Rng

PATIENCE = 30.0  # seconds that players wait for the referee to do anything


class OutOfStep(Exception):
    """The referee's game is not where the players' is: it erred, or someone used the page."""


@dataclass
class Party:
    rng: Rng
    habits: Habits
    appliance: Appliance
    fingers: Fingers
    tabletop: Tabletop
    surroundings: Surroundings
    card: Scorecard = field(default_factory=Scorecard)
    turns_taken: tuple[TrueTurn, ...] = ()
    miscounted: int = 0  # by how many turns the record was ahead of the truth after the last press

    @property
    def view(self) -> View:
        return self.appliance.view

    @property
    def game(self) -> Game:
        game = self.view.game
        if game is None:
            raise OutOfStep
        return game

    def befalls(self, trouble: Trouble) -> bool:
        """Rolls for a trouble that could happen now, and counts it if it does."""
        certain = trouble in self.habits.certain and not self.card.troubles[trouble]
        if happens := self.habits.roll(self.rng, trouble) or certain:
            self.befall(trouble)
        return happens

    def befall(self, trouble: Trouble) -> None:
        self.card.befall(trouble)
        self.tell(f"({trouble})")

    def tell(self, news: str) -> None:
        self.card.story.append((self.appliance.clock.now(), news))

    def turns_apart(self, truth: Truth) -> int:
        """By how many turns the record has run ahead, or behind, beyond what forgotten presses explain.

        It is always 0 for players who pay the page no mind.
        """
        ahead = len(self.game.turns) - self.miscounted - truth.turns
        return (max(ahead, 0) or min(ahead + truth.unpressed, 0)) * self.habits.mind_the_page

    def ask(self, request: Request) -> None:
        """Uses the page. A refusal changes nothing, which the players notice as they would at the table."""
        with suppress(Refused):
            self.appliance.submit(request).result(PATIENCE)
