"""Opens photos as people bring them, and refuses bad ones before decoding them."""

import re
import warnings
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageOps, UnidentifiedImageError

from scoring.errors import InputError
from vision.picture.pyramid import Image

MOST_PIXELS = 64_000_000
_FORMATS = ["JPEG", "PNG", "WEBP", "BMP", "TIFF"]
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff", ".heic", ".heif")
# Not TIFF's, which the raw file beside a photo has too.
_SIGNATURES = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|....ftyphei[cx]", re.DOTALL)
_BEHIND_ALPHA = (128, 128, 128, 255)


def _formats(path: Path, head: bytes) -> list[str]:
    if head[4:8] != b"ftyp" or head[8:12] not in _HEIC_BRANDS:
        return _FORMATS
    try:
        import pi_heif
    except ImportError as error:
        remedy = "install rummyref with its `heic` extra, or run `pip install pi-heif`"
        raise InputError(f"{path} is a HEIC photo: {remedy}") from error
    pi_heif.register_heif_opener()
    return ["HEIF"]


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
    too_large = f"{path} is too large: the limit is {MOST_PIXELS // 1_000_000} megapixels"
    try:
        with path.open("rb") as file:
            head = file.read(12)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if not head:
        raise InputError(f"{path} is empty")
    formats = _formats(path, head)
    try:
        with warnings.catch_warnings(action="ignore"), Pillow.open(path, formats=formats) as photo:
            if photo.width * photo.height > MOST_PIXELS:
                raise InputError(too_large)
            if _cut_short(path, photo, head):
                raise InputError(f"{path} is truncated")
            return _pixels(photo)
    except InputError:
        raise
    except Pillow.DecompressionBombError as error:
        raise InputError(too_large) from error
    except UnidentifiedImageError as error:
        raise InputError(f"{path} is not a JPEG, PNG, WebP, BMP, TIFF or HEIC picture") from error
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise InputError(f"{path} is damaged or truncated ({error})") from error


def is_photo(path: Path) -> bool:
    """By its name or its first bytes. Not a hidden file, a backup, or what `read --annotate` wrote."""
    if re.search(r"^\.|\.read(-\d+)?\.png$|(~|\.bak|\.orig)$", path.name):
        return False
    if path.suffix.lower() in _SUFFIXES:
        return True
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return bool(_SIGNATURES.match(file.read(12)))
    return False


def photos_in(folder: Path) -> list[Path]:
    """The folder's photos in natural order of name, so that 2 comes before 10."""
    try:
        photos = [path for path in folder.iterdir() if is_photo(path) and not path.is_dir()]
    except OSError as error:
        raise InputError(f"cannot read the folder {folder}: {error.strerror}") from error
    if not photos:
        raise InputError(f"{folder} holds no photo")
    return sorted(photos, key=lambda path: re.sub(r"\d+", lambda run: run[0].zfill(30), path.name.casefold()))
