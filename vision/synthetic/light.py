"""What the room and the camera do to a picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Floats
from vision.picture.pyramid import Image
from vision.synthetic.chance import Rng, clouds, log_uniform, pick
from vision.synthetic.shadows import hard_shadow

_COARSE = (96, 96)  # light varies slowly, so it is worked out at this size and enlarged
_BRIGHTEST_PLAIN = 1.15  # the level beyond which tiles begin to burn out
_SPILL, _GLOW_REACH = 0.2, 0.01  # shares of the light, and of the picture's longer side
_NOISE = np.random.default_rng(0).standard_normal((256, 256, 3), np.float32)


@dataclass(frozen=True)
class Light:
    """Places are shares of the picture's width and height."""

    level: float = 0.92
    warmth: float = 0.0  # above 0 is a warm lamp, below is daylight
    tint: float = 0.0  # above 0 is green
    unevenness: float = 0.04
    pattern: int = 0  # seeds the unevenness and the shadow's outline
    shadow: float = 0.0  # the darkness of a broad shadow across part of the table
    shadow_cast: float = 0.0  # above 0 the shadow is blue, as when only a window lights it; below, warm
    glare: float = 0.0
    glare_at: tuple[float, float] = (0.5, 0.5)
    glare_size: float = 0.15
    gamma: float = 1.0
    saturation: float = 1.0
    blur: float = 0.5  # px
    sharpening: float = 0.0
    noise: float = 1.5  # grey levels
    jpeg: int | None = None
    hard_shadow: float = 0.0  # the darkness of the sharp shadow of a head or an arm
    hard_shadow_pattern: int = 0  # seeds its outline and its place


def random_light(rng: Rng, tile_width: float) -> Light:
    """Anything from an even studio to a dim, warm kitchen."""
    dim = rng.random() < 0.2
    return Light(
        level=rng.uniform(0.4, 0.7) if dim else rng.uniform(0.7, 1.12),
        warmth=rng.uniform(0, 0.42) if dim and rng.random() < 0.7 else rng.normal(0.02, 0.11),
        tint=rng.normal(0, 0.025),
        unevenness=rng.uniform(0, 0.16),
        pattern=int(rng.integers(2**31)),
        shadow=rng.uniform(0.15, 0.62) if rng.random() < 0.3 else 0,
        glare=rng.uniform(0.1, 0.55) if rng.random() < 0.3 else 0,
        glare_at=(rng.random(), rng.random()),
        glare_size=rng.uniform(0.06, 0.35),
        gamma=log_uniform(rng, 0.8, 1.3),
        saturation=rng.uniform(0.75, 1.2),
        blur=tile_width * log_uniform(rng, 0.005, 0.034),
        sharpening=pick(rng, (0, 0, 0.4, 0.9)),
        noise=log_uniform(rng, 0.6, 7),
        jpeg=int(rng.integers(40, 96)) if rng.random() < 0.7 else None,
    )


def with_hard_shadow(rng: Rng, light: Light) -> Light:
    """The same light with someone in its way, in place of any broad shadow."""
    darkness, pattern = rng.uniform(0.3, 0.7), int(rng.integers(2**31))
    return replace(light, shadow=0, hard_shadow=darkness, hard_shadow_pattern=pattern)


def _enlarged(field: Image, image: Image) -> Image:
    return cv2.resize(np.clip(field, 0, 255).astype(np.uint8), (image.shape[1], image.shape[0]))


def glare_veil(light: Light) -> Floats:
    """A coarse map of how far the glare takes each place towards white. From 1 up, nothing shows."""
    ys, xs = np.indices(_COARSE) / _COARSE[0]
    reach = ((xs - light.glare_at[0]) ** 2 + (ys - light.glare_at[1]) ** 2) / light.glare_size**2
    return np.asarray(light.glare * np.exp(-reach))


def lit(image: Image, light: Light) -> Image:
    """The picture under this light, before the sensor has its say."""
    rng = np.random.default_rng(light.pattern)
    gain = min(light.level, _BRIGHTEST_PLAIN) * (1 + light.unevenness * clouds(rng, _COARSE, 3, 3))
    shade = light.shadow * np.clip(clouds(rng, _COARSE, 3, 4) * rng.uniform(4, 40), 0, 1)
    gain = gain * (1 - shade)
    cast = np.exp([-1.3 * light.warmth, light.tint, 0.5 * light.warmth])
    cast = cast * np.exp(shade[..., None] * light.shadow_cast * np.array([1, 0, -1]))
    image = cv2.multiply(image, _enlarged(gain[..., None] * cast * 128, image), scale=1 / 128)
    if light.hard_shadow:
        left = (1 - light.hard_shadow) * np.exp(light.hard_shadow * light.shadow_cast * np.array([1, 0, -1]))
        inside = hard_shadow(light.hard_shadow_pattern, (image.shape[1], image.shape[0])) / np.float32(255)
        image = cv2.blendLinear(cv2.transform(image, np.diag(left)), image, inside, 1 - inside)
    if light.glare:
        veil = _enlarged(np.dstack([255 * glare_veil(light)] * 3), image)
        image = cv2.add(image, cv2.multiply(cv2.bitwise_not(image), veil, scale=1 / 255))
    if light.saturation != 1:
        image = cv2.transform(image, np.eye(3) * light.saturation + (1 - light.saturation) / 3)
    if light.gamma != 1:
        image = cv2.LUT(image, (255 * np.linspace(0, 1, 256) ** light.gamma).astype(np.uint8))
    if light.blur > 0.3:
        image = cv2.GaussianBlur(image, (0, 0), light.blur)
    return overexposed(image, light.level / _BRIGHTEST_PLAIN) if light.level > _BRIGHTEST_PLAIN else image


def overexposed(image: Image, gain: float) -> Image:
    """Light from a tile's body spills into its numeral, so that even black burns out at about six times."""
    glow = cv2.blur(image, (2 * round(max(image.shape) * _GLOW_REACH) + 1,) * 2)
    spill = _SPILL * min(gain - 1, 1)
    return cv2.addWeighted(image, gain * (1 - spill), glow, gain * spill, 0)


def shaken(image: Image, length: float, angle: float) -> Image:
    """As if the camera had moved so many pixels in a straight line, at this angle in radians."""
    reach = int(length / 2) + 1
    path = np.linspace(-length / 2, length / 2, 8 * reach)[:, None] * (np.sin(angle), np.cos(angle))
    trace = np.zeros((2 * reach + 1,) * 2, np.float32)
    np.add.at(trace, tuple((path + reach).round().astype(int).T), 1 / len(path))
    return cv2.filter2D(image, -1, trace)


def exposed(rng: Rng, image: Image, light: Light) -> Image:
    """One frame of a lit picture, with its own noise."""
    height, width = image.shape[:2]
    grain = np.roll(_NOISE, tuple(rng.integers(256, size=2)), axis=(0, 1)) * light.noise
    tiled = np.tile(np.round(grain).astype(np.int8), (height // 256 + 1, width // 256 + 1, 1))
    image = cv2.add(image, tiled[:height, :width], dtype=cv2.CV_8U)
    if light.sharpening:
        soft = cv2.GaussianBlur(image, (0, 0), 1.3)
        image = cv2.addWeighted(image, 1 + light.sharpening, soft, -light.sharpening, 0)
    if light.jpeg:
        packed = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, light.jpeg])[1]
        image = np.asarray(cv2.imdecode(packed, cv2.IMREAD_COLOR))
    return image
