"""What the simulator's rough rooms are made of, the flags that say so, and the networks that look at them."""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cache, partial
from pathlib import Path

import cv2
import numpy as np

from device.simulator.scene.room import Room, rough_room
from scoring import InputError
from scoring.tiles import FACES, write_tiles
from vision.synthetic.chance import Rng
from vision.synthetic.cutouts import Cutouts, cut_out
from vision.synthetic.design import TileArt
from vision.synthetic.lettering import Stock
from vision.synthetic.light import with_hard_shadow
from vision.synthetic.patterns import patterned_cloth
from vision.synthetic.scenery import Scenery
from vision.tiles.recogniser import Recogniser


@dataclass(frozen=True)
class Furnishing:
    """Tiles, hands and tables that no folder gives are drawn from the stock."""

    stock: Stock = Stock.PORTABLE
    photos: Path | None = None
    scenery: Path | None = None
    patterned: bool = False
    hard_shadows: bool = False
    slant: float | None = None  # degrees

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser) -> None:
        add = parser.add_argument
        add("--stock", type=Stock, default=Stock.PORTABLE, metavar="portable|training|held-out")
        add("--photos", type=Path, metavar="FOLDER", help="cut real tiles from these labelled photos")
        add("--scenery", type=Path, metavar="FOLDER", help="real hands, tables and things, of that stock")
        add("--patterned", action="store_true", help="checks, flowers, lace, mats or knots on every table")
        add("--hard-shadows", action="store_true", help="a head's or an arm's sharp shadow, which moves")
        add("--slant", type=float, metavar="DEGREES", help="of every camera, from straight down")

    @classmethod
    def of(cls, flags: argparse.Namespace) -> "Furnishing":
        return cls(**{field.name: getattr(flags, field.name) for field in fields(cls)})

    def room(self, seed: int) -> Room:
        rng = np.random.default_rng([seed, 0])
        tiles = _real_tiles(self.photos) if self.photos else None
        scenery = _scenery(self.scenery, self.stock) if self.scenery else None
        slant = None if self.slant is None else math.radians(self.slant)
        room = rough_room(rng, self.stock, tiles, scenery, slant)
        if self.patterned:
            view = room.viewpoint
            room = replace(room, cloth=patterned_cloth(rng, view.size, view.tile_width, self.stock))
        return replace(room, light=with_hard_shadow(rng, room.light)) if self.hard_shadows else room


@cache
def recogniser() -> Recogniser:
    cv2.setNumThreads(1)
    return Recogniser(threads=1)


@cache
def _real_tiles(folder: Path) -> Callable[[Rng], TileArt]:
    sprites = cut_out(folder)
    if lacking := [tile for tile in FACES if tile not in sprites]:
        raise InputError(f"the photos in {folder} have no whole, outlined {write_tiles(lacking)}")
    return partial(Cutouts, sprites=sprites)


_scenery = cache(Scenery)
