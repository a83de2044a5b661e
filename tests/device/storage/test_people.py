"""People, and the games that follow them."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from device.storage.club.history import History
from device.storage.club.people import People
from device.storage.club.results import Club
from device.storage.errors import JournalError
from device.storage.journal.writer import Journal
from scoring import InputError, edition
from scoring.record.bookmark import Bookmark
from scoring.record.facts import Player, Started
from scoring.record.fold import fold
from scoring.record.people import NO_LIMIT, Person
from scoring.scores.standings import standings


@pytest.fixture
def people(tmp_path):
    return People(tmp_path)


def paper(folder, **scores):
    return Club(folder).add_paper_game(list(scores.items()), None, edition(), confirmed=True)


def points(folder):
    return {line.name: line.points for line in standings(History(folder).results())}


def start(folder, *seated):
    players = tuple(Player(seat, person.name, person.id) for seat, person in enumerate(seated))
    with closing(Journal(folder)) as journal:
        journal.save(1, fold([Started(players, 0, edition())]), Bookmark())


def test_people_are_listed_by_name_with_their_own_clock_and_opening(people, tmp_path):
    zoe, ann = people.add(" zoë "), people.add("Ann")
    people.set_own(zoe.id, NO_LIMIT, 15)
    assert People(tmp_path).all() == [ann, Person(zoe.id, "zoë", NO_LIMIT, 15)]
    for values in ((1, None), (None, -1)):
        with pytest.raises(InputError):
            people.set_own(ann.id, *values)


@pytest.mark.parametrize("name", ["ANN", "player  2", "", "\u200b", "x" * 25, "IŞIK"])
def test_a_name_that_is_taken_or_is_none_is_refused(people, name):
    people.add("Ann")
    people.add("I\u015f\u0131k")
    bob = people.add("Bob")
    for change in (people.add, lambda name: people.respell(bob.id, name)):
        with pytest.raises(InputError):
            change(name)


def test_games_are_shown_under_present_names(people, tmp_path):
    ann, bob = people.add("An"), people.add("Bob")
    start(tmp_path, ann, bob)
    people.respell(ann.id, "Ann")
    people.delete(bob.id)
    history = History(tmp_path)
    for shown in (history.games()[0].summary, history.game(1).game, Journal(tmp_path).last_game().game):
        assert shown.players == (Player(0, "Ann", ann.id), Player(1, "Player 2"))


def test_a_merge_joins_the_points_but_never_of_two_who_have_met(people, tmp_path):
    paper(tmp_path, Ann=5, Bob=-5)
    paper(tmp_path, Annie=7, Bob=-7)
    paper(tmp_path, Nan=1, Bob=-1)
    ann, annie, bob, nan = people.all()
    people.merge(nan.id, annie.id)
    assert people.merge(annie.id, ann.id) == ann
    assert points(tmp_path) == {"Ann": 13, "Bob": -13}
    with pytest.raises(InputError, match="have played each other"):
        people.merge(bob.id, nan.id)


def test_a_deleted_persons_name_is_free_and_their_points_are_not_inherited(people, tmp_path):
    paper(tmp_path, Ann=5, Bob=-5)
    people.delete(gone := people.all()[0].id)
    people.add("Ann")
    assert points(tmp_path) == {"Bob": -5}
    with pytest.raises(InputError, match="no longer"):
        people.respell(gone, "Cy")


def test_the_seating_follows_merges_and_deletions_and_replaces_the_old_names(people):
    ann, old_names = people.add("Ann"), {0: "ann", 1: "Bob", 2: "Player 3"}
    seated = people.seating(old_names)
    assert (seated[0], seated[1].name, len(seated)) == (ann, "Bob", 2)
    people.remember_seating(seated | {2: Person("c", "Cy"), 3: Person("d", "Di")})
    people.merge(seated[1].id, ann.id)
    people.delete("c")
    assert people.seating(old_names) == {0: ann, 3: Person("d", "Di")}


def test_a_game_enrols_its_players_and_a_name_added_meanwhile_is_the_same_person(people, tmp_path):
    ann = people.add("Ann")
    start(tmp_path, Person("a", "Ann"), Person("b", "Bob"))
    assert people.all() == [ann, Person("b", "Bob")]
    assert History(tmp_path).games()[0].summary.players[0].person == ann.id


def test_changes_from_several_threads_are_all_kept(tmp_path):
    with ThreadPoolExecutor(4) as threads:
        numbers = list(threads.map(lambda _: paper(tmp_path, Ann=1, Bob=-1), range(12)))
    assert (sorted(numbers), points(tmp_path)) == (list(range(1, 13)), {"Ann": 12, "Bob": -12})


def test_what_cannot_be_saved_raises(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(JournalError, match="Not a directory"):
        People(tmp_path / "file" / "data").add("Ann")
