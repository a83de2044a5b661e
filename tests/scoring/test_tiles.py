import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring import JOKER, Colour, InputError, Tile, parse_table, parse_tile, parse_tiles
from scoring.tiles import FACES, write_table, write_tiles
from scoring.words.catalogs import languages
from scoring.words.message import Message, word


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("r5 5R red 5 5 RED Red5", "R5 R5 R5 R5 R5"),
        ("Y12, yellow 12, orange 12,12y", "O12 O12 O12 O12"),
        ("black 1 blue 1 b1 k1", "K1 B1 B1 K1"),
        ("joker, J, Joker j", "J J J J"),
        ("black 8 9 joker 11, 12", "K8 K9 J K11 K12"),
        ("5 red 6 blue 7 black", "R5 B6 K7"),
        ("red 5, 5 blue, black 5", "R5 B5 K5"),
        ("\tR05\N{NO-BREAK SPACE}\N{FULLWIDTH LATIN CAPITAL LETTER R}6 ,", "R5 R6"),
        ("", ""),
    ],
)
def test_tiles_as_people_type_them(typed, meant):
    assert write_tiles(parse_tiles(typed)) == meant


@pytest.mark.parametrize("typed", ["R14", "r0", "red 14", "G5", "green 5", "5", "red", "R5R6", "R-5", "J5"])
def test_what_is_no_tile_is_named(typed):
    with pytest.raises(InputError, match=re.escape(repr(typed))):
        parse_tiles(f"K1, {typed}")


def test_a_slip_of_the_space_bar_is_not_guessed_at():
    with pytest.raises(InputError, match="'2'"):
        parse_tiles("R10 R11 R1 2")


def test_one_tile_is_one_tile():
    assert parse_tile(" red 5 ") == Tile(Colour.RED, 5)
    with pytest.raises(InputError, match="not one tile"):
        parse_tile("R5 R6")
    with pytest.raises(InputError, match="14"):
        Tile(Colour.RED, 14)


def test_rows_may_be_parted_in_several_ways():
    assert write_table(parse_table("r1 r2/ /k1;b1\r\nj|")) == "R1 R2 / K1 / B1 / J"


def test_tiles_are_values_that_sort_by_colour_then_number():
    assert sorted(FACES[20:] + FACES[:20]) == list(FACES)
    assert len({*FACES, Tile(Colour.BLUE, 7), *pickle.loads(pickle.dumps(FACES))}) == 53
    assert (str(FACES[0]), FACES[-1]) == ("K1", JOKER)


@given(st.lists(st.sampled_from(FACES), max_size=6).map(tuple))
def test_what_the_referee_writes_or_says_can_be_typed_back(row):
    assert (
        parse_tiles(write_tiles(row))
        == parse_tiles(Message("foul.in_meld", meld=row).removeprefix("in "))
        == row
    )


@given(st.text("rRjJ019 ,/edk²٣"))
def test_any_text_is_a_table_or_an_input_error(text):
    try:
        table = parse_table(text)
    except InputError as error:
        assert "is not a tile" in str(error)
    else:
        assert parse_table(write_table(table)) == table


@pytest.mark.parametrize(
    "typed",
    [
        "schwarz 1, Blau 2, gelb3, 4 rote, Joker",
        "zwart 1 blauw 2 oranje 3 rood 4 joker",
        "1 noir, 2 bleu, 3 jaune, 4 rouge, joker",
        "1 negro 2 azul 3 naranja 4 rojo COMODÍN",
        "negro 1 azul 2 amarillo 3 rojo 4 comodin",
        "\u200f1 שחור, 2 כחול, 3 כתום, 4 אדום, ג\u05f3וקר",  # noqa: RUF001
        "שחור 1 כחול 2 צהוב 3 אָדום 4 ג'וקר",
        "S\u0130YAH 1 mavi 2 sar\u0131 3 KIRMIZI 4 joker",
        "k1 b2 o3 r4 j",
    ],
)
def test_colours_and_jokers_can_be_typed_in_each_language(typed):
    assert write_tiles(parse_tiles(typed)) == "K1 B2 O3 R4 J"


@pytest.mark.parametrize("language", languages())
def test_each_language_can_type_the_tiles_as_it_says_them(language):
    said = word(Message("phrase.sentences", parts=FACES[4::12]), language)
    assert parse_tiles(said) == FACES[4::12]
