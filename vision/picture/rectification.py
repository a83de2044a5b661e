"""A picture taken at a slant, redrawn as if from straight above the tiles."""

import cv2
import numpy as np

from vision.arrays import Floats, Poses
from vision.picture import poses as geometry
from vision.picture.pyramid import Image, Pyramid
from vision.picture.views import HORIZON, TILE_WIDTH, View, applied, cropped, moved

_ASPECT = 1.4  # a tile's height over its width; sets range from 1.28 to 1.56
_REACH = 16  # tile widths beyond the known tiles that are redrawn
_MOST_TILES_ACROSS = 60  # bounds the work
_SMALLEST = 0.45  # places seen smaller than this, against a fixed camera's middle, are left out
_FITTING_STEPS, _NUDGE = 6, 1e-5
_USUAL_ERROR = 0.12  # in a tile's size or corners; one that is further off counts for less
_RESTRAINT = 2.0  # holds the slope near 0 where the tiles say little of it


def redraw(
    view: View, pyramid: Pyramid, beyond_frame: tuple[int, int, int], *, finely: bool = False
) -> Image:
    """`finely` is slower, and keeps more of the numerals that a slant has squeezed."""
    middle = np.array([[np.array(view.size) / 2, (0.5, 0), (0, 0.5)]])
    least_step = np.linalg.svd(2 * view.back(middle)[0, 1:], compute_uv=False).min()
    halvings = max(int(np.floor(np.log2(least_step))), 0)
    # OpenCV counts from a pixel's centre, and poses from its corner.
    from_level = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 0.5**halvings]])
    to_pixels = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    matrix = to_pixels @ view.matrix @ from_level
    way = cv2.INTER_CUBIC if finely else cv2.INTER_LINEAR
    return cv2.warpPerspective(
        pyramid.level(halvings), matrix, view.size, flags=way, borderValue=beyond_frame
    )


def distortion(poses: Poses) -> float:
    """How far tiles are from being seen from above: 1 if not at all, and about 2 at a slant of 60 degrees."""
    stretches = np.linalg.svd(poses[:, 1:] / np.array([[1], [_ASPECT]]), compute_uv=False)
    low, high = np.percentile(np.sqrt(stretches.prod(axis=1)), (5, 95))
    return float(max(np.percentile(stretches[:, 0] / stretches[:, 1], 75), high / low))


def squeezed_widths(poses: Poses) -> Floats:
    """For each tile, the pixels to a tile's width in the direction in which a slant squeezes it most."""
    return np.asarray(2 * np.linalg.svd(poses[:, 1:] / np.array([[1], [_ASPECT]]), compute_uv=False)[:, 1])


def view_from_above(poses: Poses, size: tuple[int, int]) -> View:
    """The view in which these tiles, taken to lie in one plane, are alike and have square corners.

    `size` is the picture's width and height.
    """
    return _framed(_fitted(poses), poses, size)


def table_from_above(poses: Poses, size: tuple[int, int]) -> View:
    """The same, but of all the picture in which a tile would be large enough to read."""
    matrix, grid = _fitted(poses), _grid(size)
    depths = grid @ matrix[2, :2] + matrix[2, 2]
    shown = applied(matrix, grid[depths > max(_SMALLEST * np.median(depths), HORIZON)])
    frame, most = np.vstack([shown, applied(matrix, poses[:, 0])]), _MOST_TILES_ACROSS * TILE_WIDTH
    return cropped(matrix, frame.min(axis=0).clip(-most), frame.max(axis=0).clip(max=most))


def _grid(size: tuple[int, int]) -> Floats:
    return np.stack(np.meshgrid(*(np.linspace(0, side, 17) for side in size)), axis=-1).reshape(-1, 2)


def _fitted(poses: Poses) -> Floats:
    middle, unit = poses[:, 0].mean(axis=0), float(np.median(np.sqrt(np.abs(np.linalg.det(poses[:, 1:])))))
    centred = np.array([[1, 0, -middle[0]], [0, 1, -middle[1]], [0, 0, unit]]) / unit
    tiles, slope = moved(centred, poses).astype(float), np.zeros(2)
    for _ in range(_FITTING_STEPS):  # Gauss-Newton
        errors = _errors(slope, tiles)
        changes = np.stack([_errors(slope + nudge, tiles) - errors for nudge in np.eye(2) * _NUDGE], axis=1)
        weights = 1 / np.hypot(1, errors / _USUAL_ERROR)
        step = np.linalg.lstsq(changes / _NUDGE * weights[:, None], -errors * weights, rcond=None)[0]
        while ((geometry.corners(tiles) @ (slope + step)).min() + 1) < HORIZON / 2:
            step /= 2
        slope += step
    return np.asarray(np.diag([TILE_WIDTH / 2, TILE_WIDTH / 2, 1]) @ _levelled(slope, tiles) @ centred)


def _levelled(slope: Floats, tiles: Poses) -> Floats:
    """The homography with this perspective, and with the stretch that best squares up the tiles.

    With the perspective gone, all tiles share one stretch, whichever way they point.
    """
    level, stretch = np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]), np.eye(3)
    axes = _axes(level, tiles)
    squares, ways = np.linalg.eigh((axes.swapaxes(1, 2) @ axes).mean(axis=0))
    stretch[:2, :2] = ways / np.sqrt(squares) @ ways.T
    return np.asarray(stretch @ level)


def _axes(matrix: Floats, tiles: Poses) -> Floats:
    """Each tile's half width and half height, scaled so that from above they are of one length."""
    poses = geometry.from_corners(applied(matrix, geometry.corners(tiles)))
    return np.asarray(poses[:, 1:] / np.array([[1], [_ASPECT]]))


def _errors(slope: Floats, tiles: Poses) -> Floats:
    """How far each tile is from the usual width and height and from square corners, and the slope from 0."""
    axes = _axes(_levelled(slope, tiles), tiles)
    lengths = np.linalg.norm(axes, axis=2)
    skews = (axes[:, 0] * axes[:, 1]).sum(axis=1) / lengths.prod(axis=1)
    sizes = np.log(lengths) - np.log(lengths).mean(axis=0)
    return np.concatenate([sizes.ravel(), skews, slope * _RESTRAINT])


def squeezed_view(angle: float, factor: float, size: tuple[int, int]) -> View:
    """The picture stretched by `factor` along the direction `angle`, as a guess at a slant."""
    way = np.array([np.cos(angle), np.sin(angle)])
    matrix = np.eye(3)
    matrix[:2, :2] += (factor - 1) * np.outer(way, way)
    frame = applied(matrix, np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * size)
    return cropped(matrix, frame.min(axis=0), frame.max(axis=0))


def _framed(matrix: Floats, poses: Poses, size: tuple[int, int]) -> View:
    """The part of the plane that is in the picture and near the tiles."""
    grid, centres = _grid(size), applied(matrix, poses[:, 0])
    frame = np.vstack([applied(matrix, grid[grid @ matrix[2, :2] + matrix[2, 2] > HORIZON]), centres])
    low = np.maximum(frame.min(axis=0), centres.min(axis=0) - _REACH * TILE_WIDTH)
    high = np.minimum(frame.max(axis=0), centres.max(axis=0) + _REACH * TILE_WIDTH)
    half = _MOST_TILES_ACROSS * TILE_WIDTH / 2
    return cropped(matrix, np.maximum(low, -half), np.minimum(high, half))
