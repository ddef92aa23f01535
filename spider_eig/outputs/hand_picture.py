"""A picture to check an imported hand by. It needs no display or OpenGL."""

from pathlib import Path

import numpy as np
import trimesh
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection, PolyCollection
from matplotlib.figure import Figure

from spider_eig.anatomy import Side
from spider_eig.hands.importing.fitted import FittedHand
from spider_eig.hands.importing.layout import with_followers
from spider_eig.hands.importing.links import carry, motions
from spider_eig.hands.importing.meshes import pose_matrix
from spider_eig.hands.importing.shapes import Shape, distances

_MARKERS = {"knuckle": "s", "bend": "D", "tip": "o"}
# Rows: to the picture's right, up, and toward the viewer; in the palm's frame.
_FROM_PALM = np.array([[0, 1, 0], [1, 0, 0], [0, 0, -1]])
_FROM_SIDE = np.array([[0, 0, -1], [1, 0, 0], [0, -1, 0]])


def draw_hands(hands: dict[Side, FittedHand], path: Path) -> None:
    figure = Figure(figsize=(16, 5.5 * len(hands)), layout="constrained")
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
            panel.margins(y=0.16)  # Room for the fingers' names.
            panel.set_axis_off()
    figure.savefig(path, dpi=90)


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
    for number, (name, finger) in enumerate(hand.layout.fingers.items()):
        tints[finger.digit.chain] = colormaps["Set2"](number)[:3]
        for kind, mark in finger.landmarks.items():
            point = view[:2] @ carry(moved[mark.link], mark.point)
            panel.plot(*point, _MARKERS[kind], color="white", markeredgecolor="black", markersize=5)
            if kind == "tip" and view is _FROM_PALM:
                panel.annotate(name, point, xytext=(0, 8), textcoords="offset points", ha="center", rotation=90)
    panel.plot(0, 0, "P", color="red")
    panel.annotate("wrist", (0, 0), xytext=(6, -3), textcoords="offset points")
    meshes = [(k, _mesh(shape).apply_transform(from_open[k])) for k, shapes in hand.shapes.items() for shape in shapes]
    triangles = np.concatenate([mesh.triangles for _, mesh in meshes]) @ view.T
    colours = np.concatenate(
        [np.outer(0.5 + 0.5 * np.abs(mesh.face_normals @ view[2]), tints[k]) for k, mesh in meshes]
    )
    order = np.argsort(triangles[..., 2].mean(axis=1))
    panel.add_collection(PolyCollection(list(triangles[order, :, :2]), color=colours[order], linewidths=0.3, zorder=1))


def _mesh(shape: Shape) -> trimesh.Trimesh:
    if shape.is_box:
        # Small triangles, because they are drawn back to front by their centres.
        mesh = trimesh.creation.box(2 * shape.half_sizes).subdivide().subdivide().subdivide()
    else:
        mesh = trimesh.creation.capsule(2 * shape.half_sizes[2], shape.radius, count=(8, 12))
    return mesh.apply_transform(pose_matrix(shape.centre, shape.axes))
