"""Past games, drawn for a terminal."""

from rich.text import Text

from device.cli.terminal_tiles import score_lines, tiles
from device.storage.club.history import Entry
from scoring.record.facts import TurnOutcome
from scoring.record.game import Game
from scoring.record.turn import Turn
from scoring.words.message import Message, word

_TILES = "\0"  # holds the place of the coloured tiles while a sentence is worded


def entry_line(entry: Entry, language: str) -> Text:
    summary = entry.summary
    names = tuple(player.name for player in summary.players)
    if summary.scores:
        scores = zip(names, summary.scores, strict=True)
        result = ", ".join(f"{word(name, language)} {score:+}" for name, score in scores)
    else:
        result = word(Message(f"history.state.{summary.state}", names=names), language)
    length = (
        Message("history.on_paper") if entry.scores_only else Message("history.turns", count=summary.turns)
    )
    here = entry.started.astimezone()
    when = f"{entry.day} " + ("     " if entry.scores_only or here.date() != entry.day else f"{here:%H:%M}")
    return Text(f"{entry.id:>4}  {when}  {summary.edition:<8}  {word(length, language):>9}  {result}")


def story(game: Game, language: str) -> list[Text]:
    lines = []
    for number, turn in enumerate(game.turns, 1):
        fouls = dict.fromkeys(foul.message for fouled in turn.fouls for foul in fouled.fouls)
        notes = [Message("history.foul", why=foul) for foul in fouls]
        notes += [Message("history.out_of_time")] * turn.timed_out + [
            Message("history.overruled")
        ] * turn.overruled
        if turn.discarding and (discard := turn.discarding.discard):
            notes.insert(0, Message("history.discarded", tile=discard.tile))
        remark = f" ({'; '.join(word(note, language) for note in notes)})" if notes else ""
        before, _, after = word(_deed(turn, game.name(turn.seat)), language).partition(_TILES)
        played = tiles(placed.tile for placed in turn.played)
        lines.append(Text.assemble(f"{number:>4}  {before}", played, after, (remark, "dim")))
    return [*lines, Text(), *score_lines(game.sheet, language)] if game.sheet else lines


def _deed(turn: Turn, name: str) -> Message:
    if turn.played:
        return Message("history.played", name=name, tiles=_TILES)
    if turn.outcome is TurnOutcome.DREW and turn.discarding:
        return Message("history.laid_nothing", name=name)
    if turn.outcome is TurnOutcome.DREW:
        return (
            Message("history.drew", name=name, number=turn.drawn)
            if turn.drawn
            else Message("history.passed", name=name)
        )
    return Message("history.unseen" if turn.outcome is TurnOutcome.UNSEEN else "history.caught_up", name=name)
