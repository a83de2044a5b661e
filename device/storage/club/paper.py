"""A result that someone types: the checks of its scores and its day, and who sat where."""

from collections.abc import Collection, Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta

from device.storage.errors import Doubtful
from scoring import InputError, Rules
from scoring.record.facts import Player
from scoring.record.people import plain_name
from scoring.record.roster import Roster, name_key
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.rules.settings import MOST_SEATS
from scoring.scores.paper import could_be_sheet
from scoring.words.message import Message

LARGEST_SCORE = 100_000
FIRST_YEAR = 1940  # the game is no older
LIKELY_YEAR = 1980  # an earlier day is likelier a slip, or a clock that was never set
CLOCK_SET_YEAR = 2000  # a Pi with no network may believe that it is 1970
LAST_YEAR = 2200
AHEAD = timedelta(days=1)  # that another time zone's day can be


def check_scores(names: Sequence[str], scores: Iterable[int], winners: Iterable[str] = ()) -> None:
    keys = list(map(name_key, names))
    if not FEWEST_PLAYERS <= len(names) <= MOST_SEATS:
        raise InputError(Message("club.players", fewest=FEWEST_PLAYERS, most=MOST_SEATS))
    for name in names:
        if keys.count(name_key(name)) > 1:
            raise InputError(Message("club.twice", name=name))
    for name in winners:
        if name_key(name) not in keys:
            raise InputError(Message("club.winner_did_not_play", name=name))
    if any(abs(score) > LARGEST_SCORE for score in scores):
        raise InputError(Message("club.score_too_large", most=LARGEST_SCORE))


def check_day(day: date) -> None:
    if day.year < FIRST_YEAR:
        raise InputError(Message("club.too_early", year=FIRST_YEAR))
    if day.year > LAST_YEAR:
        raise InputError(Message("club.too_late"))


def odd_sheet(scores: Sequence[int], rules: Rules) -> list[str]:
    """Like the two below, it gives a sentence for what looks like a slip, or none."""
    odd = Message("club.odd_scores", scores=tuple(f"{score:+}" for score in scores), edition=rules.name)
    return [] if could_be_sheet(scores, rules) else [odd]


def in_the_future(days: Iterable[date]) -> list[str]:
    today, last = date.today(), max(days, default=date.min)
    ahead = today.year > CLOCK_SET_YEAR and last > today + AHEAD
    return [Message("club.future_day", day=last.isoformat())] if ahead else []


def long_ago(days: Iterable[date]) -> list[str]:
    first = min(days, default=date.max)
    return [Message("club.old_day", day=first.isoformat())] if first.year < LIKELY_YEAR else []


def query(doubts: Sequence[str]) -> None:
    if doubts:
        raise Doubtful(Message("club.doubts", doubts=tuple(doubts)))


def moment(day: date, place: int) -> datetime:
    """A start for a game of which only the day is known. Noon in UTC is that day in nearly every zone."""
    return datetime.combine(day, time(12), UTC) + timedelta(seconds=place)


def best(scores: Sequence[int], lowest_wins: bool) -> list[bool]:
    top = min(scores) if lowest_wins else max(scores)
    return [score == top for score in scores]


def seats_for(names: Sequence[str], before: Collection[Player], roster: Roster) -> list[int]:
    """Whoever is still named keeps their seat, and the others take the free ones in order."""
    seats = {name_key(plain_name(seat)): seat for seat in range(MOST_SEATS)}
    named = {name_key(each.name): each.seat for each in roster.players(before)}
    kept = {key: named[key] for key in map(name_key, names) if key in named}
    for key in map(name_key, names):
        if key in seats and key not in kept:
            if seats[key] in kept.values():
                raise InputError(Message("people.is_nobody", name=plain_name(seats[key])))
            kept[key] = seats[key]
    free = (seat for seat in dict.fromkeys((*named.values(), *seats.values())) if seat not in kept.values())
    return [kept[key] if key in kept else next(free) for key in map(name_key, names)]
