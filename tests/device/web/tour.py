"""A walk through every screen and dialog, in any language. It stops at each, and gives its name."""

import re

from playwright.sync_api import expect

from device.referee.intents import CorrectCount, SetSeats, Start, TypeRack
from scoring import parse_tiles
from scoring.words.message import Message, word
from tests.device.web.served import OPENING

ISOLATES = "[\u2068\u2069]*"
TABLE = f"{OPENING} / K11 B11 O11"


class Tour:
    def __init__(self, screen, served, language, dialogs=True):
        self.dialogs = dialogs
        self.screen, self.page, self.served, self.language = screen, screen.page, served, language

    def words(self, code, **arguments):
        """A pattern for them, which lets the page isolate a name."""
        text = word(Message(code, **arguments), self.language)
        return re.compile(
            ISOLATES.join(["^", *(re.escape(letter).replace("/", r"\/") for letter in text), "$"])
        )

    def tap(self, code, **arguments):
        self.page.get_by_role("button", name=self.words(code, **arguments)).last.click()

    def visit(self, address, ready):
        self.page.evaluate("address => location.hash = address", address)
        expect(self.page.locator(ready).first).to_be_visible()

    def dialog(self, name, ready=".dialog-body"):
        expect(self.screen.dialog.locator(ready).first).to_be_visible()
        yield name
        self.page.keyboard.press("Escape")

    def dialog_of(self, code, ready=".dialog-body"):
        if self.dialogs:
            self.tap(code)
            yield from self.dialog(code, ready)

    def __iter__(self):
        for part in (self.lobby, self.play, self.scores, self.history, self.setting_up):
            yield from part()

    def lobby(self):
        self.served.evening.ask(SetSeats(frozenset({0, 1, 2})))
        self.visit("now", ".seat.joined")
        yield "lobby"
        self.page.locator(".sitter").first.click()
        yield from self.dialog("who sits here", ".choices")

    def play(self):
        evening = self.served.evening
        evening.ask(Start(0))
        evening.wait(3)
        for rows in (OPENING, TABLE, None):
            evening.play(rows)
        evening.ask(CorrectCount(2, 12))
        self.visit("now", ".rows")
        yield "turn"
        for code in ("page_mend.undo", "page_mend.clock", "page_mend.end"):
            yield from self.dialog_of(code)
        yield from self.dialog_of("page_mend.give", ".laid")
        self.page.locator(".rack").first.click()
        yield from self.dialog("count")
        self.visit("button", ".presses")
        yield "buttons"
        evening.play("R10 R11 / K11 B11 O11 / R12 K13 O2")
        self.visit("now", ".steps")
        yield "foul"
        evening.table.doubtful = True
        evening.play(f"{OPENING} R13 / K11 B11 O11")
        self.visit("now", ".doubts")
        yield "doubt"
        evening.table.doubtful = False
        evening.play()

    def scores(self):
        evening = self.served.evening
        evening.ask(CorrectCount(0, 0))
        self.visit("now", ".showing")
        yield "racks"
        yield from self.dialog_of("page_game.show.type")
        yield from self.dialog_of("page_mend.total")
        evening.ask(TypeRack(1, parse_tiles("K1 K2 K3 R9 B12 B1 B4 B7 O1 O4 O7")))
        evening.ask(TypeRack(2, (), total=262))
        self.visit("now", ".sheet")
        yield "score sheet"

    def history(self):
        self.visit("scores/standings", ".duels")
        yield "standings"
        self.visit("scores/people", ".rows")
        yield "people"
        self.page.locator(".rows button").first.click()
        yield from self.dialog("a person")
        self.visit("games", "a.game")
        yield "games"
        yield from self.dialog_of("page_people.paper")
        self.visit("games/1", ".turns")
        self.page.locator(".turns summary").nth(3).click()
        yield "one game"
        self.visit("games/1/missed", ".hint-step")
        yield "missed play"

    def setting_up(self):
        self.visit("setup/device", "select")
        yield "device"
        self.visit("setup", ".rules form, .rules .choices")
        self.page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
        expect(self.page.locator(".area")).to_be_visible()
        yield "set up"
        yield from self.dialog_of("page_setup.link", ".qr")
        self.tap("page_setup.unpair")
        self.tap("page_setup.unpair.yes")
        yield from self.dialog_of("page.pair")
        yield from self.dialog_of("page_setup.language")
