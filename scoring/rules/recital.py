"""The rules in force as sentences, to read out before a game."""

from collections.abc import Iterator
from itertools import chain

from scoring.rules.editions import FEWEST_PLAYERS, house_rules, unconfirmed
from scoring.rules.rule_set import Rules
from scoring.words.message import Message


def recite(rules: Rules) -> dict[str, list[str]]:
    """Sentences under headings, in the order in which a game meets them."""
    parts = {
        "rules.heading.setting_up": _setting_up(rules),
        "rules.heading.melds": _melds(rules),
        "rules.heading.opening": _opening(rules),
        "rules.heading.jokers": _wild_tiles(rules) if rules.discards else _jokers(rules),
        "rules.heading.turn": _turn_with_discard(rules) if rules.discards else _turn(rules),
        "rules.heading.end": chain(_deal_ending(rules) if rules.discards else _ending(rules), _match(rules)),
        "rules.heading.unconfirmed": _unconfirmed(rules),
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
    if rules.discards and rules.starter_extra_tile:
        yield Message("rules.starter_extra_tile")
    if rules.discards and rules.turned_tile != "none":
        to_go_out = rules.turned_tile == "trump" and rules.trump_to_go_out
        yield Message("rules.trump_to_go_out" if to_go_out else f"rules.turned.{rules.turned_tile}")


def _melds(rules: Rules) -> Iterator[str]:
    yield Message("rules.run_with_high_one" if rules.one_after_thirteen else "rules.run")
    yield Message("rules.group")
    if rules.has_pairs:
        yield Message("rules.pair")


def _opening(rules: Rules) -> Iterator[str]:
    if rules.shows_hand:
        return
    if rules.opening_points:
        yield Message("rules.opening", points=rules.opening_points)
        if rules.discards:
            yield from _opening_with_discard(rules)
        elif rules.jokers and rules.joker_in_opening is None:
            yield Message("rules.opening_joker_as_tile")
        elif rules.jokers:
            yield Message("rules.opening_joker", points=rules.joker_in_opening or 0)
    else:
        yield Message("rules.any_opening")
    if rules.has_pairs:
        yield Message("rules.opening_pairs", count=rules.opening_pairs or 0)
        yield Message("rules.after_pairs")
    if rules.discards and rules.rising_opening:
        yield Message("rules.rising_opening")
    if rules.table_in_opening:
        yield Message("rules.adding_in_opening" if rules.discards else "rules.table_in_opening")
    else:
        yield Message("rules.no_table_in_opening")


def _opening_with_discard(rules: Rules) -> Iterator[str]:
    if rules.joker_in_opening is None:
        yield Message("rules.opening_wild_as_tile")
    else:
        yield Message("rules.opening_wild", points=rules.joker_in_opening)
    if rules.low_one_in_opening != rules.points(1):
        yield Message("rules.low_one", points=rules.low_one_in_opening)
    if rules.whole_rack_opens:
        yield Message("rules.whole_rack_opens")


def _jokers(rules: Rules) -> Iterator[str]:
    if not rules.jokers:
        return
    yield Message("rules.joker")
    if rules.locked_jokers:
        yield from map(Message, ("rules.locked", "rules.locked_meld", "rules.freeing", "rules.freed"))
    else:
        yield Message("rules.free_joker")


def _wild_tiles(rules: Rules) -> Iterator[str]:
    if rules.turned_tile == "indicator":
        yield from map(Message, ("rules.wild_by_indicator", "rules.picture_tiles"))
    else:
        yield Message("rules.wild_jokers")
    if not rules.shows_hand:
        yield Message("rules.swap_wild" if rules.swap_wild else "rules.no_swap")


def _turn_with_discard(rules: Rules) -> Iterator[str]:
    yield Message("rules.take_and_discard" if rules.shows_hand else "rules.take_lay_discard")
    yield Message(f"rules.take.{rules.take_discard}")
    if rules.most_added_to_run and not rules.shows_hand:
        yield Message("rules.most_added_to_run", count=rules.most_added_to_run)
    if rules.penalty_points:
        yield Message("rules.penalties", points=rules.penalty_points)
    yield from _time_limits(rules)
    yield Message("rules.no_draws")
    if rules.strict_presses:
        yield Message("rules.strict_presses")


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
    yield from _rack_scoring(rules)


def _deal_ending(rules: Rules) -> Iterator[str]:
    win, charge = rules.win_points, rules.unopened_charge
    if rules.shows_hand:
        yield Message("rules.show_hand", count=rules.tiles_dealt)
        yield Message("rules.hand_scores", points=win, twice=2 * win, both=rules.pairs_and_wild_charge)
        yield from map(Message, ("rules.failed_hand", "rules.twin", "rules.nobody_scores"))
        return
    yield Message("rules.last_discard")
    yield Message(f"rules.tile_values.{rules.tile_values}", wild=rules.joker_on_rack)
    if rules.deal_scoring == "usual":
        yield Message("rules.pool_runs_out")
        yield Message(f"rules.blocked_winner.{rules.blocked_winner}")
        yield from _rack_scoring(rules)
        return
    yield Message("rules.winner_and_losers", points=win)
    if charge:
        yield Message("rules.unopened", points=charge)
    if rules.deal_scoring == "doubles":
        yield from map(Message, ("rules.own_pairs", "rules.doublings"))
        yield Message("rules.wild_doubled" if rules.double_wild_on_rack else "rules.wild_not_doubled")
        yield Message(
            "rules.unopened_doubled_twice" if rules.unopened_doubled_twice else "rules.unopened_doubled"
        )
        if rules.partners:
            yield Message("rules.partners")
    else:
        yield Message("rules.foot", points=2 * win)
        yield from map(Message, ("rules.hand", "rules.wild_doubles"))
    yield Message("rules.all_lose")


def _rack_scoring(rules: Rules) -> Iterator[str]:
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


def _unconfirmed(rules: Rules) -> Iterator[str]:
    if keys := unconfirmed(rules):
        yield Message("rules.unconfirmed", settings=tuple(map(setting_name, keys)), count=len(keys))
