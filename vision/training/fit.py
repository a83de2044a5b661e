"""The training loop, its checkpoints, and the export to ONNX."""

import time
import warnings
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch

from vision.training.finder import Finder, FinderLessons
from vision.training.ground import GroundLessons, GroundMapper
from vision.training.reader import Reader, ReaderLessons
from vision.training.restoring import restore
from vision.training.skimmer import Skimmer, SkimmerLessons

_Network = Finder | Reader | Skimmer | GroundMapper
_Lessons = FinderLessons | ReaderLessons | SkimmerLessons | GroundLessons
_PEAK_RATE, _TUNING_RATE = 3e-3, 5e-4
_WARM_UP = 300  # steps
_COOLING = 0.4  # the last share of the steps, over which the rate falls to nothing
_SAVE_EVERY = 1000  # steps
_OPSET, _IR_VERSION = 17, 8  # the newest that every supported onnxruntime loads


def _course(name: str, shards: list[Path], work: Path) -> tuple[_Network, _Lessons]:
    if name == "finder":
        return Finder(), FinderLessons(shards)
    if name == "reader":
        return Reader(), ReaderLessons(shards)
    if name == "skimmer":
        return Skimmer(), SkimmerLessons(shards, work)
    return GroundMapper(), GroundLessons(shards)


def _rate(step: int, steps: int) -> float:
    """Level until the cooling begins, so that a run can be lengthened by asking for more steps."""
    return min((step + 1) / _WARM_UP, 1, (steps - step) / (steps * _COOLING))


def export(network: _Network, path: Path) -> None:
    unfinished = path.with_suffix(".unfinished")
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            network.eval(),
            (torch.zeros(network.example, dtype=torch.uint8),),
            unfinished,
            input_names=["pixels"],
            output_names=["output"],
            dynamic_axes={"pixels": dict(network.free_axes)},
            opset_version=_OPSET,
            dynamo=False,
        )
    model = onnx.load(unfinished, format="protobuf")
    model.ir_version = _IR_VERSION
    onnx.save(model, unfinished, format="protobuf")
    unfinished.replace(path)
    network.train()


def fit(name: str, shards: list[Path], steps: int, seed: int, work: Path, start: Path | None = None) -> None:
    """Trains the network of this name on one core, from its checkpoint in `work` if there is one.

    `start` is a folder of exported networks, of which this one is then tuned gently. The skimmer learns
    from the reader in `work`.
    """
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    network, lessons = _course(name, shards, work)
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    weights = [parameter for parameter in network.parameters() if parameter.ndim > 1]
    others = [parameter for parameter in network.parameters() if parameter.ndim == 1]
    groups = [{"params": weights, "weight_decay": 0.04}, {"params": others, "weight_decay": 0.0}]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
    checkpoint, done = work / f"{name}.pt", 0
    work.mkdir(parents=True, exist_ok=True)
    if start is not None:
        restore(network, start / f"{name}.onnx", lambda: lessons.loss(network, np.random.default_rng(seed)))
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["step"]
    halved = torch.cpu._is_avx512_bf16_supported()  # emulated, bfloat16 is slower than float32
    losses, started = [], time.process_time()
    for step in range(done, steps):
        for group in optimiser.param_groups:
            group["lr"] = _rate(step, steps) * (_TUNING_RATE if start else _PEAK_RATE)
        # Eight whole tables are too few to normalise by, so the ground's norms are fixed to cool or tune.
        network.train(name != "ground" or (start is None and step < steps * (1 - _COOLING)))
        with torch.autocast("cpu", torch.bfloat16, enabled=halved):
            loss = lessons.loss(network, np.random.default_rng([seed, step]))
        optimiser.zero_grad()
        loss.backward()  # type: ignore[no-untyped-call]
        torch.nn.utils.clip_grad_norm_(network.parameters(), 5, foreach=True)
        optimiser.step()
        losses.append(loss.item())
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == steps:
            state = {"network": network.state_dict(), "optimiser": optimiser.state_dict(), "step": step + 1}
            torch.save(state, checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            export(network, work / f"{name}.onnx")
            seconds = time.process_time() - started
            print(f"{name} {step + 1}/{steps}: loss {np.mean(losses):.4f}, {seconds:.0f} s", flush=True)
            losses.clear()
    export(network, work / f"{name}.onnx")
