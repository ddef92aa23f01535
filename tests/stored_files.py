"""Writing and reading tests/stored. Run under release 0.1.0, this makes the files and records what it reads."""

import json
import tempfile
from pathlib import Path

import numpy as np
from toy_hands import Toy, humanlike

from spider_eig import ClipFixes, load_clip, load_hand, load_prior, load_result, make_clip, save_clip
from spider_eig.outputs.new_hand import add_hand
from spider_eig.priors.corpus import find_sources
from spider_eig.priors.fit import fit_prior
from spider_eig.priors.prior import save_prior
from spider_eig.studies.study import load_study

STORED = Path(__file__).parent / "stored"
HAND, PRIOR = STORED / "hand-1", STORED / "prior-1.npz"


def fields(thing, names):
    return {name: getattr(thing, name) for name in names.split()}


def read_clip(name):
    clip = load_clip(STORED / "clips-1" / f"{name}.npz")
    meshes = [fields(mesh, "vertices faces") for mesh in clip.meshes]
    return fields(clip, "name fps hands object_pose masses description trusted") | {"meshes": meshes}


def read_hand():
    hand = load_hand(HAND, "right")
    arrays = "body_pos body_quat body_mass body_inertia jnt_axis jnt_range geom_size geom_pos site_pos eq_data"
    own = "name motors fingers lower upper stiffness torque_limits speed_limits"
    return fields(hand, own) | fields(hand.model, arrays)


def read_prior(path):
    return fields(load_prior(load_hand(HAND, "right"), path), "mean covariances half_range correlation_seconds")


def read_result():
    result = load_result(STORED / "result-1")
    arrays = fields(result, "solved time qpos qvel ctrl human object_pose errors search_costs")
    return arrays | {"model": fields(result.model, "qpos0 body_mass geom_size"), "metrics": result.metrics}


def read_study():
    study = load_study(STORED / "study-v1")
    figures = {group.noise: study.figures(group) for group in study.groups()}
    return fields(study, "done baseline") | {"figures": figures}


READERS = {
    "one-handed clip": lambda: read_clip("one_hand"),
    "two-handed clip": lambda: read_clip("two_hands"),
    "hand": read_hand,
    "hand's own prior": lambda: read_prior(None),
    "fitted prior": lambda: read_prior(PRIOR),
    "result": read_result,
    "study": read_study,
}


def flat(value, path=""):
    """Every plain value inside, by its path. An array gives a sum that changes if a value changes or moves."""
    if isinstance(value, np.ndarray):
        return {f"{path} {value.shape}": float(value.ravel() @ np.cos(np.arange(value.size)))}
    if not isinstance(value, dict | list | tuple):
        return {path: value}
    items = value.items() if isinstance(value, dict) else enumerate(value)
    return {inner: leaf for key, item in items for inner, leaf in flat(item, f"{path}/{key}").items()}


def write():
    wipe, lift, rows = load_clip("wipe_board"), load_clip("lift_box"), slice(0, 66, 2)
    one_hand = make_clip(
        fps=15,
        right_hand=wipe.hands["right"][rows],
        object_pose=wipe.object_pose[rows],
        object_mesh=wipe.meshes,
        object_mass=wipe.masses,
        description="Slide the eraser. Räum auf.",
    )
    tips = {f"{side}_hand": points[rows, ::4] for side, points in lift.hands.items()}
    two_hands = make_clip(
        fps=15, **tips, object_pose=lift.object_pose[rows], object_mesh=lift.meshes, fixes=ClipFixes(trust=True)
    )
    save_clip(one_hand, STORED / "clips-1/one_hand.npz")
    save_clip(two_hands, STORED / "clips-1/two_hands.npz")
    with tempfile.TemporaryDirectory() as folder:
        add_hand(Toy(humanlike(3)).write_urdf(Path(folder), mimics={"index2": ("index1", 0.8, 0.05)}), HAND)
    (HAND / "hand.png").unlink()  # It is larger than all the rest, and nothing reads it.
    save_prior(fit_prior(HAND, find_sources(["wipe_board", "lift_box"])), PRIOR)
    readings = {kind: flat(read()) for kind, read in READERS.items()}
    (STORED / "readings.json").write_text(json.dumps(readings, indent=1) + "\n")


if __name__ == "__main__":
    write()
