"""All that release 0.1.0 offered to scripts still holds. Things may be added, and never changed."""

import json
from contextlib import closing

from device.settings import config
from tests.device.web.served import Served
from tests.released import survey

RELEASED = json.loads((survey.HERE / "0.1.0.json").read_text(encoding="utf-8"))


def lost(part, now):
    return [
        f"{name}: {line}" for name, lines in RELEASED[part].items() for line in lines if line not in now[name]
    ]


def test_every_flag_is_still_taken():
    assert lost("flags", survey.flags()) == []


def test_every_command_gives_its_status_and_its_json(tmp_path):
    assert lost("commands", survey.commands(tmp_path)) == []


def test_every_key_of_the_config_means_what_it_did():
    assert lost("config", survey.config(config)) == []


def test_the_library_keeps_its_names_and_signatures():
    assert lost("library", survey.library()) == []


def test_every_route_takes_its_body_and_gives_its_json(tmp_path):
    with closing(Served(tmp_path)) as served:
        assert lost("routes", survey.routes(served)) == []
