"""Trains and exports the networks. Run it again with the same arguments to resume."""

import argparse
import multiprocessing
import shutil
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path

import cv2

from vision.synthetic.lettering import Stock
from vision.synthetic.scenery import Scenery
from vision.training.examples import Photos, make_shard
from vision.training.fit import fit
from vision.training.ground_examples import make_ground_shard
from vision.training.mining import mine_shard

_MINED_SHARDS, _ODD_SHARDS, _GROUND_SHARDS = 6, 10, 32
_FIRST_ODD = 1000  # numbers that seed no ordinary shard
_photos, _scenery = cache(Photos), cache(Scenery)


def _draw(photos: Path, seed: int, number: int, shard: Path) -> None:
    cv2.setNumThreads(1)
    if not shard.exists():
        make_shard(shard, seed, number, _photos(photos), odd=number >= _FIRST_ODD)
        print(f"drew {shard.name}", flush=True)


def _draw_ground(photos: Path, scenery: Path, seed: int, number: int, shard: Path) -> None:
    cv2.setNumThreads(1)
    if not shard.exists():
        make_ground_shard(shard, seed, number, _photos(photos), _scenery(scenery, Stock.TRAINING))
        print(f"drew {shard.name}", flush=True)


def _mine(networks: Path, seed: int, number: int, shard: Path) -> None:
    cv2.setNumThreads(1)
    if not shard.exists():
        mine_shard(shard, seed, number, networks)
        print(f"mined {shard.name}", flush=True)


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m vision.training", description=__doc__)
    add = parser.add_argument
    add("photos", type=Path, help="a folder of photos with a labels.json")
    add("--scenery", type=Path, help="real hands, tables and things; without, the ground is not trained")
    add("--work", type=Path, default=Path("build/training"), help="shards and checkpoints")
    add("--out", type=Path, default=Path("models"), help="where the ONNX files go")
    add("--start", type=Path, help="tune the networks in this folder; the skimmer starts afresh")
    add("--seed", type=int, default=0)
    add("--shards", type=int, default=32, help="each has 500 scenes and takes 140 MB")
    add("--finder-steps", type=int, default=30_000)
    add("--reader-steps", type=int, default=45_000)
    add("--tuning-steps", type=int, default=8_000, help="of those two, on mistakes and odd sets too")
    add("--skimmer-steps", type=int, default=16_000)
    add("--ground-steps", type=int, default=60_000)
    return parser.parse_args()


def _train_finder_and_readers(pool: Executor, asked: argparse.Namespace, tuned: Path) -> None:
    work, seed = asked.work, asked.seed
    shards = [work / f"shard-{number:03}" for number in range(asked.shards)]
    odd = {_FIRST_ODD + number: work / f"odd-{number}" for number in range(_ODD_SHARDS)}
    mined = [work / f"mined-{number}" for number in range(_MINED_SHARDS)]
    steps = {"finder": asked.finder_steps, "reader": asked.reader_steps}
    list(pool.map(partial(_draw, asked.photos, seed), range(asked.shards), shards))
    if not asked.start:
        for job in [pool.submit(fit, name, shards, steps[name], seed, work) for name in steps]:
            job.result()
    start = asked.start or work
    list(pool.map(partial(_mine, start, seed), range(_MINED_SHARDS), mined))
    list(pool.map(partial(_draw, asked.photos, seed), odd, odd.values()))
    every = [*shards, *mined, *odd.values()]
    for job in [pool.submit(fit, name, every, asked.tuning_steps, seed + 1, tuned, start) for name in steps]:
        job.result()
    pool.submit(fit, "skimmer", every, asked.skimmer_steps, seed, tuned).result()


def main() -> None:
    asked = _arguments()
    tuned = asked.work / "tuned"
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        _train_finder_and_readers(pool, asked, tuned)
        if asked.scenery:
            tables = [asked.work / f"ground-{number}" for number in range(_GROUND_SHARDS)]
            draw = partial(_draw_ground, asked.photos, asked.scenery, asked.seed)
            list(pool.map(draw, range(_GROUND_SHARDS), tables))
            fit("ground", tables, asked.ground_steps, asked.seed, tuned, asked.start)
    asked.out.mkdir(parents=True, exist_ok=True)
    for network in tuned.glob("*.onnx"):
        shutil.copy(network, asked.out)
