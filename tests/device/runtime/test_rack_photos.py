import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from device.runtime import rack_photos
from scoring import InputError, edition


def test_photos_from_several_phones_are_decoded_on_one_thread(monkeypatch, tmp_path):
    """Each thread that decoded one would keep the memory that it took."""
    threads, together = [], threading.Barrier(4)
    decode, photos = rack_photos.decode_photo, rack_photos.RackPhotos(tmp_path, pictures=None)

    def noted(*given):
        threads.append(threading.get_ident())
        return decode(*given)

    def send(seat):
        together.wait(30)
        with pytest.raises(InputError):
            photos.read(seat, b"no photo", edition())

    monkeypatch.setattr(rack_photos, "decode_photo", noted)
    with ThreadPoolExecutor(4) as phones:
        list(phones.map(send, range(4)))
    assert (len(threads), len(set(threads))) == (4, 1)
