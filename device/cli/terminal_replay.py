"""A replay's games go in, and come out as JSON or as lines for the terminal."""

from collections.abc import Callable

from rich.console import Console
from rich.text import Text

from device.cli.recording import minutes
from device.cli.terminal_tiles import score_lines, tiles
from device.runtime.replay.archive import Verdicts
from device.runtime.replay.calls import Call, Replayed
from scoring import Rules
from scoring.words.message import Message

Say = Callable[[str], str]


def game_document(game: Replayed, say: Say) -> dict[str, object]:
    turns = [_entry(call, game.rules, say) for call in game.calls]
    return {"turns": turns, "scores": game.sheet and game.sheet.scores}


def _entry(call: Call, rules: Rules, say: Say) -> dict[str, object]:
    return {
        **({"photo": call.photo} if call.photo else {"seconds": call.seconds, "pressed": call.pressed}),
        "player": call.player,
        "outcome": call.outcome,
        "sure": not call.doubts and call.outcome != "unseen",
        "fouls": [foul.kind for foul in call.fouls],
        "tiles": [str(tile) for tile in call.tiles],
        "drawn": call.drawn,
        **(
            {"discard": call.discard and str(call.discard), "penalty": call.penalty} if rules.discards else {}
        ),
        "messages": [say(text) for text in (*(foul.message for foul in call.fouls), *call.doubts)],
    }


def print_games(games: tuple[Replayed, ...], say: Say) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for number, game in enumerate(games, 1):
        if len(games) > 1:
            console.print(Text(say(Message("replay.game", number=number)), "bold underline"))
        _print_game(console, game, say)


def _print_game(console: Console, replayed: Replayed, say: Say) -> None:
    for call in replayed.calls:
        console.print(_line(call, say))
    if sheet := replayed.sheet:
        winners = Message("replay.winners", count=len(sheet.winners), names=sheet.winners)
        console.print(Text(say(winners), "bold"), *score_lines(sheet), sep="\n")
    else:
        console.print(Text(say(Message("replay.unfinished"))))


def _line(call: Call, say: Say) -> Text:
    if call.outcome == "foul":
        what = Text(say(Message("replay.foul", reasons=tuple(foul.message for foul in call.fouls))), "red")
    elif call.outcome == "rack":
        what = Text.assemble(say(Message("replay.rack")), " ", tiles(sorted(call.tiles)))
    elif call.outcome == "unseen":
        what = Text(say(Message("replay.unseen")), "yellow")
    elif call.tiles:
        what = Text.assemble(say(Message("replay.played")), " ", tiles(call.tiles))
    elif call.discard:
        what = Text()
    else:
        what = Text(say(Message("replay.drew", count=call.drawn) if call.drawn else Message("replay.passed")))
    if call.discard:
        what = Text(", ").join(
            filter(None, (what, Text.assemble(say(Message("replay.discarded")), " ", tiles([call.discard]))))
        )
    if call.penalty:
        what.append(" " + say(Message("replay.penalty", count=call.penalty)), "red")
    if not call.pressed and not call.discard:
        what.append(" " + say(Message("replay.not_pressed")), "dim")
    if call.doubts:
        what.append(" " + say(Message("replay.unsure", reasons=call.doubts)), "yellow")
    return Text.assemble(
        (_printable(call.photo or minutes(call.seconds)), "dim"), f"  {_printable(call.player)}: ", what
    )


def _printable(text: str) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in text)


def verdict_line(verdicts: Verdicts, say: Say) -> str:
    code = "replay.same" if verdicts.same else "replay.differs"
    return _printable(say(Message(code, reported=verdicts.reported, verdict=verdicts.replayed)))
