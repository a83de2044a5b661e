"""How well the ground is mapped on scenery that was kept out of training, and on real photos."""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2
import numpy as np

from vision.evaluation.labels import load_labels
from vision.picture.photos import load_photo
from vision.picture.pyramid import Image, Pyramid
from vision.synthetic.design import Design
from vision.synthetic.lettering import Stock
from vision.synthetic.scenery import Scenery
from vision.tiles.observation import Cover, Ground
from vision.tiles.recogniser import Recogniser
from vision.training.examples import Photos
from vision.training.ground_examples import disturbed, laid_table

KINDS = ("ordinary", "patterned", "hard shadows")
SCENES_OF_ONE_SET = 10
ASPECT = 1.4  # a tile's height over its width
TILE_CELLS = 6  # a region of the ground that is smaller could not hide a tile


def false_regions(ground: Ground, truly_hidden: np.ndarray) -> int:
    """Hidden regions of a tile's size or more, of which less than a fifth is really hidden."""
    cells = [(region.points // ground.cell).astype(int) for region in ground.regions()]
    return sum(len(one) >= TILE_CELLS and truly_hidden[one[:, 1], one[:, 0]].mean() < 0.2 for one in cells)


def tables(photos: Photos, scenery: Scenery, count: int, kind: str) -> Iterator[tuple[Image, Image, float]]:
    """Each one's picture, its true covers and its tiles' width."""
    rng = np.random.default_rng(1)
    for number in range(count):
        if number % SCENES_OF_ONE_SET == 0:
            art = Design(rng, Stock.HELD_OUT)
        table = laid_table(rng, photos, scenery, art, Stock.HELD_OUT, patterned=kind == "patterned")
        image, covers = disturbed(rng, table, scenery, Stock.HELD_OUT, hard_shadow=kind == "hard shadows")
        yield image, covers, table.viewpoint.tile_width


def drawn(recogniser: Recogniser, scenes: Iterable[tuple[Image, Image, float]]) -> None:
    confusion, counts = np.zeros((len(Cover),) * 2), Counter[str]()
    for image, covers, tile_width in scenes:
        ground = recogniser.mapper.map(Pyramid(image), tile_width)
        said, step = ground.chances.argmax(axis=2), 1 / ground.cell
        each = np.dstack([covers == cover for cover in Cover]).astype(np.float32)
        shares = cv2.resize(
            cv2.resize(each, None, fx=step, fy=step, interpolation=cv2.INTER_AREA), said.T.shape
        )
        pure = shares.max(axis=2) > 0.95
        np.add.at(confusion, (shares.argmax(axis=2)[pure], said[pure]), 1)
        hidden = shares[..., Cover.HIDDEN] > 0.5
        for region in Ground(shares.astype(np.float32), ground.cell).regions():
            if len(region.points) >= TILE_CELLS:
                columns, rows = (region.points // ground.cell).astype(int).T
                counts.update(things=1, missed=int((said[rows, columns] == Cover.BARE).mean() > 0.5))
        counts.update(scenes=1, false=int(false_regions(ground, hidden) > 0))
    for cover, row in zip(Cover, confusion / confusion.sum(axis=1, keepdims=True), strict=True):
        print(
            f"{cover.name.lower():8}",
            *(f"{share:7.1%} {to.name.lower()}" for to, share in zip(Cover, row, strict=True)),
        )
    print(f"{counts['missed']} of {counts['things']} things and arms were mostly taken for bare table")
    print(f"{counts['false']} of {counts['scenes']} scenes had a hidden region where there was nothing")


def real(recogniser: Recogniser, folder: Path) -> None:
    """The photos must show nothing but tiles and table."""
    photos, counts = [one for one in load_labels(folder) if one.outlines], Counter[str]()
    for photo in photos:
        pyramid = Pyramid(load_photo(photo.path))
        width = float(
            np.median([np.sqrt(cv2.contourArea(line) / ASPECT) for _, line in photo.outlines or ()])
        )
        reading = recogniser.read(pyramid, width)
        assert reading.ground is not None
        places = [seen.place for seen in reading.tiles if not seen.cut]
        covers = recogniser.mapper.map(pyramid, width).at_each(places).argmax(axis=1)
        nothing = np.zeros(reading.ground.chances.shape[:2])
        counts.update(tiles=len(covers), right=int((covers == Cover.TILE).sum()))
        counts["false"] += false_regions(reading.ground, nothing) > 0
    print(f"real photos: {counts['right']} of {counts['tiles']} tiles mapped as tiles")
    print(f"real photos: {counts['false']} of {len(photos)} had a hidden region")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, help="a folder of outlined photos that were not trained on")
    parser.add_argument("scenery", type=Path)
    parser.add_argument("--scenes", type=int, default=200)
    asked = parser.parse_args()
    recogniser = Recogniser()
    photos, scenery = Photos(asked.photos), Scenery(asked.scenery, Stock.HELD_OUT)
    for kind in KINDS:
        print(f"{kind}:")
        drawn(recogniser, tables(photos, scenery, asked.scenes, kind))
    real(recogniser, asked.photos)


if __name__ == "__main__":
    main()
