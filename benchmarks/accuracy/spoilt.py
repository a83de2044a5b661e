"""Outlined photos, shaken, blurred, burnt out or cut to 256 colours: each must be right or doubted."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image as Pillow

from vision.evaluation.labels import LabelledPhoto, load_labels
from vision.evaluation.marks import mark
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image
from vision.synthetic.light import overexposed, shaken
from vision.tiles.observation import CONFIDENT, Reading
from vision.tiles.recogniser import Recogniser

SHAKES, BLURS = (0.15, 0.22, 0.3), (0.06, 0.2, 0.8)  # tile widths
GAINS = (1.5, 2.2)


def tile_width(photo: LabelledPhoto) -> float:
    return float(np.median([min(cv2.minAreaRect(outline)[1]) for _, outline in photo.outlines or ()]))


def blurred(image: Image, spread: float) -> Image:
    """With this standard deviation in pixels. Three boxes are like a Gaussian, and far quicker."""
    box = (2 * round(spread) + 1,) * 2
    return cv2.blur(cv2.blur(cv2.blur(image, box), box), box)


def with_a_palette(image: Image) -> Image:
    """Cut to 256 colours, and saved again as a JPEG."""
    few = np.array(Pillow.fromarray(image).quantize().convert("RGB"))
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", few)[1], cv2.IMREAD_COLOR))


def spoilt(image: Image, width: float, angle: float) -> Iterator[tuple[str, Image]]:
    yield from ((f"shaken by {length}", shaken(image, length * width, angle)) for length in SHAKES)
    yield from ((f"blurred by {spread}", blurred(image, spread * width)) for spread in BLURS)
    yield from ((f"{gain} times as bright", overexposed(image, gain)) for gain in GAINS)
    yield "256 colours", with_a_palette(image)


def outcome(photo: LabelledPhoto, reading: Reading) -> str:
    """A tile that is misread under a `?` is doubted. One that is not found at all is not."""
    counts = mark(photo, reading).counts
    if reading.flaw:
        return "doubted"
    unsure = sum(seen.confidence < CONFIDENT and not seen.cut for seen in reading.tiles)
    if counts["confident_wrong"] or counts["confident_right"] + unsure < counts["tiles"]:
        return "sure and wrong"
    return "right" if counts["right"] == counts["tiles"] and not counts["phantoms"] else "doubted"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with a labels.json")
    parser.add_argument("--every", type=int, default=1, help="take only every so many photos")
    asked, recogniser, counts = parser.parse_args(), Recogniser(), dict[str, Counter[str]]()
    for number, photo in enumerate(
        [one for one in load_labels(asked.photos) if one.outlines][:: asked.every]
    ):
        for kind, image in spoilt(load_photo(photo.path), tile_width(photo), number):
            reading = recogniser.read(image)
            counts.setdefault(kind, Counter())[found := outcome(photo, reading)] += 1
            if found == "sure and wrong":
                print(f"{photo.path.name}, {kind}:", "; ".join(mark(photo, reading).mistakes[:3]))
    for kind, count in counts.items():
        print(
            f"{kind:22}", ", ".join(f"{count[one]} {one}" for one in ("right", "doubted", "sure and wrong"))
        )
    return int(any(count["sure and wrong"] for count in counts.values()))


if __name__ == "__main__":
    sys.exit(main())
