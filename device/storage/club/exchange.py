"""The file in which tables exchange their games: every game's result, without its turns."""

import csv
import io
import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from device.storage.club.export import as_text
from device.storage.club.history import result_of
from device.storage.club.paper import LARGEST_SCORE
from device.storage.journal.listing import Feats, Listing, Revision
from scoring import InputError
from scoring.record.facts import Player
from scoring.record.people import checked_name, plain_name
from scoring.record.roster import Roster, is_nobody, name_key
from scoring.record.summary import Summary
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.rules.settings import MOST_SEATS
from scoring.words.message import Message

FORMAT = "rummyref games"
VERSION = 2
LARGEST_FILE = 20_000_000  # bytes; about 25,000 games of four
MOST_PEOPLE = 1000  # in one file, since each is compared with each of ours
COLUMNS = ("game", "started", "edition", "state", "player", "score", "won", "day")

Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
Stamp = Annotated[str, Field(pattern=r"^[\w-]{0,64}$")]
Name = Annotated[str, AfterValidator(checked_name)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class SharedPlayer(_Checked):
    seat: Annotated[int, Field(ge=0, lt=MOST_SEATS)]
    person: Id | None
    name: Name
    score: Annotated[int, Field(ge=-LARGEST_SCORE, le=LARGEST_SCORE)]
    won: bool
    turns: Count = 0
    seconds: Annotated[float, Field(ge=0, le=1e9)] = 0.0
    largest_play: Count = 0


class SharedPerson(_Checked):
    ids: Annotated[list[Id], Field(min_length=1, max_length=MOST_PEOPLE)]  # all that they have had anywhere
    name: Name | None = None  # None where they were deleted
    revision: Annotated[int, Field(ge=-1, le=1_000_000)] = 0  # of the name


class Revised(_Checked):
    """By itself, a game's removal."""

    uid: Id
    revision: Count
    stamp: Stamp = ""

    @property
    def rank(self) -> Revision:
        return Revision(self.revision, self.stamp)


class SharedGame(Revised):
    origin: Stamp = ""
    day: Annotated[date, Field(ge=date(1900, 1, 1))] | None = None
    started: Annotated[
        AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
    ]
    edition: Id
    state: Literal["unfinished", "finished", "abandoned"]
    turns: Count
    blocked: bool
    lowest_wins: bool
    players: Annotated[list[SharedPlayer], Field(min_length=FEWEST_PLAYERS, max_length=MOST_SEATS)]

    @model_validator(mode="after")
    def _each_plays_once(self) -> Self:
        marks = [(each.seat, name_key(each.name), each.person or each.seat) for each in self.players]
        if any(len(set(column)) < len(marks) for column in zip(*marks, strict=True)):
            raise ValueError("a player is there twice")
        return self

    @property
    def local_day(self) -> date:
        return self.day or self.started.astimezone().date()

    def listing(self, roster: Roster) -> Listing:
        """The names are those of the roster, so that none comes back that was deleted here."""
        finished = self.players if self.state == "finished" else []
        people = ((each, roster.present(each.person)) for each in self.players)
        summary = Summary(
            tuple(Player(at.seat, one.name if one else plain_name(at.seat), at.person) for at, one in people),
            self.edition,
            self.turns,
            self.state,
            tuple(each.score for each in finished),
            tuple(each.seat for each in finished if each.won),
            self.blocked,
        )
        feats = tuple(Feats(each.turns, each.seconds, each.largest_play) for each in finished)
        return Listing(
            self.uid,
            self.started.astimezone(UTC),
            summary,
            "import",
            lowest_wins=self.lowest_wins,
            feats=feats,
            day=self.local_day,
            origin=self.origin,
            revised=self.revision,
            stamp=self.stamp,
        )


class _File(_Checked):
    games: Annotated[list[SharedGame], Field(fail_fast=True)]
    people: Annotated[list[SharedPerson], Field(fail_fast=True)] = []
    removed: Annotated[list[Revised], Field(fail_fast=True)] = []


@dataclass(frozen=True, slots=True)
class Parcel:
    """What a file brings."""

    games: list[SharedGame]
    people: list[SharedPerson]
    removed: list[Revised]
    typed: bool = False  # it is a spreadsheet


def parcel_of(
    games: list[SharedGame],
    people: Iterable[SharedPerson] = (),
    removed: Iterable[Revised] = (),
    *,
    typed: bool = False,
) -> Parcel:
    """Format 1 and spreadsheets name people only in their games. Such a name replaces none of ours."""
    everyone = [one.model_copy(update={"name": _somebody(one.name)}) for one in people]
    listed = {each for one in everyone for each in one.ids}
    rest = {each.person: each.name for game in games for each in game.players if each.person not in listed}
    everyone += [
        SharedPerson(ids=[one], name=_somebody(name), revision=-1) for one, name in rest.items() if one
    ]
    if sum(one.name is not None for one in everyone) > MOST_PEOPLE:
        raise InputError(Message("club.too_many_people", most=MOST_PEOPLE))
    return Parcel(games, everyone, list(removed), typed)


def _somebody(name: str | None) -> str | None:
    return None if name is None or is_nobody(name) else name


def read_export(content: bytes) -> Parcel | None:
    """All of it, or an InputError. None for a file that does not even begin like JSON."""
    if len(content) > LARGEST_FILE:
        raise InputError(Message("club.too_large", megabytes=LARGEST_FILE // 1_000_000))
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        if not content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \r\n").startswith((b"{", b"[")):
            return None
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(Message("club.not_an_export"))
    if document.get("version") not in range(1, VERSION + 1):
        raise InputError(Message("club.newer"))
    try:
        file = _File.model_validate(document)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(Message("club.damaged", place=place)) from None
    return parcel_of(file.games, file.people, file.removed)


def as_json(
    listings: Iterable[tuple[int, Listing]],
    roster: Roster,
    own_origin: str,
    people: Callable[[Collection[str]], list[SharedPerson]],
    removals: Mapping[str, Revision],
) -> bytes:
    """A line for each game. `people` is given the ids of those who play in them."""
    file, playing = io.BytesIO(), set[str]()

    def write(key: str, values: Iterable[object]) -> None:
        file.write(f', "{key}": ['.encode())
        for at, value in enumerate(values):
            line = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
            file.write(f"{',' if at else ''}\n{line}".encode())
        file.write(b"\n]")

    def game(listing: Listing) -> object:
        playing.update(each.person or each.former or "" for each in listing.summary.players)
        return _shared(listing, roster, "" if listing.source == "import" else own_origin)

    file.write(f'{{"format": "{FORMAT}", "version": {VERSION}'.encode())
    write("games", (game(listing) for _, listing in listings))
    write("people", (one.model_dump() for one in people(playing)))
    write("removed", ({"uid": uid, "revision": at.number, "stamp": at.stamp} for uid, at in removals.items()))
    file.write(b"}\n")
    return file.getvalue()


def as_csv(listings: Iterable[tuple[int, Listing]], roster: Roster) -> bytes:
    """A line for each player of each game."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for number, listing in listings:
        summary = listing.summary
        game = (
            number,
            listing.started.isoformat(timespec="seconds"),
            as_text(summary.edition),
            summary.state,
        )
        for part in result_of(number, listing, roster).parts:
            result = (part.score, int(part.won)) if summary.scores else ("", "")
            writer.writerow((*game, as_text(part.name), *result, listing.local_day))
    return text.getvalue().encode("utf-8-sig")


def _shared(listing: Listing, roster: Roster, origin: str) -> dict[str, object]:
    """A player has the id that the game was made with, so that one revision is the same everywhere."""
    summary = listing.summary
    players = [
        {
            "seat": player.seat,
            "person": player.person or player.former,
            **{key: getattr(part, key) for key in SharedPlayer.model_fields if key not in ("seat", "person")},
        }
        # Release 0.1.0 took names that cannot be seen, and an import would refuse them.
        | ({} if part.person else {"name": plain_name(player.seat)})
        for player, part in zip(summary.players, result_of(0, listing, roster).parts, strict=True)
    ]
    return {
        "uid": listing.uid,
        "revision": listing.revision.number,
        "stamp": listing.stamp,
        "origin": listing.origin or origin,
        "day": listing.local_day.isoformat(),
        "started": listing.started.isoformat(),
        **{key: getattr(summary, key) for key in ("edition", "state", "turns", "blocked")},
        "lowest_wins": listing.lowest_wins,
        "players": players,
    }
