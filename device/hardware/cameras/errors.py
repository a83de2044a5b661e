"""What goes wrong with a camera, and the remedies that several faults share."""

from scoring.errors import RummyrefError
from scoring.words.message import Message

POWER_CYCLE = Message("camera.power_cycle")


class CameraError(RummyrefError):
    """The camera gave no picture. `problem` and `remedy` are the two halves of the message."""

    def __init__(self, problem: str, remedy: str = "") -> None:
        super().__init__(Message("camera.trouble", problem=problem, remedy=remedy) if remedy else problem)
        self.problem = problem
        self.remedy = remedy


def explained(error: Exception) -> CameraError:
    if isinstance(error, CameraError):
        return error
    problem = Message("camera.failed", detail=f"{type(error).__name__}: {error}")
    return CameraError(problem, Message("camera.check_cable"))
