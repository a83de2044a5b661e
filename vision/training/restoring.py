"""Turns an exported network back into one that can be trained."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn

_FILTER_SIZE = 0.15  # root mean square; about where training's rate and decay leave a normalised filter


def _recentre(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
    """Takes this batch's mean and variance for its own, and still gives the same outputs."""
    assert norm.running_mean is not None and norm.running_var is not None
    variance, mean = torch.var_mean(inputs[0], dim=(0, 2, 3))
    gain = norm.weight / (norm.running_var + norm.eps).sqrt()
    norm.bias.add_(gain * (mean - norm.running_mean))
    norm.weight.copy_(gain * (variance + norm.eps).sqrt())
    norm.running_mean.copy_(mean)
    norm.running_var.copy_(variance)


def _in_order_of_use(network: nn.Module, run_a_batch: Callable[[], object]) -> list[nn.Conv2d | nn.Linear]:
    """The layers that have weights, as the export lists them."""
    used: list[nn.Conv2d | nn.Linear] = []
    layers = (layer for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear))
    hooks = [layer.register_forward_pre_hook(lambda one, _: used.append(one)) for layer in layers]
    run_a_batch()
    for hook in hooks:
        hook.remove()
    return used


@torch.no_grad()
def restore(network: nn.Module, path: Path, run_a_batch: Callable[[], object]) -> None:
    """The export folds each batch norm into its convolution, so a batch is needed to take them apart."""
    graph = onnx.load(path).graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    network.load_state_dict(stored, strict=False)
    nodes = (node for node in graph.node if node.op_type in ("Conv", "MatMul", "Gemm"))
    hooks, after = [], dict(pairwise(network.modules()))
    for layer in _in_order_of_use(network.eval(), run_a_batch):
        following = after.get(layer)
        weight, *bias = (stored[name] for name in next(nodes).input[1:])
        if isinstance(following, nn.BatchNorm1d):
            layer.weight.copy_(weight.T)
        elif isinstance(following, nn.BatchNorm2d):
            sizes = weight.square().mean(dim=(1, 2, 3)).sqrt().clamp(min=1e-9) / _FILTER_SIZE
            layer.weight.copy_(weight / sizes[:, None, None, None])
            following.weight.copy_(sizes)
            following.bias.copy_(bias[0])
            hooks.append(following.register_forward_pre_hook(_recentre))
    run_a_batch()
    network.train()
    for hook in hooks:
        hook.remove()
