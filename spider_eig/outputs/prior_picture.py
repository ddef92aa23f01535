"""A prior's spectrum, and its first components on the hand. It needs no display or OpenGL."""

from itertools import product
from pathlib import Path

import mujoco
import numpy as np
import trimesh
from jaxtyping import Float
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from scipy.spatial import ConvexHull

from spider_eig.hands.hand import Hand
from spider_eig.outputs.ownership import DPI
from spider_eig.priors.prior import Prior

WIDTH = 13
_SHOWN = 3
_DEVIATIONS = (-2, 0, 2)
# Rows: to the picture's right, up, and toward the viewer, who is between a right hand's palm and its thumb.
_VIEW = np.array([[0, 0.77, 0.64], [1, 0, 0], [0, 0.64, -0.77]])
_BALL = trimesh.creation.icosphere(2).vertices
_CORNERS = np.array(list(product((-1, 1), repeat=3)))


def draw_prior(hand: Hand, prior: Prior, path: str | Path) -> None:
    directions, variances = prior.components(np.inf)
    shown = min(_SHOWN, len(variances))
    figure = Figure(figsize=(WIDTH, 8), layout="constrained")
    figure.suptitle(f"Human prior on {hand.name} ({hand.side})", parse_math=False)
    grid = figure.add_gridspec(1, 2, width_ratios=(2, 3))
    spectrum, postures = (figure.add_subfigure(cell) for cell in (grid[0], grid[1]))
    _draw_spectrum(spectrum.subplots(), prior)
    panels = postures.subplots(shown, len(_DEVIATIONS), sharex=True, sharey=True, squeeze=False)
    for number, (row, direction, variance) in enumerate(zip(panels, directions, variances, strict=False), 1):
        row[0].set_ylabel(f"component {number}: {variance / variances.sum():.0%}")
        for panel, deviations in zip(row, _DEVIATIONS, strict=True):
            motors = prior.mean + deviations * np.sqrt(variance) * direction * prior.half_range
            _draw_hand(panel, hand, np.clip(motors, hand.lower, hand.upper))
    for panel, deviations in zip(panels[0], _DEVIATIONS, strict=True):
        panel.set_title(f"{deviations:+} standard deviations" if deviations else "mean")
    figure.savefig(path, dpi=DPI, format="png")


def _draw_spectrum(panel: Axes, prior: Prior) -> None:
    numbers = np.arange(len(prior.mean)) + 1
    for statistic in prior.covariances:
        variances = prior.components(np.inf, statistic)[1]
        shares = 100 * variances / variances.sum()
        kept = len(prior.components(0.9, statistic)[1])
        panel.plot(numbers, shares.cumsum(), "o-", markersize=4, label=f"{statistic}, cumulative: 90% in {kept}")
        if statistic == "posture":
            panel.bar(numbers, shares, alpha=0.4, label="posture, each")
    panel.axhline(90, color="grey", linestyle="--")
    panel.set(xlabel="component", ylabel="share of the variance, %", ylim=(0, 102))
    panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.legend(loc="center right")


def _draw_hand(panel: Axes, hand: Hand, motors: Float[np.ndarray, " motors"]) -> None:
    """The outline of each capsule and box, back to front, coloured by finger."""
    model, data = hand.model, mujoco.MjData(hand.model)
    data.qpos = hand.joint_angles(motors)
    mujoco.mj_kinematics(model, data)
    view = _VIEW * [1, 1 if hand.side == "right" else -1, 1]
    outlines, colours = [], []
    for geom in np.argsort(data.geom_xpos @ view[2]):
        size = model.geom_size[geom]
        if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_BOX:
            local = _CORNERS * size
        else:
            local = np.concatenate([size[0] * _BALL + [0, 0, end * size[1]] for end in (-1, 1)])
        flat = (data.geom_xpos[geom] + local @ data.geom_xmat[geom].reshape(3, 3).T) @ view[:2].T
        outlines.append(flat[ConvexHull(flat).vertices])
        finger = hand.body_finger[model.geom_bodyid[geom]]
        colours.append(colormaps["Set2"](finger) if finger >= 0 else (0.85, 0.85, 0.85, 1))
    panel.add_collection(PolyCollection(outlines, facecolors=colours, edgecolors="0.3", linewidths=0.5))
    panel.autoscale_view()
    panel.set(aspect="equal", xticks=[], yticks=[], frame_on=False)
