"""Opens photos as people bring them, and refuses bad ones before decoding them."""

import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from natsort import natsorted, ns
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from scoring.errors import InputError
from scoring.words.message import Message
from vision.picture.pyramid import Image

MOST_PIXELS = 64_000_000
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "TIFF"]
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif")
# Pillow knows HEIC only with an optional plug-in. These first bytes say that a file needs it.
_HEIC_HEADS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypheim", b"ftypheis", b"ftypmif1", b"ftypmsf1")
_DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError)
_BEHIND_ALPHA = (128, 128, 128, 255)


def _open(path: Path, head: bytes) -> Pillow.Image:
    """Pillow tells the format from the content. Nothing is decoded yet."""
    if head[4:] not in _HEIC_HEADS:
        return Pillow.open(path, formats=_FORMATS)
    try:
        import pi_heif
    except ImportError as error:
        raise InputError(Message("photo.needs_heic", path=str(path))) from error
    pi_heif.register_heif_opener()
    return Pillow.open(path, formats=["HEIF"])


def _head(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(12)


def _cut_short(path: Path, photo: Pillow.Image, head: bytes) -> bool:
    """Whether the file ends before its picture does, as far as that shows without decoding it."""
    if photo.format in ("JPEG", "MPO"):
        # Opening stops at the picture's own scan, past any thumbnail. Phones append data after its end.
        start = photo.fp.tell() if photo.fp else 0  # type: ignore[attr-defined]
        return path.read_bytes().find(b"\xff\xd9", start) < 0
    if photo.format == "PNG":
        return b"IEND" not in path.read_bytes()
    return photo.format == "BMP" and int.from_bytes(head[2:6], "little") > path.stat().st_size


def _pixels(photo: Pillow.Image) -> Image:
    ImageOps.exif_transpose(photo, in_place=True)
    if photo.mode.startswith("I"):  # 16-bit grey, which Pillow's own conversion would clip
        return np.dstack([(np.asarray(photo) >> 8).astype(np.uint8)] * 3)
    if photo.has_transparency_data:
        photo = Pillow.alpha_composite(Pillow.new("RGBA", photo.size, _BEHIND_ALPHA), photo.convert("RGBA"))
    return cv2.cvtColor(np.asarray(photo if photo.mode == "RGB" else photo.convert("RGB")), cv2.COLOR_RGB2BGR)


def load_photo(path: Path) -> Image:
    """The photo the right way up, in B, G, R order."""
    name = str(path)
    too_large = Message("photo.too_large", path=name, megapixels=MOST_PIXELS // 1_000_000)
    try:
        head = _head(path)
    except OSError as error:
        raise InputError(Message("photo.unreadable", path=name, cause=str(error.strerror))) from error
    if not head:
        raise InputError(Message("photo.empty", path=name))
    try:
        with warnings.catch_warnings(action="ignore"), _open(path, head) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise InputError(too_large)
            if _cut_short(path, photo, head):
                raise InputError(Message("photo.truncated", path=name))
            return _pixels(photo)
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
        with warnings.catch_warnings(action="ignore"), _open(path, _head(path)) as photo:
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
