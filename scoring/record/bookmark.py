"""Where play stands, beyond the facts."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Bookmark:
    """The only part of a stored game that is ever overwritten."""

    where: Literal["game", "lobby", "closed"] = "game"  # "closed": the match is over too
    seconds_used: float = 0.0
