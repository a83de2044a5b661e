"""Opens photos as people bring them, and refuses bad ones before decoding them."""

import io
import re
import warnings
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from scoring.errors import InputError
from scoring.words.message import Message
from vision.picture.pyramid import Image

MOST_PIXELS = 64_000_000
_WANTED = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "AVIF")  # Pillow has AVIF from 11.3
_FORMATS = [name for name in _WANTED if name in Pillow.registered_extensions().values()]
# Some of these are refused and not read. Passing over one in a folder would shift every turn after it.
_SUFFIXES = {
    *(".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".heif"),
    *(".gif", ".jp2", ".jxl", ".ppm"),
}
# Pillow knows HEIC only with an optional plug-in. These first bytes say that a file needs it.
_HEIC_HEADS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
_BEHIND_ALPHA = (128, 128, 128, 255)


def _open(file: BinaryIO, name: str) -> Pillow.Image:
    """Pillow tells the format from the content. Nothing is decoded yet."""
    if _bytes_from(file, 4, 8) not in _HEIC_HEADS:
        return Pillow.open(file, formats=_FORMATS)
    try:
        import pi_heif
    except ImportError as error:
        raise InputError(Message("photo.needs_heic", path=name)) from error
    pi_heif.register_heif_opener()
    return Pillow.open(file, formats=["HEIF"])


def _bytes_from(file: BinaryIO, start: int, count: int = -1) -> bytes:
    """It leaves the file's position as it was."""
    position = file.tell()
    file.seek(start)
    content = file.read(count)
    file.seek(position)
    return content


def _cut_short(file: BinaryIO, photo: Pillow.Image) -> bool:
    """Whether the file ends before its picture does, as far as that shows without decoding it."""
    if photo.format in ("JPEG", "MPO"):
        # Opening stops at the picture's own scan, past any thumbnail. Phones append data after its end.
        return b"\xff\xd9" not in _bytes_from(file, file.tell())
    if photo.format == "PNG":
        return b"IEND" not in _bytes_from(file, 0)
    if photo.format == "BMP":
        stated_size = int.from_bytes(_bytes_from(file, 2, 4), "little")
        return stated_size > 0 and not _bytes_from(file, stated_size - 1, 1)
    return False


def _reduced(photo: Pillow.Image, enough: int) -> Pillow.Image:
    """By a whole factor that leaves the longer side so many pixels. A JPEG is never decoded at full size."""
    if (factor := max(photo.size) // enough) > 1:
        photo.draft(None, (max(photo.width // factor, 1), max(photo.height // factor, 1)))
    if (factor := max(photo.size) // enough) < 2:
        return photo
    if photo.mode in ("RGB", "L", "CMYK"):
        return photo.reduce(factor)
    # Averaging would hide a palette, and makes a whole copy of a picture that has an alpha channel.
    return photo.resize((-(-photo.width // factor), -(-photo.height // factor)), Pillow.Resampling.NEAREST)


def _pixels(photo: Pillow.Image) -> Image:
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow's own conversion would clip
        return np.dstack([(np.asarray(photo) >> 8).astype(np.uint8)] * 3)
    if photo.has_transparency_data:
        photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, _BEHIND_ALPHA), photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB")), cv2.COLOR_RGB2BGR)


def load_photo(path: Path, enough: int | None = None) -> Image:
    """The photo the right way up, in B, G, R order.

    If `enough` pixels along its longer side will do, one that has twice as many or more is reduced.
    """
    try:
        with path.open("rb") as file:
            return _decoded(file, str(path), enough)
    except OSError as error:
        raise InputError(Message("photo.unreadable", path=str(path), cause=str(error.strerror))) from error


def decode_photo(content: bytes, name: str, enough: int | None = None) -> Image:
    """As `load_photo`, for a photo that is in no file. Errors call it `name`."""
    return _decoded(io.BytesIO(content), name, enough)


def _decoded(file: BinaryIO, name: str, enough: int | None) -> Image:
    too_large = Message("photo.too_large", path=name, megapixels=MOST_PIXELS // 1_000_000)
    if not _bytes_from(file, 0, 1):
        raise InputError(Message("photo.empty", path=name))
    try:
        with warnings.catch_warnings(action="ignore"), _open(file, name) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise InputError(too_large)
            if _cut_short(file, photo):
                raise InputError(Message("photo.truncated", path=name))
            return _pixels(_reduced(photo, enough) if enough else photo)
    except InputError:
        raise
    except Pillow.DecompressionBombError as error:
        raise InputError(too_large) from error
    except UnidentifiedImageError as error:
        raise InputError(Message("photo.not_a_picture", path=name)) from error
    except _DECODING_ERRORS as error:
        raise InputError(Message("photo.damaged", path=name, cause=str(error))) from error


def is_photo(path: Path) -> bool:
    """By its name or its content. Not a hidden file, a backup, or what `read --annotate` wrote."""
    if re.search(r"^\.|\.read(-\d+)?\.png$|(~|\.bak|\.orig)$", path.name):
        return False
    if path.suffix.lower() in _SUFFIXES:
        return True
    try:
        if not path.is_file():
            return False
        with (
            warnings.catch_warnings(action="ignore"),
            path.open("rb") as file,
            _open(file, path.name) as photo,
        ):
            return photo.format != "TIFF"  # the raw file that a camera saves beside a photo is TIFF inside
    except (InputError, Pillow.DecompressionBombError):
        return True  # a photo, which `load_photo` will refuse by name
    except _DECODING_ERRORS:
        return False


def photos_in(folder: Path) -> list[Path]:
    """The folder's photos in natural order of name, so that 2 comes before 10."""
    try:
        photos = [path for path in folder.iterdir() if is_photo(path) and not path.is_dir()]
    except OSError as error:
        cause = str(error.strerror)
        raise InputError(Message("photo.unreadable_folder", folder=str(folder), cause=cause)) from error
    if not photos:
        raise InputError(Message("photo.none_in_folder", folder=str(folder)))
    return natsorted(photos, alg=ns.PATH | ns.IGNORECASE)
