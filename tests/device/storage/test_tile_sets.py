"""The files of learned tile sets. Learning itself is tested with the vision code."""

from contextlib import suppress

import numpy as np
import pytest

from device.storage import tile_sets
from scoring import InputError
from vision.tile_sets.adaptation import Samples

MATRIX = np.eye(3, dtype=np.float32)


@pytest.fixture
def folder(tmp_path):
    for name in ("old", "Gran's"):
        tile_sets.store_tile_set(
            tmp_path, name, Samples(np.zeros((1, 2, 2, 3), np.uint8), np.arange(1)), MATRIX
        )
    return tmp_path


def test_deleting_the_set_in_use_goes_back_to_none(folder):
    tile_sets.delete_tile_set(folder, "OLD")
    assert (tile_sets.has_tile_set(folder, "old"), tile_sets.tile_set_in_use(folder)) == (False, "Gran's")
    tile_sets.delete_tile_set(folder, "gran's")
    assert (tile_sets.tile_set_names(folder), tile_sets.adaptation_in_use(folder)) == ([], None)


def test_the_set_in_use_can_be_copied(folder):
    tile_sets.copy_tile_set_in_use(folder, folder / "copy")
    assert (tile_sets.adaptation_in_use(folder / "copy") == MATRIX).all()


def test_a_flipped_bit_gives_the_same_set_or_one_line(folder, monkeypatch):
    tile_sets.delete_tile_set(folder, "old")
    monkeypatch.setattr(tile_sets, "_reader_digest", lambda digest=tile_sets._reader_digest(): digest)  # noqa: B008
    (file,) = folder.glob("*/*.npz")
    whole = file.read_bytes()
    for at in range(0, len(whole), 7):
        file.write_bytes(whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        assert tile_sets.tile_set_names(folder) in ([], ["Gran's"])
        with suppress(InputError):
            assert (tile_sets.adaptation_in_use(folder) == MATRIX).all()
