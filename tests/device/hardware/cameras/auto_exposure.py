"""A model of libcamera's automatic exposure on a Raspberry Pi, in its highlight mode.

It brings the picture's mean to a target. Then it holds the mean of the brightest 2% of the pixels between
two bounds, which on a dark table with few tiles raises the exposure further. Light is linear; 1 is white.
"""

import numpy as np

MEAN_TARGET = 0.16
BRIGHTEST_SHARE = 0.02
BRIGHTEST_BOUNDS = (0.5, 0.8)
GAMMA = 2.2


def linear(picture):
    return (picture.astype(np.float32) / 255) ** GAMMA


def encoded(light):
    return (np.minimum(light, 1) ** (1 / GAMMA) * 255).round().astype(np.uint8)


def settled_gain(scene):
    """What the control multiplies the scene by in the end. Like the real one, it sees only clipped pixels."""
    pixels, gain = np.sort(scene[::2, ::2], axis=None), 1.0
    for _ in range(30):
        seen = np.minimum(pixels * gain, 1)
        brightest = seen[-round(BRIGHTEST_SHARE * seen.size) :].mean()
        gain *= np.clip(MEAN_TARGET / seen.mean(), *(bound / brightest for bound in BRIGHTEST_BOUNDS))
    return float(gain)
