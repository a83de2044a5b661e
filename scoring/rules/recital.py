"""The rules in force as sentences, to read out before a game."""

from collections.abc import Iterator

from scoring.rules.editions import FEWEST_PLAYERS, Rules, house_rules
from scoring.words.phrases import counted, listed


def recite(rules: Rules) -> dict[str, list[str]]:
    """Sentences under headings, in the order in which a game meets them."""
    return {
        "Setting up": [*_setting_up(rules)],
        "Melds": [
            "A run is 3 or more numbers in a row, all of one colour. 1 never follows 13.",
            "A group is 3 or 4 tiles of one number, each of a different colour.",
        ],
        "Opening": [*_opening(rules)],
        **({"Jokers": [*_jokers(rules)]} if rules.jokers else {}),
        "A turn": [*_turn(rules)],
        "The end": [*_ending(rules)],
    }


def title(rules: Rules) -> str:
    """The edition, and which of its settings the household has changed."""
    changed = [key.replace("_", " ") for key in house_rules(rules)]
    return f"The {rules.name} rules" + (f", with house rules for {listed(changed)}" if changed else "")


def _duration(seconds: int) -> str:
    return counted(seconds // 60, "minute") if seconds % 60 == 0 else counted(seconds, "second")


def _setting_up(rules: Rules) -> Iterator[str]:
    players = (
        f"{FEWEST_PLAYERS} to {rules.max_players}" if rules.max_players > FEWEST_PLAYERS else FEWEST_PLAYERS
    )
    yield (
        f"{players} players use {rules.tile_count} tiles: {rules.copies} of each number in each colour, "
        f"and {counted(rules.jokers, 'joker')}."
    )
    yield f"Draw for the first turn of each game: the highest tile starts, and play goes {rules.direction}."
    yield f"Each player takes {counted(rules.tiles_dealt, 'tile')}."


def _opening(rules: Rules) -> Iterator[str]:
    if rules.opening_points:
        yield f"Your first melds come from your rack alone, and must make at least {rules.opening_points}."
        if rules.jokers:
            counts = "as the tile it stands for" if rules.joker_in_opening is None else rules.joker_in_opening
            yield f"A joker in them counts {counts}."
    else:
        yield "Your first melds may be worth any number of points."
    if rules.table_in_opening:
        yield "In the same turn you may use the table too, as long as your first melds stay as you laid them."
    else:
        yield "Leave the table alone until the turn after your opening."


def _jokers(rules: Rules) -> Iterator[str]:
    yield "A joker stands for any tile, and never goes back to a rack."
    if rules.locked_jokers:
        yield "A joker on the table is locked: it must go on standing for the same tile."
        yield "You may add to its meld, but not split it."
        yield "To free the joker, play the tile that it stands for from your rack."
        yield "It must then go into a new meld, with at least two more tiles from your rack."
    else:
        yield "A joker on the table may be moved like any other tile."


def _turn(rules: Rules) -> Iterator[str]:
    yield "Play at least one tile. You may rearrange the table, if every tile stays on it and ends in a meld."
    yield f"You have {_duration(rules.turn_seconds)}." if rules.turn_seconds else "There is no time limit."
    for seat, seconds in rules.seat_seconds:
        yield f"Seat {seat} has {_duration(seconds) if seconds else 'no time limit'}."
    no_play = counted(rules.draw_after_no_play, "tile")
    yield f"If you play nothing, draw {no_play}."
    penalty = (
        f" and draw {counted(rules.draw_after_failed_turn, 'tile')}" if rules.draw_after_failed_turn else ""
    )
    yield f"A foul that you mend in time costs nothing. If you cannot mend it, put the table back{penalty}."
    yield f"If you take back an opening that was only too low, draw {no_play}."
    if rules.turn_seconds or any(seconds for _, seconds in rules.seat_seconds):
        yield "When your time runs out, the table is judged as it lies."


def _ending(rules: Rules) -> Iterator[str]:
    yield "The first to empty their rack wins."
    measures = ["the fewest tiles", "the fewest points on the rack"]
    first, second = measures if rules.blocked_winner == "fewest-tiles" else reversed(measures)
    yield "If the pool is empty and everyone passes, the game is blocked."
    yield f"It then goes to whoever has {first} and, if that ties, {second}."
    yield "A tile counts its number" + (f", and a joker {rules.joker_on_rack}." if rules.jokers else ".")
    yield {
        "racks": "Each loser pays what is left on their rack to the winner.",
        "laid": "You score the tiles that you laid, less your rack. The winner also gains the others' racks.",
        "penalty": "Each player collects what is left on their own rack as penalty points.",
    }[rules.scoring]
    if rules.blocked_losers_pay == "difference" and rules.scoring != "penalty":
        yield "In a blocked game, a loser pays only what their rack is worth over the winner's."
    if rules.unopened_charge:
        yield f"A loser who never opened is charged {rules.unopened_charge} instead."
    total = f"the {'lowest' if rules.scoring == 'penalty' else 'highest'} total"
    if rules.match_winner == "games-won":
        yield f"The match goes to whoever wins most games and, if that ties, to {total}."
    else:
        yield f"The match goes to {total}."
