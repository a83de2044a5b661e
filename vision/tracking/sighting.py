"""What the camera reports each time that the table comes to rest. All that touches pixels ends here."""

from dataclasses import dataclass

from vision.table.assignment import Observation
from vision.verdict.assessment import Reach


@dataclass(frozen=True, slots=True)
class Sighting:
    """Times are seconds on the clock."""

    at: float
    stirred: float  # when the table first moved after the sighting before, which held good until then
    observation: Observation  # after the close look and the table's memory
    reaches: tuple[Reach, ...] = ()  # since the sighting before
