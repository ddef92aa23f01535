"""A picture to check an imported hand by. It needs no display or OpenGL."""

from pathlib import Path
from typing import Any

import numpy as np
import trimesh
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from spider_eig.anatomy import Side
from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.layout import with_followers
from spider_eig.hands.importing.links import carry, motions
from spider_eig.hands.importing.meshes import pose_matrix
from spider_eig.hands.importing.shapes import Primitive, distances
from spider_eig.outputs.ownership import DPI

WIDTH = 16
_MARKERS: dict[str, dict[str, Any]] = {
    name: {"marker": marker, "color": colour, "markeredgecolor": "black", "markersize": size, "linestyle": ""}
    for name, marker, colour, size in [
        ("tip", "o", "white", 5),
        ("bend", "D", "white", 5),
        ("knuckle", "s", "white", 5),
        ("wrist", "P", "red", 8),
    ]
}
# Rows: to the picture's right, up, and toward the viewer; in the palm's frame.
_FROM_PALM = np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]])
_FROM_SIDE = np.array([[0, 0, -1], [1, 0, 0], [0, -1, 0]])


def draw_hands(hands: dict[Side, FittedHand], path: Path) -> None:
    figure = Figure(figsize=(WIDTH, 5.5 * len(hands)), layout="constrained")
    for panels, (side, hand) in zip(figure.subplots(len(hands), 4, squeeze=False), hands.items(), strict=True):
        dots = _draw_skin(panels[0], hand)
        figure.colorbar(dots, location="bottom", shrink=0.7, label="shapes thinner (-) or thicker (+), mm")
        halfway = np.array([0.0, *(hand.transmission.ranges[link.joint].mean() for link in hand.links[1:])])
        _draw_shapes(panels[1], hand, hand.layout.open_angles, _FROM_PALM)
        _draw_shapes(panels[2], hand, hand.layout.open_angles, _FROM_SIDE)
        _draw_shapes(panels[3], hand, with_followers(hand.links, hand.transmission, halfway), _FROM_SIDE)
        titles = ("the maker's surface", "shapes, seen from the palm", "open, palm to the right", "joints halfway")
        for panel, title in zip(panels, titles, strict=True):
            panel.set(title=f"{side}: {title}", aspect="equal", adjustable="datalim")
            panel.set_axis_off()
    fingers = max((hand.layout.fingers for hand in hands.values()), key=len)
    key = [Patch(color=_tint(number), label=name) for number, name in enumerate(fingers)]
    marks = [Line2D([], [], label=kind, **style) for kind, style in _MARKERS.items()]
    # Outside the panels, the names cannot cover a hand or a title, whatever the hand's shape.
    figure.legend(handles=[*key, *marks], loc="outside upper center", ncols=len(key) + len(marks), frameon=False)
    figure.savefig(path, dpi=DPI)


def _draw_skin(panel: Axes, hand: FittedHand) -> PathCollection:
    points = np.concatenate([skin.points for skin in hand.skins.values()])
    points = points[np.argsort(points @ _FROM_PALM[2])]
    excess = -1000 * distances([shape for shapes in hand.shapes.values() for shape in shapes], points)
    return panel.scatter(
        points @ _FROM_PALM[0], points @ _FROM_PALM[1], c=excess, s=9, cmap="coolwarm_r", vmin=-5, vmax=5, linewidths=0
    )


def _draw_shapes(panel: Axes, hand: FittedHand, angles: np.ndarray, view: np.ndarray) -> None:
    """The shapes, coloured by finger, with the landmarks, over the shadow of the maker's surface."""
    moved = np.linalg.inv(hand.layout.palm_frame) @ motions(hand.links, angles)
    from_open = moved @ np.linalg.inv(hand.opened)
    shadow = np.concatenate([carry(from_open[index], skin.points) for index, skin in hand.skins.items()])
    panel.scatter(shadow @ view[0], shadow @ view[1], c="0.15", s=3, linewidths=0, zorder=0)
    tints = np.full((len(hand.links), 3), 0.8)
    for number, finger in enumerate(hand.layout.fingers.values()):
        tints[finger.digit.chain] = _tint(number)
        for kind, mark in finger.landmarks.items():
            panel.plot(*view[:2] @ carry(moved[mark.link], mark.point), **_MARKERS[kind])
    panel.plot(0, 0, **_MARKERS["wrist"])
    meshes = [(k, _mesh(shape).apply_transform(from_open[k])) for k, shapes in hand.shapes.items() for shape in shapes]
    triangles = np.concatenate([mesh.triangles for _, mesh in meshes]) @ view.T
    colours = np.concatenate(
        [np.outer(0.5 + 0.5 * np.abs(mesh.face_normals @ view[2]), tints[k]) for k, mesh in meshes]
    )
    order = np.argsort(triangles[..., 2].mean(axis=1))
    panel.add_collection(PolyCollection(list(triangles[order, :, :2]), color=colours[order], linewidths=0.3, zorder=1))


def _tint(finger: int) -> tuple[float, float, float]:
    return colormaps["Set2"](finger)[:3]


def _mesh(shape: Primitive) -> trimesh.Trimesh:
    if shape.is_box:
        # Small triangles, because they are drawn back to front by their centres.
        mesh = trimesh.creation.box(2 * shape.half_sizes).subdivide().subdivide().subdivide()
    else:
        mesh = trimesh.creation.capsule(2 * shape.half_sizes[2], shape.radius, count=(8, 12))
    return mesh.apply_transform(pose_matrix(shape.centre, shape.axes))
