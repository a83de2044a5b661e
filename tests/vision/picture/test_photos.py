import io
import sys

import cv2
import numpy as np
import pytest
from PIL import Image

from scoring import InputError
from vision.picture.photos import decode_photo, load_photo, photos_in

PIXELS = np.zeros((40, 60, 3), np.uint8)
PIXELS[:, :30] = (200, 40, 40)  # red on the left


def encoded(format, image=None, **options):
    content = io.BytesIO()
    (image or Image.fromarray(PIXELS)).save(content, format, **options)
    return content.getvalue()


def loaded(tmp_path, content, name="a photo, é.txt"):
    (tmp_path / name).write_bytes(content)
    return load_photo(tmp_path / name)


@pytest.mark.parametrize(
    "content",
    [
        *(encoded(format) for format in ("JPEG", "PNG", "WEBP", "BMP", "TIFF")),
        encoded("JPEG") + b"a phone's own trailer",
        encoded("JPEG", Image.fromarray(PIXELS).convert("CMYK")),
        encoded("PNG", Image.fromarray(PIXELS).convert("RGBA")),
        encoded("PNG", Image.fromarray(PIXELS).quantize()),
        cv2.imencode(".png", PIXELS[..., ::-1].astype(np.uint16) * 257)[1].tobytes(),
    ],
    ids=range(10),
)
def test_any_format_under_any_name(tmp_path, content):
    assert np.abs(loaded(tmp_path, content)[20, 10] - np.array([40, 40, 200])).max() < 12


@pytest.mark.skipif(".avif" not in Image.registered_extensions(), reason="this Pillow has no AVIF")
def test_an_avif_is_listed_and_read(tmp_path):
    (tmp_path / "2").write_bytes(encoded("AVIF"))
    assert np.abs(loaded(tmp_path, encoded("AVIF"), "1.avif")[20, 10] - np.array([40, 40, 200])).max() < 12
    assert [path.name for path in photos_in(tmp_path)] == ["1.avif", "2"]


def test_a_picture_of_a_kind_that_is_not_read_is_refused_and_not_skipped(tmp_path):
    (tmp_path / "1.gif").write_bytes(encoded("GIF"))
    with pytest.raises(InputError, match=r"1\.gif is not a JPEG"):
        load_photo(*photos_in(tmp_path))


def test_an_upload_is_decoded_or_refused_by_name():
    assert decode_photo(encoded("JPEG"), "the rack").shape == PIXELS.shape
    with pytest.raises(InputError, match="the rack is truncated"):
        decode_photo(encoded("JPEG")[:-40], "the rack")


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "RGB"), ("PNG", "RGB"), ("PNG", "RGBA"), ("PNG", "P")])
def test_a_large_photo_is_reduced_and_still_turned_upright(format, mode):
    exif = Image.Exif()
    exif[0x0112] = 6
    content = encoded(format, Image.fromarray(PIXELS).resize((960, 640)).convert(mode), exif=exif)
    image = decode_photo(content, "it", 240)
    assert image.shape == (240, 160, 3) and image[60, 80, 2] > 150 > image[180, 80, 2]
    assert decode_photo(content, "it", 500).shape == (960, 640, 3)


def test_exif_rotation(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image = loaded(tmp_path, encoded("JPEG", exif=exif))
    assert image.shape == (60, 40, 3)
    assert image[10, 20, 2] > 150


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"R5 R6 R7", "is not a JPEG"),
        *((encoded(format)[:-40], "truncated") for format in ("JPEG", "PNG", "WEBP", "BMP")),
        (encoded("PNG", Image.new("1", (9000, 8000))), "64 megapixels"),
    ],
    ids=range(7),
)
def test_a_bad_file_is_refused_by_name(tmp_path, content, cause):
    with pytest.raises(InputError, match=f"bad.jpg.*{cause}"):
        loaded(tmp_path, content, "bad.jpg")


def test_heic_without_its_extra_names_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    with pytest.raises(InputError, match="`heic` extra"):
        loaded(tmp_path, b"\0\0\0\x18ftypheic" + bytes(40))


def test_a_folder_is_in_natural_order(tmp_path):
    for name in ("10.jpg", "2.JPG", "._2.jpg", "notes.txt"):
        (tmp_path / name).touch()
    assert [path.name for path in photos_in(tmp_path)] == ["2.JPG", "10.jpg"]


def test_a_folders_photos_are_known_by_their_content_too(tmp_path):
    for name in ("1.jpg", "2.jfif", "3", "3.jpg.bak", "4.jpg~"):
        (tmp_path / name).write_bytes(encoded("JPEG"))
    (tmp_path / "1.dng").write_bytes(encoded("TIFF"))
    assert [path.name for path in photos_in(tmp_path)] == ["1.jpg", "2.jfif", "3"]
