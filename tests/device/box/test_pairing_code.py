"""Pairing by showing the phone to the camera."""

import json

import numpy as np
import pytest

from device.box.pairing_code import drawn, new_code, tags_in
from device.cli.main import main
from device.web import limits, shown_codes
from tests.device.box.lens import screen_of, with_phone
from tests.device.runtime.test_run import running
from tests.device.web.served import Served, eventually

CLOTH = np.full((300, 300, 3), (60, 90, 50), np.uint8)


@pytest.mark.parametrize(("tile_width", "blur"), [(35, 1.2), (48, 2.0), (70, 2.0)])
def test_a_code_is_read_at_any_angle_from_a_dim_screen_or_a_dazzling_one(tile_width, blur):
    for number, glow in enumerate((0.5, 1, 3, 8, 16)):
        code = (7 * number, 586 - 50 * number)
        frame = with_phone(CLOTH, screen_of(drawn(code)), tile_width, 67 * number, blur, glow)
        assert tags_in(frame) >= set(code)
    assert tags_in(frame[:, ::-1].copy()) >= set(code)


def test_no_two_waiting_codes_share_a_tag():
    assert set(new_code(set(range(585)))) == {585, 586}


@pytest.fixture
def served(tmp_path, monkeypatch):
    monkeypatch.setattr(shown_codes, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(shown_codes, "LOOK_SECONDS_IN_PLAY", 0.01)
    with Served(tmp_path) as served:

        def show(tags):
            frame = with_phone(np.vstack([CLOTH, CLOTH]), screen_of(tags), 48)
            served.evening.table.capture = lambda after: frame

        served.show = show
        yield served


def ask(phone):
    return phone.post("/api/pairing-code").json()["tags"]


def paired(phone):
    return phone.get("/api/pair").json()["paired"]


@pytest.mark.parametrize("in_game", [False, True])
def test_only_the_phone_that_is_shown_is_paired(served, in_game):
    if in_game:
        served.evening.start()
    next_door, at_table = served.stranger(), served.stranger()
    ask(next_door)
    assert ask(at_table) == ask(at_table) and not paired(at_table)
    served.show(ask(at_table))
    eventually(lambda: paired(at_table))
    assert not paired(next_door)
    eventually(lambda: "unsaved" not in at_table.get("/api/pair").json())


def test_a_code_lapses_and_is_withdrawn_with_the_phones(served):
    late, unpaired, owner = served.stranger(), served.stranger(), served.linked()
    tags = ask(late)
    served.appliance.advance(limits.CODE_SECONDS)
    tags += ask(unpaired)
    owner.delete("/api/phones")
    for shown in (tags[:2], tags[2:]):
        witness = served.stranger()
        served.show(shown + ask(witness))
        eventually(lambda phone=witness: paired(phone))
    assert not paired(late) and not paired(unpaired)


def test_one_address_cannot_use_up_the_codes(served):
    phone = served.stranger()
    for _ in range(limits.CODES + 1):
        phone.cookies.clear()
        assert phone.post("/api/pairing-code").status_code == 200


def test_pair_prints_the_port_that_the_referee_has(tmp_path, capsys):
    (config := tmp_path / "config.toml").write_text('[web]\nhost = "127.0.0.1"\n[panel]\nspeech = false\n')
    places = ["--config", str(config), "--data-dir", str(tmp_path)]

    def printed():
        main(["pair", "--json", *places])
        return json.loads(capsys.readouterr().out)

    with running("--camera", "none", "--port", "0", *places) as run:
        address = run.expect("Scoreboard").split()[1]
        assert printed()["scoreboard"] == address and printed()["link"].startswith(address)
        run.stop(15)
    assert printed()["scoreboard"] == "http://127.0.0.1:8080/"
