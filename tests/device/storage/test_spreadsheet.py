"""Years of scores in a spreadsheet, as Excel saves them in each language."""

import pytest

from device.files import decode
from device.storage.club.history import History
from device.storage.club.results import Club
from device.storage.errors import Doubtful
from scoring import InputError, edition

GAMES = [
    ("2024-11-03", {"Jörg": 52, "Zoë": -52}),
    ("2024-11-03", {"Jörg": -8, "Zoë": 8}),
    ("2024-12-25", {"Jörg": -1250, "René": 1250}),
]


def rows(header, first="03.11.2024", last="25.12.2024", mark=";", minus="-"):
    days = {"2024-11-03": first, "2024-12-25": last}
    lines = [
        f"{days[day]};{name};{str(at).replace('-', minus)}"
        for day, game in GAMES
        for name, at in game.items()
    ]
    return "\r\n".join([header, *lines, ""]).replace(";", mark)


SHEETS = {
    "German, with a title": ("Rummikub 2024;;\r\n;;\r\n" + rows("Datum;Spieler;Punkte") + ";;\r\n").encode(
        "cp1252"
    ),
    "American": rows("Date;Player;Score", "11/3/2024", "12/25/2024", ",").encode("utf-8-sig"),
    "Dutch": rows("sep=;\r\nDatum;Naam;Punten", "3-11-2024", "25-12-2024").encode("cp1252"),
    "French": rows("Date;Joueur;Points", "dimanche 3 novembre 2024", "25-déc.-24").encode("cp1252"),
    "Spanish": rows("Fecha;Jugador;Puntuación", "03/11/24", "25/12/24").replace("1250", "1.250").encode(),
    "Turkish": rows("TARİH;OYUNCU;PUAN", "3 Kas\u0131m 2024", "25.12.2024").encode("utf-8-sig"),
    "Hebrew, as Unicode text": rows("תאריך;שחקן;ניקוד", "03/11/2024", "25/12/2024", "\t", "\u200e-").encode(
        "utf-16"
    ),
    "dates that lost their format": rows("Game date;Player name;Final score", "45599", "45651").encode(),
    "a column for each player": (
        "Nr;Datum;Jörg;Zoë;René;Notiz\n1;3.11.24;+52;(52);-;knapp\n2;;-8;8,0;;\n3;25.12.24;-1250;;1250;\n"
        ";Summe;-1206;-44;1250;\n"
    ).encode(),
    "numbered, and sorted by name": (
        "Name,Game,Date,Score\nJörg,1,2024-11-03,52\nJörg,2,2024-11-03,-8\nJörg,3,2024-12-25,-1250\n"
        "René,3,2024-12-25,1250\nZoë,1,2024-11-03,-52\nZoë,2,2024-11-03,8\n"
    ).encode(),
}


def games(folder):
    return [
        (
            str(one.day),
            {at.name: score for at, score in zip(one.summary.players, one.summary.scores, strict=True)},
        )
        for one in History(folder).games()[::-1]
    ]


@pytest.mark.parametrize("how", SHEETS)
def test_a_sheet_gives_its_games_and_a_second_import_nothing(tmp_path, how):
    assert Club(tmp_path).take_in(SHEETS[how]).added == 3
    assert games(tmp_path) == GAMES
    assert Club(tmp_path).take_in(SHEETS["American"]).added == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (rows("Date;Name;Score", "03/11/2024", "04/12/2024"), "Line 2: in 03/11/2024 the day or the month"),
        (rows("Date;Name;Score", "11/13/2024", "25/12/2024"), "25/12/2024 has the day first"),
        (rows("Date;Name;Score", "31.02.2024"), 'Line 2: "31.02.2024" is no date'),
        (rows("Date;Name;Score").replace("-8", "#REF!"), 'Line 4: "#REF!" is no whole number'),
        (rows("Date;Name;Score") + "26.12.2024;Ann;5", "Line 8: nobody else"),
        (rows("Date;Name;Handicap"), "headings Player and Score"),
        (rows("Tarih;Oyuncu;Puan").replace("Zoë", "Ayşe").encode("cp1254"), "CSV UTF-8"),
        ("תאריך;שחקן;ניקוד\n3.11.24;דן;5\n3.11.24;רות;-5".encode("cp1255"), "CSV UTF-8"),
        (b"PK\x03\x04\x00\x00", "CSV UTF-8"),
    ],
    ids=range(9),
)
def test_what_is_unclear_is_named_and_nothing_is_imported(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        Club(tmp_path).take_in(content if isinstance(content, bytes) else content.encode())
    assert not [*tmp_path.iterdir()]


def test_a_date_that_looks_like_a_slip_is_queried(tmp_path):
    with pytest.raises(Doubtful, match="2099-11-03"):
        Club(tmp_path).take_in(rows("Date;Name;Score", "3.11.2099").encode())


def test_a_player_may_have_a_headings_name_and_the_edition_says_who_won(tmp_path):
    Club(tmp_path).take_in(
        b"Date,Ronda,Dag\n2024-11-03,-101,40\n2024-11-04,7,-101", None, edition("okey-101")
    )
    assert [one.summary.winners for one in History(tmp_path).games()] == [(1,), (0,)]


def test_no_game_is_counted_twice_by_whatever_way_it_arrives(tmp_path):
    ours, theirs = Club(tmp_path / "ours"), Club(tmp_path / "theirs")
    ours.add_paper_game([("Ann", 5), ("Bob", -5)], None, edition())
    for club in (ours, theirs):
        club.take_in(SHEETS["Dutch"])
    assert ours.take_in(ours.export("csv").content).added == 0
    assert ours.take_in(theirs.export("json").content).added == 0
    assert ours.take_in(SHEETS["Dutch"] + b"26-12-2024;Ann;1\r\n26-12-2024;Bob;-1").added == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_never_taken_for_windows_1252(encoding):
    text = "Date,Player,Score\n2024-11-23,Zoë,1052\n2024-11-23,Bob,\u22121052\n2024-12-03,Zoë,\u22128\n"
    text += "2024-12-03,Bob,20\n2024-12-03,Cy Lee,\u221212\n"
    assert decode(text.encode(encoding)) == text
