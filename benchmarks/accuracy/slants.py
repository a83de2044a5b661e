"""How well outlined photos are read when they are warped to slants of 50 to 70 degrees."""

import argparse
import sys
from collections import Counter
from pathlib import Path

from vision.evaluation.labels import load_labels
from vision.evaluation.marks import mark
from vision.evaluation.slants import slanted
from vision.picture.photos import load_photo
from vision.tiles.recogniser import Recogniser

SLANTS = (50, 60, 70)
SIDES = (0, 90, 35, -55)  # degrees round the table; the photos take them in turn
LEAST_SHARE = 0.98


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder with a labels.json")
    parser.add_argument("--every", type=int, default=1, help="take only every so many photos")
    asked = parser.parse_args()
    photos, recogniser = load_labels(asked.photos)[:: asked.every], Recogniser()
    total: Counter[str] = Counter()
    for turn, slant in enumerate(SLANTS):
        counts: Counter[str] = Counter()
        for number, photo in enumerate(photos):
            labels, image = slanted(photo, load_photo(photo.path), slant, SIDES[(number + turn) % len(SIDES)])
            counts.update(mark(labels, recogniser.read(image)).counts)
        _report(f"{slant} degrees", counts)
        total.update(counts)
    _report("all", total)
    return 0 if total["right"] >= LEAST_SHARE * total["tiles"] else 1


def _report(name: str, counts: Counter[str]) -> None:
    right = f"{counts['right']} of {counts['tiles']} right ({counts['right'] / counts['tiles']:.1%})"
    print(f"{name:12}{right}, {counts['phantoms']} phantoms, {counts['confident_wrong']} wrong and confident")


if __name__ == "__main__":
    sys.exit(main())
