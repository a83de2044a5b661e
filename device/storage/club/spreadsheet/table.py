"""A CSV file's bytes go in. Its headings, with what each means, and the rows under them come out."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from device.files import decode
from scoring import InputError
from scoring.words.message import Message

LARGEST_SHEET = 5_000_000  # bytes
SEPARATORS = ";,\t|"
HEADER_WITHIN = 50  # rows

# In English, German, Dutch, French, Spanish, Turkish and Hebrew, as `plain` leaves them.
_WORDS = {
    "date": "date day when played datum tag spieltag dag speeldatum jour fecha dia tarih gun תאריך יום",
    "started": "started timestamp",
    "name": "name player person who spieler spielerin speler naam nom joueur joueuse prenom nombre jugador "
    "jugadora oyuncu isim ad שם שחקן שחקנית",
    "score": "score points pts result punkte punktzahl ergebnis punten uitslag resultat puntos puntuacion "
    "puntaje resultado puan skor ניקוד נקודות תוצאה",
    "game": "game round no nr n num number id spiel spielnummer runde partie nummer spel ronde potje partij "
    "manche jeu numero partida juego ronda oyun el tur משחק סיבוב מספר",
    "edition": "edition",
    "state": "state",
    "won": "won",
    "total": "total totals sum average summe gesamt insgesamt schnitt durchschnitt totaal som gemiddelde "
    "somme moyenne suma promedio toplam ortalama סהכ סכום ממוצע",
    "other": "winner notes note comment comments place rank year month week time duration minutes index "
    "unnamed column gewinner sieger notiz bemerkung platz jahr monat uhrzeit dauer winnaar "
    "opmerking plaats jaar maand duur gagnant remarque rang annee mois duree ganador notas puesto mes "
    "duracion kazanan not sira yil מנצח הערות מקום שנה",
}
MEANINGS = {word: meaning for meaning, words in _WORDS.items() for word in words.split()}
_TURKISH_DATE = "tarih"
_TURKISH_MISREAD = re.compile("[ÐÝÞðýþ]")  # the letters Ğ, İ and Ş of Windows-1254, read as Windows-1252


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: list[str]  # as many as there are headings


@dataclass(frozen=True, slots=True)
class Table:
    headings: list[str]
    rows: list[Row]

    def column(self, wanted: str) -> int | None:
        """A heading that is just the word goes before one that has it among others."""
        found = [at for at, heading in enumerate(self.headings) if meaning(heading) == wanted]
        return min(found, key=lambda at: plain(self.headings[at]) not in MEANINGS, default=None)


def read_table(content: bytes) -> Table:
    """Titles above the headings, empty rows and repeated headings are passed over."""
    if len(content) > LARGEST_SHEET:
        raise InputError(Message("club.too_large", megabytes=LARGEST_SHEET // 1_000_000))
    try:
        text = decode(content).replace("\N{ZERO WIDTH NO-BREAK SPACE}", "").removesuffix("\x1a")
        starts = [(row, mark) for mark in SEPARATORS if (row := _header(text, mark))]
        header, separator = min(starts, key=lambda start: start[0].line)
        rows = [row for row in _rows(text, separator) if row.line > header.line]
    except (InputError, ValueError, csv.Error):
        raise InputError(Message("sheet.no_table")) from None
    if _TURKISH_DATE in map(plain, header.cells) and _TURKISH_MISREAD.search(text):
        raise InputError(Message("sheet.code_page"))
    width, headings = len(header.cells), list(map(plain, filter(None, header.cells)))
    rows = [row for row in rows if list(map(plain, filter(None, row.cells))) != headings]
    for row in rows:
        if any(row.cells[width:]):
            raise InputError(Message("sheet.too_many_cells", line=row.line))
    return Table(header.cells, [Row(row.line, (row.cells + [""] * width)[:width]) for row in rows])


def plain(text: str) -> str:
    """Without capitals, accents, punctuation or a remark in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"[(\[].*", "", text).casefold())
    letters = letters.replace("\N{LATIN SMALL LETTER DOTLESS I}", "i")
    return " ".join("".join(c for c in re.sub(r"[_/:-]", " ", letters) if c.isalnum() or c.isspace()).split())


def meaning(heading: str) -> str | None:
    """`Game date` is a date and `Player name` a name. A heading with none of the words may be a player's."""
    words = plain(heading).split()
    found = {MEANINGS.get(word) or MEANINGS.get(word.removesuffix("s")) for word in words if len(word) > 2}
    if heading.strip() == "#":
        return "game"
    return MEANINGS.get(" ".join(words)) or next((kind for kind in _WORDS if kind in found), None)


def _header(text: str, separator: str) -> Row | None:
    """The first row with a date's heading and two more, and no number, which a title's date would be."""
    for row in islice(_rows(text, separator), HEADER_WITHIN):
        cells = list(filter(None, row.cells))
        dated = {"date", "started"} & set(map(meaning, cells))
        if len(cells) >= 3 and dated and all(cell == "#" or re.search(r"[^\W\d]", cell) for cell in cells):
            return row
    return None


def _rows(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    for cells in reader:
        cells = list(map(_tidy, cells))
        if any(cells) and not re.match(r"#\s+\S|sep=", cells[0]):
            yield Row(reader.line_num, cells)


def _tidy(cell: str) -> str:
    """Without odd spaces, marks of direction, and the ways in which a spreadsheet is told that it is text."""
    cell = " ".join(re.sub("[\u200b\u200e\u200f\u202a-\u202e]", "", cell).split())
    return re.sub(r"""^="(.*)"$|^'(?=[=+@\d-])""", r"\1", cell)
