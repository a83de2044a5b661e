"""The storage worker's jobs: the facts first, then the answer that frees the verdict, then the pictures."""

from contextlib import suppress
from dataclasses import replace

from device.files import why
from device.referee import matches
from device.referee.events import Post, Report, Save, Saved, SaveSeats
from device.referee.intents import ResultChanged
from device.referee.presenter import view_of
from device.referee.start_up import restore
from device.referee.state import State, notify
from device.runtime.evidence_file import EvidenceFile
from device.storage.errors import JournalError
from device.storage.journal.writer import RESTORED, Journal
from device.storage.pictures import Pictures
from scoring import RummyrefError
from scoring.record.bookmark import Bookmark
from scoring.record.facts import picture_of
from scoring.words.message import Message

RETRY_SECONDS = 5.0


class StorageWorker:
    def __init__(self, journal: Journal, evidence: EvidenceFile, pictures: Pictures, post: Post) -> None:
        self._evidence = evidence
        self._journal = journal
        self._pictures = pictures
        self._post = post
        self._failed: Save | None = None
        self._last_failure: str | None = None
        self._closed = False
        self._set_aside = journal.set_aside
        self._pictured: dict[int, int] = {}  # by a game's key, how many facts have had their pictures kept

    def save(self, save: Save) -> None:
        problem = None
        if save.evidence:
            with suppress(OSError):  # the journal's own save tells of a disk that fails
                self._evidence.save(save.game, save.evidence)
        try:
            self._journal.save(save.key, save.game, save.bookmark)
        except JournalError as error:
            problem = Message("storage.not_being_saved", why=why(error))
        self._failed = save if problem else None
        self._post(Saved(save.id, problem))
        if self._journal.set_aside != self._set_aside:
            self._set_aside = self._journal.set_aside
            self._post(Report("journal", _damage(self._journal)))
        self._keep_pictures(save)

    def save_seats(self, save: SaveSeats) -> None:
        with suppress(JournalError):  # the next game's first save tells of a disk that fails
            self._journal.save_joined(save.joined)
            if save.match_closed:
                self._journal.close_match()

    def retry(self) -> None:
        """While no clock runs there are no saves, and the last one may be a game's scores."""
        if self._failed:
            self.save(self._failed)

    @property
    def unsaved(self) -> str | None:
        """After closing: why turns were lost, if any were, or may have been by a save that still hangs."""
        if self._closed and not self._journal.owes_facts:
            return None
        return Message("storage.turns_lost", why=self._last_failure or Message("storage.no_answer"))

    def close(self) -> None:
        try:
            self._journal.catch_up()
        except JournalError as error:
            self._last_failure = why(error)
        self._closed = True
        self._journal.close()

    def _keep_pictures(self, save: Save) -> None:
        new = save.game.facts[self._pictured.get(save.key, 0) :]
        self._pictured[save.key] = len(save.game.facts)
        if not (pictures := [picture for fact in new if (picture := picture_of(fact))]):
            return
        try:
            for picture in pictures:
                self._pictures.keep(picture.name)
        except (OSError, RummyrefError) as error:
            self._post(Report("pictures", Message("storage.pictures_not_kept", why=why(error))))
        else:
            self._post(Report("pictures", None))


def taken_up(state: State, journal: Journal, evidence: EvidenceFile) -> State:
    """The state at start-up: the journal's last game, or why there is none."""
    try:
        last = journal.last_game()
        game, earlier, bookmark = (
            (last.game, last.earlier, last.bookmark) if last else (None, (), Bookmark("closed"))
        )
        told = evidence.load(game) if game else ()
        restored = restore(state, game, earlier, bookmark, journal.joined(), told)
        if last and last.own_result:
            restored = matches.change_result(restored, ResultChanged(RESTORED, last.own_result))
            restored = restored.having(replace(restored.seating, match=matches.so_far(restored)))
        view_of(restored)
    except Exception as error:  # whatever is wrong with one game, it must not keep the referee from starting
        return notify(state, "journal", Message("storage.not_taken_up", why=why(error)))
    return notify(restored, "journal", _damage(journal)) if journal.set_aside else restored


def _damage(journal: Journal) -> str:
    return Message("storage.set_aside", path=str(journal.set_aside))
