"""A camera on the Pi's ribbon cable, through picamera2: Modules 2, 3 and 3 Wide, and the HQ."""

import errno
import logging
import os
import time
from typing import Any

import numpy as np

from device.hardware.cameras.errors import POWER_CYCLE, CameraError
from device.hardware.cameras.exposure import Controls, ExposureLock, Stage, total_gain
from device.hardware.cameras.flicker import FrameDurations, flicker_period
from device.hardware.cameras.interface import GLANCE_WIDTH, Image
from device.hardware.system.service import busy_remedy
from scoring.words.message import Message

FRAME_SECONDS = 2.0
FIRST_FRAME_SECONDS = 6.0
FOCUS_SECONDS = 5.0
LENS_FRAMES = 4  # for a control to land, and the lens to follow it
FIRST_LOCK_SECONDS = 8.0
LOWERING_SECONDS = 3.5  # enough to settle on a new light and then step down
USUAL_LENS_POSITION = 1.0  # 1/metres: the advised mounting height
# The shortest and the longest: 30 frames a second, or 15 in a dim room. At full size, the HQ's fastest.
FRAME_MICROSECONDS = {"half": (33_333, 66_667), "full": (100_000, 100_000)}
BUFFERS = {"half": 4, "full": 3}  # 13 MB and 51 MB each, from a Pi 4's small pool

# Values of libcamera's enums.
MANUAL_FOCUS = 0
MANUAL_FLICKER = 1
PROTECT_HIGHLIGHTS = 1

# picamera2 names formats backwards: RGB888 lies in memory as blue, green, red, which is OpenCV's order.
TO_BGR = {"RGB888": slice(None), "XBGR8888": slice(2, None, -1)}
MODULES = {
    "imx708_wide": "Camera Module 3 Wide",
    "imx708": "Camera Module 3",
    "imx219": "Camera Module 2",
    "imx477": "HQ Camera",
}
WEBCAM_HINT = Message("camera.webcam_hint")


class PiCamera:
    """Configured once, since switching modes leaks camera memory. After any error it must be closed."""

    def __init__(
        self, resolution: str = "half", mains_hz: int = 50, lens_position: float | None = None
    ) -> None:
        picamera2, libcamera = _libraries()
        self._picam, self._model = _open(picamera2)
        self._lens_position: float | None = None  # stays None for a lens with no motor
        try:
            self._configure(resolution, libcamera)
            self._start(resolution, mains_hz, lens_position)
        except Exception as error:
            self.close()
            if isinstance(error, OSError) and error.errno == errno.ENOMEM:
                raise CameraError(
                    Message("camera.out_of_memory"), Message("camera.halve_resolution")
                ) from error
            raise

    def glance(self) -> Image:
        return self._take(self._request(FRAME_SECONDS), full=False)

    def capture(self, after: float) -> Image:
        """A frame that shows the tiles burnt out is taken again, once the exposure has come down."""
        frame = self._frame_after(after)
        if not self._exposure.burns:
            return frame
        give_up = time.monotonic() + LOWERING_SECONDS
        while self._exposure.burns and time.monotonic() < give_up:
            self.glance()
        return self._frame_after(time.monotonic())

    def autofocus(self) -> float | None:
        if self._lens_position is None:
            return None
        try:
            focused = self._picam.autofocus_cycle(wait=FOCUS_SECONDS)
        except TimeoutError:
            self._picam.cancel_all_and_flush()
            focused = False
        self.capture(time.monotonic())
        found = self._metadata.get("LensPosition") if focused else None
        self.focus_at(self._lens_position if found is None else float(found))
        return None if found is None else self._lens_position

    def focus_at(self, position: float) -> None:
        """Returns once the frames are sharp there, which is a few frames later."""
        self._lens_position = position
        self._picam.set_controls({"AfMode": MANUAL_FOCUS, "LensPosition": position})
        for _ in range(LENS_FRAMES):
            self.glance()

    def lens_position(self) -> float | None:
        return self._lens_position

    def gain(self) -> float | None:
        return total_gain(self._metadata) if self._exposure.possible else None

    def describe(self) -> str:
        name = next((name for prefix, name in MODULES.items() if self._model.startswith(prefix)), self._model)
        parts = [name, "{}x{}".format(*self._size)]
        if self._exposure.possible:
            milliseconds, gain = self._metadata["ExposureTime"] / 1000, total_gain(self._metadata)
            parts.append(
                f"exposure {self._exposure.stage.value} at {milliseconds:.1f} ms and gain {gain:.1f}"
            )
        if self._lens_position:
            parts.append(f"focused at {100 / self._lens_position:.0f} cm")
        return ", ".join(parts)

    def close(self) -> None:
        try:
            # A capture that timed out is still queued, and stop() would wait behind it for ever.
            self._picam.cancel_all_and_flush()
            self._picam.stop()
        finally:
            self._picam.close()

    def _configure(self, resolution: str, libcamera: Any) -> None:
        # The whole sensor and its half are the modes that see the whole table. Others are cropped.
        width, height = (side // (1 if resolution == "full" else 2) for side in self._picam.sensor_resolution)
        small = min(GLANCE_WIDTH, width)
        for wanted in TO_BGR:
            self._picam.configure(
                self._picam.create_video_configuration(
                    main={"format": wanted, "size": (width, height)},
                    lores={"format": "YUV420", "size": (small, 2 * round(small * height / width / 2))},
                    sensor={"output_size": (width, height)},
                    colour_space=libcamera.ColorSpace.Sycc(),
                    buffer_count=BUFFERS[resolution],
                    display=None,
                    encode=None,
                )
            )
            # libcamera substitutes what it cannot do, and does not say so.
            granted = self._picam.camera_configuration()
            if granted["main"]["format"] in TO_BGR:
                break
        else:
            raise CameraError(Message("camera.no_rgb", format=granted["main"]["format"]), WEBCAM_HINT)
        self._size = tuple(granted["main"]["size"])
        self._small_size = tuple(granted["lores"]["size"])
        self._channels = TO_BGR[granted["main"]["format"]]

    def _start(self, resolution: str, mains_hz: int, lens_position: float | None) -> None:
        """Controls are set after configuring, which would discard them, and only if the camera has them."""
        offered = self._picam.camera_controls
        frames = FrameDurations(*FRAME_MICROSECONDS[resolution], mains_hz)
        controls: Controls = {"FrameDurationLimits": frames.limits(), "AeConstraintMode": PROTECT_HIGHLIGHTS}
        if period := flicker_period(mains_hz):
            controls |= {"AeFlickerMode": MANUAL_FLICKER, "AeFlickerPeriod": period}
        if "LensPosition" in offered:
            least, most, _ = offered["LensPosition"]
            wanted = USUAL_LENS_POSITION if lens_position is None else lens_position
            self._lens_position = min(max(wanted, least), most)
            controls |= {"AfMode": MANUAL_FOCUS, "LensPosition": self._lens_position}
        self._picam.set_controls({name: value for name, value in controls.items() if name in offered})
        self._picam.start()

        first = self._request(FIRST_FRAME_SECONDS)
        started = time.monotonic()
        self._exposure = ExposureLock(offered, frames, started)
        self._take(first, full=False)
        while (
            self._exposure.possible
            and self._exposure.stage is not Stage.LOCKED
            and time.monotonic() - started < FIRST_LOCK_SECONDS
        ):
            self.glance()

    def _frame_after(self, after: float) -> Image:
        if "ExposureTime" in self._metadata:
            return self._take(self._request(FRAME_SECONDS, flush=int(after * 1e9)), full=True)
        # `flush` needs the exposure time. Without it, let the frames that may be older go by.
        for _ in range(2):
            self._request(FRAME_SECONDS).release()
        return self._take(self._request(FRAME_SECONDS), full=True)

    def _request(self, seconds: float, flush: int | None = None) -> Any:
        try:
            return self._picam.capture_request(wait=seconds, flush=flush)
        except TimeoutError:
            # A loose cable only shows as this silence.
            raise CameraError(Message("camera.silent", count=round(seconds)), POWER_CYCLE) from None

    def _take(self, request: Any, *, full: bool) -> Image:
        try:
            self._metadata: dict[str, Any] = request.get_metadata()
            width, height = self._small_size
            # The first rows of YUV420 are the grey picture, padded to the stride.
            grey: Image = np.ascontiguousarray(request.make_array("lores")[:height, :width])
            picture: Image = request.make_array("main") if full else grey
        finally:
            request.release()
        if controls := self._exposure.observe(self._metadata, grey, time.monotonic()):
            self._picam.set_controls(controls)
        return np.ascontiguousarray(picture[..., self._channels]) if full else picture


def _libraries() -> tuple[Any, Any]:
    os.environ.setdefault("LIBCAMERA_LOG_LEVELS", "*:WARN")
    logging.getLogger("picamera2").setLevel(logging.CRITICAL)  # it logs each error that it also raises
    try:
        import libcamera
        import picamera2
    except ModuleNotFoundError as error:
        raise CameraError(
            Message("camera.not_installed", library=str(error.name)),
            Message("camera.install", hint=WEBCAM_HINT),
        ) from error
    except Exception as error:  # a numpy other than the system's makes this a ValueError
        raise CameraError(
            Message("camera.does_not_load", detail=str(error)),
            Message("camera.install_again"),
        ) from error
    return picamera2, libcamera


def _open(picamera2: Any) -> tuple[Any, str]:
    # Ribbon cameras are listed before USB ones.
    cameras = picamera2.Picamera2.global_camera_info()
    if not cameras or "/usb" in cameras[0]["Id"]:
        raise CameraError(
            Message("camera.none_on_ribbon"),
            Message("camera.check_ribbon", first=POWER_CYCLE, hint=WEBCAM_HINT),
        )
    try:
        return picamera2.Picamera2(0), str(cameras[0].get("Model", "camera"))
    except Exception as error:
        if isinstance(error, PermissionError):
            raise CameraError(
                Message("camera.memory_forbidden"), Message("camera.join_video_group")
            ) from error
        if "did not complete" in str(error):
            raise CameraError(Message("camera.busy"), busy_remedy()) from error
        raise CameraError(Message("camera.does_not_open", detail=str(error)), POWER_CYCLE) from error
