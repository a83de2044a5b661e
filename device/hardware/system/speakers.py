"""The sound cards that ALSA knows. The service does not see a desktop's choice among them."""

import re
from pathlib import Path

CARDS = Path("/proc/asound/cards")


def speakers() -> dict[str, str]:
    """Each card's name, with its description."""
    try:
        listing = CARDS.read_text(errors="replace")
    except OSError:
        return {}
    return dict(re.findall(r"^ *\d+ \[(\S+) *\]: .* - (.*)$", listing, re.MULTILINE))
