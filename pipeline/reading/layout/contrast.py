"""Whether text of some colour and size can be seen."""

import re
from operator import mul

SMALLEST_POINTS = 3
# Brightness runs from 0 to 255. LUMA is how much red, green and blue each add to it.
WHITE, LEAST_CONTRAST = 255.0, 20
LUMA = (0.3, 0.59, 0.11)


def brightness(colour: str | None) -> float | None:
    """From 0 to 255, for a colour in hex. None for anything else, such as "auto"."""
    if not (found := re.search(r"[0-9a-fA-F]{6}$", colour or "")):
        return None
    return sum(map(mul, LUMA, bytes.fromhex(found[0])))


def blends_in(ink: float | None, ground: float | None) -> bool:
    return ink is not None and abs(ink - (WHITE if ground is None else ground)) < LEAST_CONTRAST
