"""The file in which tables exchange their games: every game's result, without its turns."""

import csv
import io
import json
from collections.abc import Iterable
from datetime import UTC, datetime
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
from device.storage.journal.listing import Feats, Listing
from scoring import InputError
from scoring.record.facts import Player
from scoring.record.people import checked_name, plain_name
from scoring.record.roster import Roster, is_nobody, name_key
from scoring.record.summary import Summary
from scoring.rules.editions import FEWEST_PLAYERS
from scoring.rules.settings import MOST_SEATS
from scoring.words.message import Message

FORMAT = "rummyref games"
VERSION = 1
LARGEST_FILE = 20_000_000  # bytes; about 30,000 games
LARGEST_SCORE = 100_000
COLUMNS = ("game", "started", "edition", "state", "player", "score", "won")

Id = Annotated[str, Field(pattern=r"^[\w-]{1,64}$")]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class _Checked(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class SharedPlayer(_Checked):
    seat: Annotated[int, Field(ge=0, lt=MOST_SEATS)]
    person: Id | None
    name: Annotated[str, AfterValidator(checked_name)]
    score: Annotated[int, Field(ge=-LARGEST_SCORE, le=LARGEST_SCORE)]
    won: bool
    turns: Count = 0
    seconds: Annotated[float, Field(ge=0, le=1e9)] = 0.0
    largest_play: Count = 0

    @property
    def somebody(self) -> str | None:
        return None if is_nobody(self.name) else self.person


class SharedGame(_Checked):
    uid: Id
    revision: Count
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

    def listing(self) -> Listing:
        finished = self.players if self.state == "finished" else []
        summary = Summary(
            tuple(
                Player(each.seat, plain_name(each.seat) if is_nobody(each.name) else each.name, each.somebody)
                for each in self.players
            ),
            self.edition,
            self.turns,
            self.state,
            tuple(each.score for each in finished),
            tuple(each.seat for each in finished if each.won),
            self.blocked,
        )
        feats = tuple(Feats(each.turns, each.seconds, each.largest_play) for each in finished)
        started = self.started.astimezone(UTC)
        return Listing(self.uid, started, summary, "import", self.revision, None, self.lowest_wins, feats)


class _File(_Checked):
    games: Annotated[list[SharedGame], Field(fail_fast=True)]


def read_games(content: bytes) -> list[SharedGame]:
    """All of them, or an InputError."""
    if len(content) > LARGEST_FILE:
        raise InputError(Message("club.too_large", megabytes=LARGEST_FILE // 1_000_000))
    try:
        document = json.loads(content)
    except (ValueError, RecursionError):
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(Message("club.not_an_export"))
    if document.get("version") not in range(1, VERSION + 1):
        raise InputError(Message("club.newer"))
    try:
        return _File.model_validate(document).games
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        raise InputError(Message("club.damaged", place=place)) from None


def as_json(listings: Iterable[Listing], roster: Roster) -> bytes:
    games = ",\n".join(json.dumps(_shared(listing, roster), ensure_ascii=False) for listing in listings)
    return f'{{"format": "{FORMAT}", "version": {VERSION}, "games": [\n{games}\n]}}\n'.encode()


def as_csv(listings: dict[int, Listing], roster: Roster) -> bytes:
    """A line for each player of each game."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    for number, listing in listings.items():
        summary = listing.summary
        game = (
            number,
            listing.started.isoformat(timespec="seconds"),
            as_text(summary.edition),
            summary.state,
        )
        for part in result_of(number, listing, roster).parts:
            writer.writerow(
                (*game, as_text(part.name), *((part.score, int(part.won)) if summary.scores else ("", "")))
            )
    return text.getvalue().encode("utf-8-sig")


def _shared(listing: Listing, roster: Roster) -> dict[str, object]:
    summary = listing.summary
    players = [
        {
            "seat": player.seat,
            **{key: getattr(part, key) for key in SharedPlayer.model_fields if key != "seat"},
        }
        # Release 0.1.0 took names that cannot be seen, and an import would refuse them.
        | ({} if part.person else {"name": plain_name(player.seat)})
        for player, part in zip(summary.players, result_of(0, listing, roster).parts, strict=True)
    ]
    return {
        "uid": listing.uid,
        "revision": listing.facts,
        "started": listing.started.isoformat(),
        **{key: getattr(summary, key) for key in ("edition", "state", "turns", "blocked")},
        "lowest_wins": listing.lowest_wins,
        "players": players,
    }
