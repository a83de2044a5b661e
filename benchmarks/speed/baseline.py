"""Writes YOLO11n-OBB at 1280x736 as ONNX, untrained: its time does not depend on its weights."""

import sys

import torch
from ultralytics.nn.tasks import OBBModel

if __name__ == "__main__":
    model = OBBModel("yolo11n-obb.yaml", nc=53, verbose=False).eval().fuse(verbose=False)
    head = model.model[-1]
    head.export, head.format = True, "onnx"
    torch.onnx.export(model, (torch.zeros(1, 3, 736, 1280),), sys.argv[1], input_names=["x"], dynamo=False)
