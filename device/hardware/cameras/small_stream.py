"""The small grey stream, for cameras that do not make one themselves."""

import cv2
import numpy as np

from device.hardware.cameras.interface import GLANCE_WIDTH
from vision.picture.pyramid import Image


def small_grey(frame: Image) -> Image:
    grey = cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY)
    height, width = grey.shape
    if width > GLANCE_WIDTH:
        size = (GLANCE_WIDTH, max(1, round(height * GLANCE_WIDTH / width)))
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return np.asarray(grey, np.uint8)
