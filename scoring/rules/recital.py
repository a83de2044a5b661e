"""The rules in force as sentences, to read out before a game."""

from collections.abc import Iterator

from scoring.rules.editions import FEWEST_PLAYERS, Rules, house_rules
from scoring.words.message import Message


def recite(rules: Rules) -> dict[str, list[str]]:
    """Sentences under headings, in the order in which a game meets them."""
    parts = {
        "rules.heading.setting_up": _setting_up(rules),
        "rules.heading.melds": _melds(rules),
        "rules.heading.opening": _opening(rules),
        "rules.heading.jokers": _jokers(rules),
        "rules.heading.turn": _turn(rules),
        "rules.heading.end": iter([*_ending(rules), *_match(rules)]),
    }
    return {Message(heading): said for heading, sentences in parts.items() if (said := list(sentences))}


def title(rules: Rules) -> str:
    """The edition, and which of its settings the household has changed."""
    changed = tuple(map(setting_name, house_rules(rules)))
    return Message("rules.title_changed" if changed else "rules.title", edition=rules.name, settings=changed)


def setting_name(key: str) -> str:
    """A setting's name in the reader's language, for the middle of a sentence."""
    return Message(f"rules.setting.{key}")


def _duration(seconds: int) -> str:
    if seconds % 60 == 0:
        return Message("rules.minutes", count=seconds // 60)
    return Message("rules.seconds", count=seconds)


def _setting_up(rules: Rules) -> Iterator[str]:
    yield Message(
        "rules.set" if rules.max_players > FEWEST_PLAYERS else "rules.set_for_two",
        fewest=FEWEST_PLAYERS,
        most=rules.max_players,
        tiles=rules.tile_count,
        copies=rules.copies,
        count=rules.jokers,
    )
    yield Message(f"rules.direction.{rules.direction}")
    yield Message("rules.dealt", count=rules.tiles_dealt)


def _melds(rules: Rules) -> Iterator[str]:
    yield Message("rules.run_with_high_one" if rules.one_after_thirteen else "rules.run")
    yield Message("rules.group")


def _opening(rules: Rules) -> Iterator[str]:
    if rules.opening_points:
        yield Message("rules.opening", points=rules.opening_points)
        if rules.jokers and rules.joker_in_opening is None:
            yield Message("rules.opening_joker_as_tile")
        elif rules.jokers:
            yield Message("rules.opening_joker", points=rules.joker_in_opening or 0)
    else:
        yield Message("rules.any_opening")
    yield Message("rules.table_in_opening" if rules.table_in_opening else "rules.no_table_in_opening")


def _jokers(rules: Rules) -> Iterator[str]:
    if not rules.jokers:
        return
    yield Message("rules.joker")
    if rules.locked_jokers:
        yield from map(Message, ("rules.locked", "rules.locked_meld", "rules.freeing", "rules.freed"))
    else:
        yield Message("rules.free_joker")


def _turn(rules: Rules) -> Iterator[str]:
    yield Message("rules.play")
    yield from _time_limits(rules)
    yield Message("rules.no_play", count=rules.draw_after_no_play)
    if rules.draw_after_failed_turn:
        yield Message("rules.failed_turn", count=rules.draw_after_failed_turn)
    else:
        yield Message("rules.failed_turn_free")
    yield Message("rules.opening_taken_back", count=rules.draw_after_no_play)
    if rules.turn_seconds or any(seconds for _, seconds in rules.seat_seconds):
        yield Message("rules.time_out")
    if rules.strict_presses:
        yield Message("rules.strict_presses")


def _time_limits(rules: Rules) -> Iterator[str]:
    yield (
        Message("rules.time", time=_duration(rules.turn_seconds))
        if rules.turn_seconds
        else Message("rules.no_time")
    )
    for seat, seconds in rules.seat_seconds:
        if seconds:
            yield Message("rules.seat_time", seat=seat, time=_duration(seconds))
        else:
            yield Message("rules.seat_no_time", seat=seat)


def _ending(rules: Rules) -> Iterator[str]:
    yield Message("rules.going_out")
    yield Message("rules.blocked")
    yield Message(f"rules.blocked_winner.{rules.blocked_winner}")
    yield Message("rules.values" if rules.jokers else "rules.values_no_joker", joker=rules.joker_on_rack)
    yield Message(f"rules.scoring.{rules.scoring}")
    if rules.blocked_losers_pay == "difference" and rules.scoring != "penalty":
        yield Message("rules.difference")
    if rules.unopened_charge:
        yield Message("rules.unopened", points=rules.unopened_charge)


def _match(rules: Rules) -> Iterator[str]:
    if rules.match_start:
        yield Message("rules.match_start", points=rules.match_start)
    if rules.match_games:
        yield Message("rules.match_games", count=rules.match_games)
    if rules.match_points:
        yield Message("rules.match_points", points=rules.match_points)
    yield Message(f"rules.match.{rules.match_winner}.{'lowest' if rules.lowest_wins else 'highest'}")
