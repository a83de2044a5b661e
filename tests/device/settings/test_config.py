"""The config as people save it, and where it is looked for."""

import re
from pathlib import Path

import pytest

from device.settings import paths
from device.settings.choices import Choices, HouseRules
from device.settings.config import KEYS, Config, load_config, resolve_language, resolve_rules
from scoring import InputError, edition
from tests.scoring.rules.test_rules import HOUSE_RULES

GUIDE = (Path(__file__).resolve().parents[3] / "docs" / "configuration.md").read_text(encoding="utf-8")
CLEAN = """\
# Oma's règles
version = 1

[rules]
edition = "rummy-o"
tiles_dealt = 16
direction = "clockwise"
table_in_opening = true
locked_jokers = false
seat_seconds = { 2 = 180, 3 = "none" }

[camera]
resolution = "full"

[panel]
buttons = [5, 6, 16]
buzzer_type = "passive"

[web]
port = 8090
"""


@pytest.fixture
def load(tmp_path):
    def saved_and_loaded(saved):
        path = tmp_path / "config.toml"
        path.write_bytes(saved.encode() if isinstance(saved, str) else saved)
        return load_config(path)

    return saved_and_loaded


def meaning(config):
    return resolve_rules(config), config.camera, config.panel, config.web, config.storage


def test_a_clean_config(load):
    config = load(CLEAN)
    assert resolve_rules(config) == edition("rummy-o").override(
        tiles_dealt=16,
        direction="clockwise",
        table_in_opening=True,
        locked_jokers=False,
        seat_seconds={2: 180, 3: None},
    )
    assert (config.camera.resolution, config.panel.seats, config.web.port) == ("full", 3, 8090)


SAVED = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "UTF-8 that looks like noise": ("# " + "→★✓" * 9 + "\n" + CLEAN).replace(" ", "\N{NO-BREAK SPACE}"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "all in capitals": CLEAN.upper(),
    "capitalised": CLEAN.title(),
    "hyphens in keys": CLEAN.replace("_", "-"),
    "numbers in quotes": CLEAN.replace("= 16", '= "16"').replace("8090", '"8090"'),
    "no-break spaces": CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
    "curly quotes": re.sub('"(.*?)"', "\u201c\\1\u201d", CLEAN),
    "seats as a table": CLEAN.replace('seat_seconds = { 2 = 180, 3 = "none" }', "")
    + "[rules.seat_seconds]\n3 = 0\n2 = 180",
}


@pytest.mark.parametrize("how", SAVED)
def test_a_config_as_people_save_it_reads_like_a_clean_one(load, how):
    assert meaning(load(SAVED[how])) == meaning(load(CLEAN))


def test_a_valid_file_is_taken_to_the_letter(load):
    source = "Oma\u2019s\N{NO-BREAK SPACE}Photos"
    assert load(f'[camera]\nsource = "{source}"').camera.source == source


def test_every_setting_of_the_rules_can_be_overridden(load):
    lines = [f"{key} = {value!r}".replace(":", " =") for key, value in HOUSE_RULES.items()]
    assert resolve_rules(load("\n".join(["[rules]", *lines]))) == edition().override(**HOUSE_RULES)


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        ("[rules]\nopenning_points = 40", "'openning_points' in [rules]: did you mean 'opening_points'?"),
        ("[rules]\nopening = 40", "'opening_points'"),
        ("[rules]\nzzz = 40", "choose from edition, max_players"),
        ("[web]\nprot = 80", "did you mean 'port'?"),
        ("[rule]", "there is no section [rule]: did you mean 'rules'?"),
        ('editon = "xp"', "did you mean 'edition'?"),
        ('edition = "xp"', "edition belongs under [rules]"),
        ("[camera]\nport = 80", "port belongs under [web]"),
        ("[rules]\nversion = 1", "version belongs at the top"),
        ('rules = "xp"', "write [rules] on a line, and edition = ... below it"),
        ('[rules]\nedition = "sabre"', "there is no edition 'sabre'"),
        ("[rules]\nedition = xp", "'edition = xp' is not valid TOML"),
        ("[rules]\nedition = xp", 'words go in "quotes"'),
        ("[rules]\njokers = 2\njokers = 4\n", "'jokers = 4' is not valid TOML"),
        ("[rules]\njokers = 2\nJokers = 4", "jokers is given twice"),
        ("[rules]\n[rules]\n", "given twice"),
        ('[rules]\nedition = "xp', "is not valid TOML"),
        ("[rules]\nopening_points = -1", "opening_points must be a whole number from 0 to 200"),
        ("[web]\nport = 70000", "port in [web] cannot be 70000"),
        ("[panel]\nbuzzer = 24", "[panel]: GPIO 24 is given to both"),
        ("version = 2\n[lasers]", "version 2: upgrade rummyref"),
        ('language = "klingon"', "there is no language 'klingon'"),
        ('[panel]\nlanguage = "en"', "language belongs at the top"),
        ("[camera]\nsource = rtsp://me:secret@camera", "'source = rtsp://...' is not valid"),
        ('version = "one"', "version must be 1"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "not a text file"),
    ],
)
def test_a_mistake_is_named_in_one_line(load, saved, message):
    with pytest.raises(InputError) as raised:
        load(saved)
    assert message in str(raised.value)
    assert "config.toml: " in str(raised.value)
    assert "\n" not in str(raised.value)


def chosen(name, cleared=(), **settings):
    return Choices(edition=name).with_house_rules(name, HouseRules(settings=settings, cleared=cleared))


def test_the_flag_wins_over_the_page_and_the_page_over_the_config(load):
    config = load('[rules]\nedition = "xp"\ntiles_dealt = 16\nopening_points = 40')
    page = chosen("xp", opening_points=25)
    assert resolve_rules(config, page) == edition("xp").override(tiles_dealt=16, opening_points=25)
    assert resolve_rules(config, page, "rummy-o") == edition("rummy-o")
    assert resolve_rules(config, Choices(edition="official")) == edition("official")
    assert resolve_rules(config, Choices()).name == "xp"


def test_a_config_that_names_no_edition_is_for_the_games_without_a_discard(load):
    config = load("[rules]\ntiles_dealt = 16\nturn_seconds = 45")
    assert resolve_rules(config, None, "rummy-o") == edition("rummy-o").override(
        tiles_dealt=16, turn_seconds=45
    )
    assert resolve_rules(config, None, "okey-101") == edition("okey-101").override(turn_seconds=45)


def test_the_page_can_clear_a_house_rule_of_the_config(load):
    config = load("[rules]\ntiles_dealt = 16\nopening_points = 40")
    assert resolve_rules(config, chosen("sabra", ("tiles_dealt",))) == edition().override(opening_points=40)


def test_the_language_is_the_flags_then_the_pages_then_the_configs(load, monkeypatch):
    for module in ("scoring.words.catalogs", "device.settings.config"):
        monkeypatch.setattr(f"{module}.languages", lambda: ["de", "en", "fr", "he"])
    config, page = load('Language = "de_AT"'), Choices(language="fr")
    given = [(Config(),), (config,), (config, Choices(language="gone")), (config, page), (config, page, "HE")]
    assert [resolve_language(*each) for each in given] == ["en", "de", "de", "fr", "he"]


def test_where_the_config_and_the_data_are_looked_for(tmp_path, monkeypatch):
    for variable in (paths.CONFIG_VARIABLE, paths.DATA_VARIABLE):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(paths, "SERVICE_CONFIG", tmp_path / "etc.toml")
    monkeypatch.setattr(paths, "SERVICE_DATA", tmp_path / "lib")
    monkeypatch.setattr(paths, "user_config_path", lambda name: tmp_path)
    monkeypatch.setattr(paths, "user_data_path", lambda name: tmp_path / "own")
    assert load_config() == Config()

    (tmp_path / "config.toml").touch()
    assert (paths.config_file(None).name, paths.data_folder(None).name) == ("config.toml", "own")

    paths.SERVICE_CONFIG.touch()
    paths.SERVICE_DATA.mkdir()
    assert (paths.config_file(None).name, paths.data_folder(None).name) == ("etc.toml", "lib")

    monkeypatch.setenv(paths.CONFIG_VARIABLE, "set.toml")
    monkeypatch.setenv(paths.DATA_VARIABLE, "set")
    assert (paths.config_file(None).name, paths.data_folder(None).name) == ("set.toml", "set")
    assert paths.config_file(Path("flag")) == paths.data_folder(Path("flag")) == Path("flag")


def test_what_was_asked_for_must_be_usable(tmp_path):
    for path in (tmp_path / "missing.toml", tmp_path):
        with pytest.raises(InputError, match="cannot read the config"):
            load_config(path)
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="is a file"):
        paths.data_folder(tmp_path / "file")


def test_the_guide_lists_every_key():
    listed = re.findall(r"^\| `(\w+)` \|", GUIDE, re.MULTILINE)
    assert listed == [key for keys in KEYS.values() for key in keys]


def test_the_example_in_the_guide_loads(load):
    (example,) = re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)
    assert resolve_rules(load(example)).tiles_dealt == 16
