"""With no camera, a phone 390 px wide asks for what each edition's sheet needs."""

import pytest
from playwright.sync_api import expect

from device.referee.intents import CorrectCount, EndBlocked, SetSeats, Sit, Start, ToLobby, TypeRack
from scoring import edition
from scoring.rules.editions import EDITIONS
from tests.device.web.screen import paired_screen
from tests.device.web.served import Served


class Ending:
    """A phone at a game that Ann has just won, or that is blocked."""

    def __init__(self, screen):
        self.screen, self.page = screen, screen.page

    def of(self, name):
        return self.page.get_by_role("listitem", name=name, exact=True)

    def say(self, name, answer):
        self.screen.tap(answer, self.of(name))

    def total(self, name, points):
        self.screen.give_total(points, self.of(name))

    def tiles(self, name, *tiles):
        self.say(name, "Type the rack")
        for tile in tiles:
            self.screen.tap(tile, self.screen.dialog)
        self.screen.tap(f"Save {len(tiles)} tiles")

    def number(self, name, label, number):
        self.of(name).get_by_label(label).fill(str(number))
        self.of(name).get_by_label(label).press("Enter")

    def finish(self, *feats):
        for feat in feats:
            self.page.get_by_label(feat).check()
        self.screen.tap("Save the finish")

    def expect_scores(self, *scores):
        expect(self.screen.panel("Score sheet").locator(".score")).to_have_text(list(scores))


def by_racks(ending):
    ending.total("Bob", 17)
    ending.expect_scores("+17", "-17")


def blocked_sabra(ending):
    ending.total("Ann", 3)
    ending.total("Bob", 10)
    ending.number("Ann", "Tiles on the rack", 2)
    ending.number("Bob", "Tiles on the rack", 1)
    ending.expect_scores("-3", "+3")


def rummy_o(ending):
    ending.total("Bob", 17)
    ending.number("Ann", "Points laid", 90)
    ending.number("Bob", "Points laid", 50)
    ending.expect_scores("+107", "+33")


def okey(ending):
    expect(ending.page.get_by_role("button", name="Choose the indicator")).to_have_count(0)
    ending.finish("The last discard was wild", "The hand was seven pairs")
    ending.expect_scores("0", "-8")


def okey_101(ending):
    screen = ending.screen
    expect(ending.page.locator(".wild")).to_have_count(0)
    ending.finish("The last discard was wild")
    ending.say("Bob", "Opened with melds")
    ending.say("Cy", "Opened with pairs")
    ending.say("Di", "Never opened")
    ending.tiles("Bob", "black 3", "blue 10")
    ending.tiles("Cy", "orange 7", "orange 8")
    screen.tap("Choose the indicator")
    screen.tap("red 4", screen.dialog)
    ending.expect_scores("-202", "+26", "+60", "+404")
    screen.tap("A penalty or a change for Bob")
    screen.tap("Add 101")
    screen.inspect("changing an answer")
    ending.expect_scores("-202", "+127", "+60", "+404")


def international(ending):
    ending.finish()
    ending.say("Bob", "Opened")
    ending.total("Bob", 24)
    ending.expect_scores("-100", "+24")


ENDINGS = {"sabra": blocked_sabra, "rummy-o": rummy_o, "okey": okey, "okey-101": okey_101}
ENDINGS["international"] = international


def started(tmp_path, name="sabra", players=2):
    served = Served(tmp_path, rules=edition(name), has_camera=False)
    served.evening.table.broken = True
    served.evening.ask(SetSeats(frozenset(range(players))))
    served.evening.ask(Start(0))
    return served


@pytest.mark.parametrize("name", EDITIONS)
def test_the_ending_of_each_edition(chromium, tmp_path, name):
    with started(tmp_path, name, 4 if name == "okey-101" else 2) as served:
        served.evening.ask(EndBlocked() if name == "sabra" else CorrectCount(0, 0))
        with paired_screen(chromium, served, width=390) as screen:
            expect(screen.panel("For the scores")).to_be_visible()
            (screen.inspect if name == "okey-101" else screen.check_fit)(name)
            ENDINGS.get(name, by_racks)(Ending(screen))


def test_an_earlier_game_is_answered_for_during_the_next(chromium, tmp_path):
    with started(tmp_path) as served:
        served.evening.ask(CorrectCount(0, 0))
        with paired_screen(chromium, served, width=390) as screen:
            screen.tap("Next game")
            screen.tap("Bob: go first")
            screen.tap("An earlier game waits for an answer about Bob.")
            Ending(screen).total("Bob", 17)
            expect(screen.panel("The earlier game's scores").locator(".score")).to_have_text(["+17", "-17"])
            expect(screen.title).to_have_text("Bob's turn")

            screen.tap("End the game")
            screen.tap("Give the game up")
            screen.tap("Bring back the game that was given up")
            expect(screen.title).to_have_text("Paused")
            assert served.appliance.view.match.totals == {"Ann": 17, "Bob": -17}


def test_a_racks_dialog_is_of_its_player_and_yields_to_another_phone(chromium, tmp_path):
    with started(tmp_path, players=3) as served:
        ask = served.evening.ask
        for intent in (CorrectCount(0, 0), TypeRack(1, total=5), TypeRack(2, total=6)):
            ask(intent)
        ask(Sit(1, served.appliance.view.seats[2].person))
        with paired_screen(chromium, served, width=390) as screen:
            screen.tap("Correct Bob's rack")
            expect(screen.dialog.get_by_role("heading")).to_have_text("Bob's rack")
            ask(TypeRack(2, total=7))
            ask(ToLobby())
            expect(screen.title).not_to_have_text("Ann wins!")
            expect(screen.dialog).to_be_visible()
            ask(TypeRack(1, total=9))
            expect(screen.dialog).to_be_hidden()
