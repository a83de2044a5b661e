"""Drives the Pi camera code against the real picamera2. Run by check-camera.sh, inside its root.

Only what libcamera's virtual camera lacks is stood in for: a display, a raw stream, a DMA heap and, for
one check, the exposure time that a real sensor reports.
"""

import mmap
import os
import signal
import sys
import time
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import MagicMock, patch

import numpy as np
from PIL import Image

SENSOR, MAIN, SMALL = (4608, 2592), (2304, 1296), (640, 360)
FRAMES = Path("/tmp/frames")
VIRTUAL = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")


def make_camera():
    """Two frames, red on the left and blue on the right, one dark along the bottom and one white."""
    FRAMES.mkdir(exist_ok=True)
    for number, bottom in enumerate((20, 240)):
        rgb = np.zeros((MAIN[1], MAIN[0], 3), np.uint8)
        rgb[:, : MAIN[0] // 2, 0] = rgb[:, MAIN[0] // 2 :, 2] = 220
        rgb[-300:] = bottom
        Image.fromarray(rgb).save(FRAMES / f"{number}.jpg")
    sizes = "".join(f"  - width: {width}\n    height: {height}\n" for width, height in (MAIN, SMALL))
    VIRTUAL.parent.mkdir(parents=True, exist_ok=True)
    VIRTUAL.write_text(f'"Virtual0":\n  supported_formats:\n{sizes}  frames:\n    path: "{FRAMES}/"\n')


def patch_picamera2():
    for unused in ("pykms", "pidng", "pidng.camdefs", "pidng.core"):  # the display, and raw files
        sys.modules[unused] = MagicMock()
    import libcamera
    import picamera2
    from picamera2.allocators import Allocator

    class MemoryAllocator(Allocator):
        def __init__(self):
            self.streams, self.mapped_buffers = {}, {}

        def allocate(self, libcamera_config, use_case):
            self.streams = {
                config.stream: [self.buffer(config) for _ in range(config.buffer_count)]
                for config in libcamera_config
            }

        def buffer(self, config):
            descriptor = os.memfd_create("frame")
            os.ftruncate(descriptor, config.frame_size)
            grey = config.stride * config.size.height
            lengths = {"NV12": [grey, grey // 2], "YUV420": [grey, grey // 4, grey // 4]}
            planes, offset = [], 0
            for length in lengths.get(str(config.pixel_format), [config.frame_size]):
                plane = libcamera.FrameBuffer.Plane()
                plane.fd, plane.offset, plane.length = descriptor, offset, length
                planes.append(plane)
                offset += length
            buffer = libcamera.FrameBuffer(planes)
            self.mapped_buffers[buffer] = mmap.mmap(descriptor, config.frame_size)
            os.close(descriptor)
            return buffer

        def buffers(self, stream):
            return self.streams[stream]

        def sync(self, allocator, buffer, write):
            return nullcontext(self.mapped_buffers[buffer])

    picamera2.picamera2.DmaAllocator = MemoryAllocator
    picamera2.Picamera2._get_raw_modes = lambda self: [{"format": "SRGGB10", "size": SENSOR}]


def check(what, holds):
    print("ok    " if holds else "FAILED", what, flush=True)
    if not holds:
        sys.exit(1)


def failure(action):
    try:
        action()
    except Exception as error:
        return error
    return None


def check_freshness(camera):
    """A camera that reports its exposure time is asked for a frame by timestamp."""
    from picamera2.request import CompletedRequest

    usual = CompletedRequest.get_metadata
    with patch.object(CompletedRequest, "get_metadata", lambda self: usual(self) | {"ExposureTime": 20_000}):
        camera.glance()
        pressed = time.monotonic() + 0.7  # so far ahead that many frames must be passed over
        camera.capture(pressed)
        late = camera._metadata["SensorTimestamp"] / 1e9 - 0.02 - pressed
    camera.glance()
    check(f"a frame's exposure began {late * 1000:.0f} ms after the press", 0 <= late < 1)


def open_patched():
    """Runs in the camera's own process."""
    from device.hardware.cameras.pi_camera import PiCamera

    patch_picamera2()
    return PiCamera()


def check_in_this_process():
    from picamera2 import Picamera2

    from device.hardware.cameras.errors import CameraError
    from device.hardware.cameras.pi_camera import PiCamera

    camera = PiCamera()
    check_freshness(camera)
    picam = camera._picam
    # What the fake in tests/device/hardware/cameras/fake_picamera2.py raises, the real one must raise too.
    error = failure(lambda: picam.set_controls({"LensPosition": 1.0}))
    check("a control that the camera lacks is a RuntimeError", type(error) is RuntimeError)
    check("a missing camera is a RuntimeError", type(failure(lambda: Picamera2(1))) is RuntimeError)
    error = failure(PiCamera)
    check(f"a second user is told: {error}", "in use" in str(error))
    # With every buffer held, frames stop with no error, as they do when the cable comes loose.
    held = [picam.capture_request(wait=5.0) for _ in range(picam.camera_configuration()["buffer_count"])]
    error = failure(lambda: camera.capture(time.monotonic()))
    check(f"a stall, with {len(held)} buffers held, times out", isinstance(error, CameraError))
    camera.close()
    check("and the camera then closes", not picam.is_open)


def check_in_a_child():
    from device.hardware.cameras.reopening import Reopening

    camera = Reopening(open_patched)
    frame = camera.capture(time.monotonic())
    check(f"a full frame from a child process: {camera.describe()}", frame.shape == (MAIN[1], MAIN[0], 3))
    check(
        "red and blue are in OpenCV's order", (frame[100, 100].argmax(), frame[100, -100].argmax()) == (2, 0)
    )
    glances = [camera.glance() for _ in range(12)]
    check("the small stream is grey and 640x360", {glance.shape for glance in glances} == {SMALL[::-1]})
    check("it shows both pictures", len({glance[-10, 100] > 128 for glance in glances}) == 2)
    os.kill(camera._process._child.pid, signal.SIGSTOP)
    check("a frozen child is noticed", "stopped answering" in str(failure(camera.glance)))
    check("and the next capture recovers", camera.capture(time.monotonic()).shape == frame.shape)
    camera.close()


def main():
    os.environ["LIBCAMERA_LOG_LEVELS"] = "*:FATAL"
    make_camera()
    check_in_a_child()
    patch_picamera2()
    check_in_this_process()
