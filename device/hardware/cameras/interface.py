"""What every camera does, and what only some do."""

from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

Image = NDArray[Any]  # as in `vision.picture.pyramid`, which would load OpenCV into the Pi camera's process

GLANCE_WIDTH = 640


class Camera(Protocol):
    """Owned by one thread. No call waits for ever: each gives up with a CameraError."""

    def glance(self) -> Image:
        """A cheap grey picture, at most GLANCE_WIDTH wide."""

    def capture(self, after: float) -> Image:
        """A full BGR frame, exposed after that instant of `time.monotonic()`."""

    def close(self) -> None: ...


@runtime_checkable
class Focusing(Protocol):
    def autofocus(self) -> float | None:
        """Focuses once and holds it. Gives 1/metres, or None with no motor or nothing to focus on."""


@runtime_checkable
class Motorised(Focusing, Protocol):
    def lens_position(self) -> float | None:
        """In 1/metres, or None with no motor."""


@runtime_checkable
class Describing(Protocol):
    def describe(self) -> str:
        """The camera and what it is doing, for the owner."""


@runtime_checkable
class Metering(Protocol):
    def gain(self) -> float | None:
        """How much the sensor amplifies, where it says. A dim room shows here before it shows in a frame."""


@runtime_checkable
class Cued(Protocol):
    def cue(self, new_game: bool) -> None: ...


def cue(camera: Camera, *, new_game: bool = False) -> None:
    """Call before looking for a press: a folder of photos moves on to its next. Others take no notice."""
    if isinstance(camera, Cued):
        camera.cue(new_game)
