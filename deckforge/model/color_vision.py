"""How far apart two colours look, also to a colour-blind eye."""

import math
from functools import cache

Triple = tuple[float, float, float]

# On linear RGB, from Machado, Oliveira and Fernandes (2009), at full severity.
VISIONS: dict[str, tuple[Triple, Triple, Triple]] = {
    "normal": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
# Ottosson's Oklab, in which equal distances look about equal.
_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))


def measure_color_distance(color: str, other: str, vision: str = "normal") -> float:
    """From 0 for the same colour to 100 for black and white."""
    return 100 * math.dist(_simulate_vision(color, vision), _simulate_vision(other, vision))


def find_confusion(color: str, other: str) -> str | None:
    """The first of VISIONS to which the two are too close to tell apart at a glance."""
    for vision in VISIONS:
        if measure_color_distance(color, other, vision) < (10 if vision == "normal" else 6):
            return vision
    return None


@cache
def _simulate_vision(color: str, vision: str) -> list[float]:
    light = [(channel / 255) ** 2.2 for channel in bytes.fromhex(color[1:])]
    seen = [min(1, max(0, level)) for level in _multiply(VISIONS[vision], light)]
    return _multiply(_OKLAB, [level ** (1 / 3) for level in _multiply(_CONES, seen)])


def _multiply(matrix: tuple[Triple, Triple, Triple], vector: list[float]) -> list[float]:
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]
