"""Find the objects among a table's bodies, and read their rotations in whatever form they have."""

from collections import defaultdict
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.anatomy import FINGERS
from spider_eig.clips.arrays import pose_array
from spider_eig.clips.importers.tables.bodies import ANGLES, TURN, UNNAMED_QUATERNION, XYZ, Body
from spider_eig.clips.importers.tables.names import Words
from spider_eig.clips.importers.tables.options import TableOptions
from spider_eig.clips.importers.tables.tracks import CapturedTrack, about, read_track, title
from spider_eig.errors import InputError

_QUATERNIONS = (("w", "qx", "qy", "qz"), ("w", *ANGLES))
_OF_THE_PERSON = {"palm", "wrist", "hand", "forearm", "head", "camera", "hmd", *FINGERS}


@dataclass(frozen=True, eq=False)
class FoundObject:
    name: Words
    file: Path
    pieces: list[Body]

    @property
    def is_likely(self) -> bool:
        """Headsets also record the poses of the head and the palms."""
        return "object" in self.name or _OF_THE_PERSON.isdisjoint(self.name)


def find_objects(bodies: list[Body]) -> list[FoundObject]:
    """Of one file."""
    pieces: dict[Words, list[Body]] = defaultdict(list)
    for body in bodies:
        if any(map(body.has, (*_QUATERNIONS, UNNAMED_QUATERNION, TURN, ANGLES))):
            pieces[tuple(word for word in body.name if not word.startswith("@"))].append(body)
    return [FoundObject(name, found[0].file, found) for name, found in pieces.items()]


def read_object(found: FoundObject, unit: str, order: str | None, options: TableOptions) -> CapturedTrack:
    """Positions and w, x, y, z quaternions. `order` is that of quaternions whose columns have no names."""
    # TUM's format fixes the order, and its files have no header.
    is_tum = found.file.suffix.lower() == ".tum"
    with about(found.file):
        track = read_track(
            found.pieces, title(found), lambda body: _poses(body, "xyzw" if is_tum else order, options), unit
        )
    is_named = is_tum or not found.pieces[0].has(UNNAMED_QUATERNION)
    return replace(track, settled=track.settled | ({"--quaternions"} if is_named else set()))


def _poses(body: Body, order: str | None, options: TableOptions) -> Float[np.ndarray, "samples 7"]:
    if named := next(filter(body.has, _QUATERNIONS), None):
        poses = body.values(XYZ + named)
    elif body.has(UNNAMED_QUATERNION):
        if order is None:
            first, last = (body.fields[part].column.name.lstrip(".") for part in UNNAMED_QUATERNION[::3])
            values = body.values(UNNAMED_QUATERNION)
            start = ", ".join(f"{value:.3f}" for value in values[np.isfinite(values).all(1).argmax()])
            raise InputError(
                f"The quaternion's columns, {first} to {last}, do not say which is w. It starts as {start}. "
                "Pass --quaternions xyzw (TUM, ROS, SciPy) or --quaternions wxyz (MuJoCo, Blender)."
            )
        poses = pose_array(body.values(XYZ + UNNAMED_QUATERNION), 1, order)[:, 0]
    elif body.has(TURN):
        poses = pose_array(body.matrices(), 1, "wxyz")[:, 0]
    else:
        poses = np.hstack([body.values(XYZ), _from_angles(body, options)])
    poses[~poses[:, 3:].any(1)] = np.nan
    return poses


def _from_angles(body: Body, options: TableOptions) -> Float[np.ndarray, "samples 4"]:
    angles, names = body.values(ANGLES), ", ".join(body.fields[part].column.name.lstrip(".") for part in ANGLES)
    kind = options.rotations or ("rotvec" if "rotvec" in body.fields["rx"].name else "")
    if kind not in ("rotvec",) and sorted(kind) not in (list("xyz"), list("XYZ")):
        raise InputError(
            f"Its rotation is three numbers ({names}), which tools define differently. Pass --rotations rotvec "
            "(axis times angle, Vicon's helical form), or the Euler angles' order: --rotations xyz about fixed axes "
            "(ROS's roll, pitch and yaw), or XYZ about moving ones."
        )
    tracked = np.isfinite(angles).all(1)
    stated = body.fields["rx"].unit
    unit = stated if stated in ("deg", "rad") else options.angles
    if unit is None and np.abs(angles[tracked]).max(initial=0) <= 2 * np.pi:
        raise InputError(f"Its angles ({names}) name no unit. Pass --angles deg or --angles rad.")
    known = angles[tracked] if unit == "rad" else np.radians(angles[tracked])
    quaternions = np.full((len(angles), 4), np.nan)
    if tracked.any():
        order = [XYZ.index(axis) for axis in kind.lower()] if kind != "rotvec" else None
        turns = Rotation.from_euler(kind, known[:, order]) if order else Rotation.from_rotvec(known)
        quaternions[tracked] = turns.as_quat(scalar_first=True)
    return quaternions
