"""Reading on drawn tables whose fonts, jokers and cloths were kept out of training. Needs `make fonts`."""

import argparse
import time

import numpy as np

from scoring import Colour
from vision.picture.pyramid import Image
from vision.synthetic import scenes
from vision.synthetic.canvas import Canvas
from vision.synthetic.chance import Rng, log_uniform
from vision.synthetic.cloths import cloth
from vision.synthetic.design import Design, green_ink
from vision.synthetic.layouts import LESSON, lay_rows
from vision.synthetic.lettering import Stock
from vision.synthetic.light import Light, exposed, lit, random_light
from vision.tile_sets.adaptation import adapt
from vision.tile_sets.sample_layout import name_tiles
from vision.tiles.recogniser import Recogniser

SIZE = (960, 720)
TABLES_A_SET = 8


def _shot(rng: Rng, canvas: Canvas, light: Light) -> Image:
    return exposed(rng, lit(canvas.image, light), light)


def clutter(first_seed: int, count: int, stock: Stock) -> None:
    recogniser, phantoms = Recogniser(), 0
    for seed in range(first_seed, first_seed + count):
        rng = np.random.default_rng([1, seed])
        width = log_uniform(rng, 32, 70)
        top = cloth(rng, SIZE, width, stock)
        canvas = scenes.random_canvas(rng, top, Design(rng, stock), width, rng.uniform(0, 0.5))
        scenes.lay_clutter(rng, canvas, stock)
        if seen := recogniser.read(_shot(rng, canvas, random_light(rng, width))).tiles:
            print(f"scene {seed}:", *(f"{one.tile} ({one.confidence:.2f})" for one in seen[:8]))
            phantoms += len(seen)
    print(f"backs and clutter: {phantoms} tiles read in {count} scenes")


def _right(recogniser: Recogniser, image: Image, canvas: Canvas) -> int:
    """Tiles read right, less any that are not there."""
    seen, drawn = recogniser.read(image, canvas.viewpoint.tile_width).tiles, canvas.drawn()
    reach = canvas.viewpoint.tile_width / 2
    right = sum(
        any(
            one.tile == true.sprite.tile and np.hypot(*true.pose[0] - (one.place.x, one.place.y)) < reach
            for one in seen
        )
        for true in drawn
    )
    return right - max(len(seen) - len(drawn), 0)


def green_sets(first_seed: int, count: int, stock: Stock) -> None:
    plain, totals = Recogniser(), np.zeros(3, int)
    for seed in range(first_seed, first_seed + count):
        rng = np.random.default_rng([2, seed])
        art = Design(rng, stock)
        art.inks[Colour.ORANGE] = green_ink(rng)
        lesson = _shot(rng, lay_rows(LESSON, art, cloth(rng, SIZE, 48, stock), 48), Light())
        started = time.perf_counter()
        learned = Recogniser(adapt(name_tiles(lesson, plain), plain.reader))
        seconds, counts = time.perf_counter() - started, np.zeros(3, int)
        for _ in range(TABLES_A_SET):
            width = rng.uniform(34, 42)
            tiles = iter(rng.permutation(np.array([tile for row, _, _ in LESSON for tile in row], object)))
            rows = [([next(tiles) for _ in row], x, y) for row, x, y in LESSON]
            canvas = lay_rows(rows, art, cloth(rng, SIZE, width, stock), width, rng.uniform(0, 7))
            image = _shot(rng, canvas, random_light(rng, width))
            counts += (len(canvas.drawn()), _right(plain, image, canvas), _right(learned, image, canvas))
        print(f"set {seed}: of {counts[0]}, {counts[1]} right before and {counts[2]} after ({seconds:.1f} s)")
        totals += counts
    print(f"green ink: {totals[1] / totals[0]:.2%} of {totals[0]} before, {totals[2] / totals[0]:.2%} after")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first-seed", type=int, default=1000, help="tune only on seeds below 1000")
    parser.add_argument("--stock", type=Stock, default=Stock.HELD_OUT, metavar="training|held-out")
    parser.add_argument("--scenes", type=int, default=200)
    parser.add_argument("--sets", type=int, default=8)
    asked = parser.parse_args()
    if asked.scenes:
        clutter(asked.first_seed, asked.scenes, asked.stock)
    if asked.sets:
        green_sets(asked.first_seed, asked.sets, asked.stock)


if __name__ == "__main__":
    main()
