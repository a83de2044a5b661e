"""Fonts, and text as masks of ink."""

from enum import Enum
from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow
from PIL import ImageDraw, ImageFont

from scoring.errors import RummyrefError
from vision.picture.pyramid import Image


class Stock(Enum):
    """Which fonts, jokers and patterns a design may draw on."""

    TRAINING = "training"
    HELD_OUT = "held-out"  # never trained on, so that figures on it mean something
    PORTABLE = "portable"  # needs no font on the machine


BUILT_IN = "built-in"  # the font inside Pillow
SYMBOLS = "Symbola_hint"
_TRAINING_FONTS = """
    DejaVuSans-Bold DejaVuSans DejaVuSansCondensed-Bold DejaVuSerif-Bold DejaVuSerifCondensed-Bold
    LiberationSans-Bold LiberationSans-Regular LiberationSansNarrow-Bold LiberationSerif-Bold
    NimbusSans-Bold NimbusSans-Regular NimbusSansNarrow-Bold NimbusRoman-Bold C059-Bold C059-Roman
    URWGothic-Demi URWGothic-Book URWBookman-Demi P052-Bold FreeSansBold FreeSerifBold
    texgyreheros-bold texgyreheroscn-bold Roboto-Bold Roboto-Black Roboto-Medium RobotoCondensed-Bold
    RobotoSlab-Bold OpenSans-Bold OpenSans-ExtraBold OpenSans-CondBold Lato-Black Lato-Bold
    Inter-Bold Inter-Black InterDisplay-SemiBold LeagueSpartan-Bold LeagueSpartan-Medium
    Comfortaa-Bold Quicksand-Bold Dosis-ExtraBold ComicNeue-Bold Andika-Bold B612-Bold Caladea-Bold
    Carlito-Bold OldStandard-Bold GilliusADF-Bold GilliusADF-BoldCond UniversalisADFStd-BoldCond
    Mplus1-Bold Mplus2-Black routed-gothic routed-gothic-narrow Play-Bold Manrope-ExtraBold
    Cantarell-ExtraBold NotoSerif-Bold LiberationSans-BoldItalic C059-BdIta
"""
_HELD_OUT_FONTS = "Cabin-Bold Karla-Bold PTS75F PTF75F PTN77F ClearSans-Bold Sora-SemiBold Oxygen-Sans-Bold"
FONTS = {
    Stock.TRAINING: (BUILT_IN, *_TRAINING_FONTS.split()),
    Stock.HELD_OUT: tuple(_HELD_OUT_FONTS.split()),
    Stock.PORTABLE: (BUILT_IN,),
}
_SIZE = 96


@cache
def _installed() -> dict[str, Path]:
    folders = (Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts"))
    return {path.stem: path for folder in folders for path in sorted(folder.rglob("*.[ot]tf"))}


@cache
def _font(name: str) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if name == BUILT_IN:
        return ImageFont.load_default(_SIZE)
    if name not in _installed():
        raise RummyrefError(f"the font {name} is not installed: run `make fonts`")
    return ImageFont.truetype(_installed()[name], _SIZE)


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask[:1, :1]


@lru_cache(maxsize=4096)
def lettering(text: str, font: str) -> Image:
    """White text on black, trimmed to its ink."""
    lines = text.split("\n")
    sheet = Pillow.new("L", (_SIZE * (max(map(len, lines)) + 1), 2 * _SIZE * len(lines)))
    ImageDraw.Draw(sheet).text((_SIZE // 3, 8), text, 255, _font(font), spacing=0, align="center")
    return trimmed(np.array(sheet)).copy()


def emboldened(mask: Image, pixels: int) -> Image:
    """Thicker strokes, or thinner ones when `pixels` is negative."""
    if pixels == 0:
        return mask
    pen = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (abs(pixels) + 1,) * 2)
    padded = np.pad(mask, abs(pixels))
    return trimmed(cv2.dilate(padded, pen) if pixels > 0 else cv2.erode(padded, pen))


def stamp(sheet: Image, mask: Image, x: float, y: float, width: float, height: float) -> None:
    """Adds a mask to a sheet, centred at (x, y) and stretched to the size given, all in pixels."""
    size = (max(1, round(width)), max(1, round(height)))
    left, top = round(x - size[0] / 2), round(y - size[1] / 2)
    part = sheet[max(top, 0) : max(top + size[1], 0), max(left, 0) : max(left + size[0], 0)]
    if part.size:
        fitted = cv2.resize(mask, size, interpolation=cv2.INTER_AREA)[max(-top, 0) :, max(-left, 0) :]
        np.maximum(part, fitted[: part.shape[0], : part.shape[1]], out=part)


def stamp_within(sheet: Image, mask: Image, x: float, y: float, width: float, height: float) -> None:
    """Like `stamp`, but keeps the mask's proportions."""
    scale = min(width / mask.shape[1], height / mask.shape[0])
    stamp(sheet, mask, x, y, mask.shape[1] * scale, mask.shape[0] * scale)
