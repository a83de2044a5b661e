"""Drawn racks, photographed whole and with the frame cutting them. Needs `make fonts`."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator

import numpy as np

from device.simulator.scene.room import drawn_tiles, lamp
from scoring import Tile, edition
from scoring.tiles import FACES
from vision.picture.pyramid import Image
from vision.synthetic.canvas import Canvas
from vision.synthetic.chance import Rng, colour, pick
from vision.synthetic.cloths import cloth
from vision.synthetic.lettering import Stock
from vision.synthetic.light import exposed, lit
from vision.synthetic.viewpoint import Viewpoint
from vision.tiles.observation import Cover
from vision.tiles.recogniser import Recogniser
from vision.verdict.rack_photo import rack_in_photo

SIZE, TILE_WIDTH = (800, 480), 44
MARGINS = (0.3, 2.5)  # tile widths of table that show on each side of a whole rack
MOST_DOUBTED = 0.02


def _laid(rng: Rng, stock: Stock) -> tuple[Canvas, list[Tile]]:
    """Two thirds stand on a rack, half of those with gaps. The rest lie on the table in rows."""
    art, standing = drawn_tiles(stock)(rng), rng.random() < 2 / 3
    slant = rng.uniform(0.4, 1) if standing else rng.uniform(0, 0.6)
    view = Viewpoint(SIZE, TILE_WIDTH, rng.uniform(14, 30), slant, rng.normal(0, 0.06))
    canvas = Canvas(view, cloth(rng, SIZE, TILE_WIDTH, stock), art)
    tiles = [FACES[at] for at in rng.permutation(len(FACES))[: rng.integers(4, 15)]]
    rows = [tiles] if len(tiles) < 8 else [tiles[::2], tiles[1::2]]
    if standing:
        gaps = pick(rng, (0, 0.25))
        tiers = [
            [one for tile in row for one in [None] * (rng.random() < gaps) + [art.face(tile)]] for row in rows
        ]
        paint = colour(rng, value=(0.03, 0.25)) if rng.random() < 0.6 else colour(rng)
        canvas.stand(tiers, (0, 0.5, rng.normal(0, 0.12)), slant + rng.uniform(-0.1, 0.3), paint, 0.85)
    else:
        step = rng.uniform(1.01, 1.1)
        for line, row in enumerate(rows):
            y = (line - 0.5) * (art.aspect + 0.1)
            canvas.lay([(art.face(tile), (at - len(row) / 2) * step, y, 0) for at, tile in enumerate(row)])
    return canvas, tiles


def photos(seed: int, stock: Stock) -> Iterator[tuple[str, Image, list[Tile]]]:
    """One rack whole, and then cut anywhere between its outermost tiles, on any side."""
    rng = np.random.default_rng([3, seed])
    (canvas, tiles), light = _laid(rng, stock), lamp(rng)
    image = exposed(rng, lit(canvas.image, light), light)
    rack, faces = (np.argwhere(mask) for mask in (canvas.cover != Cover.BARE, canvas.cover == Cover.TILE))
    margins = rng.uniform(*MARGINS, (2, 2)) * TILE_WIDTH
    box = np.array([rack.min(axis=0) - margins[0], rack.max(axis=0) + margins[1]]).clip(0).astype(int)
    yield "whole", image[box[0, 0] : box[1, 0], box[0, 1] : box[1, 1]], tiles
    end, axis = rng.integers(2), int(rng.random() < 0.75)
    box[end, axis] = rng.uniform(faces[:, axis].min(), faces[:, axis].max())
    yield "cut", image[box[0, 0] : box[1, 0], box[0, 1] : box[1, 1]], tiles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000, help="tune only on seeds below 1000")
    parser.add_argument("--stock", type=Stock, default=Stock.HELD_OUT, metavar="training|held-out")
    parser.add_argument("--racks", type=int, default=200)
    asked, recogniser, counts = parser.parse_args(), Recogniser(), Counter[str]()
    for seed in range(asked.first_seed, asked.first_seed + asked.racks):
        for kind, photo, tiles in photos(seed, asked.stock):
            found = rack_in_photo(photo, recogniser.read(photo), edition())
            short = found.sure and 0 < len(found.rack) < len(tiles)  # a photo with no tile is refused
            doubted = kind == "whole" and not found.sure
            counts.update({f"{kind} short": short, "doubted": doubted})
            if short or doubted:
                print(
                    f"seed {seed}, {kind}: {len(found.rack)} of {len(tiles)}",
                    *{one.message for one in found.doubts},
                )
    print(f"of {asked.racks} cut racks, {counts['cut short']} were sure with a tile missing")
    print(f"of {asked.racks} whole racks, {counts['whole short']} were, and {counts['doubted']} were doubted")
    return 1 if counts["cut short"] or counts["doubted"] > MOST_DOUBTED * asked.racks else 0


if __name__ == "__main__":
    sys.exit(main())
