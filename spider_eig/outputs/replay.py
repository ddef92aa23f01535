"""What happens in a scene, step by step. It needs only the model, so it serves results from anywhere."""

import copy
from dataclasses import dataclass
from typing import NamedTuple

import mujoco
import numpy as np
from jaxtyping import Bool, Float

from spider_eig.anatomy import FINGERS, SIDES
from spider_eig.physics.layout import object_bodies
from spider_eig.scenes.contacts import LOADS, MOST_OVERLAP

TIPS = tuple(f"{side}_{finger}_tip" for side in SIDES for finger in FINGERS)


class Geoms(NamedTuple):
    """The geoms that collide, by what they belong to."""

    objects: Bool[np.ndarray, " geoms"]
    robot: Bool[np.ndarray, " geoms"]
    surroundings: Bool[np.ndarray, " geoms"]

    @staticmethod
    def of(model: mujoco.MjModel) -> "Geoms":
        paired = np.isin(np.arange(model.ngeom), [model.pair_geom1, model.pair_geom2])
        solid = ((model.geom_contype | model.geom_conaffinity) != 0) | paired
        objects = np.isin(model.geom_bodyid, object_bodies(model))
        fixed = model.body_weldid[model.geom_bodyid] == 0
        return Geoms(solid & objects, solid & ~objects & ~fixed, solid & ~objects & fixed)


@dataclass(frozen=True, eq=False)
class Replay:
    qpos: Float[np.ndarray, "steps+1 nq"]
    qvel: Float[np.ndarray, "steps+1 nv"]
    forces: Float[np.ndarray, "steps 3"]
    """The robot's summed normal force on each of LOADS."""
    stable: bool
    sensors: Float[np.ndarray, "steps sensors"]


def replay(
    model: mujoco.MjModel,
    qpos: Float[np.ndarray, " nq"],
    qvel: Float[np.ndarray, " nv"],
    controls: Float[np.ndarray, "steps nu"],
) -> Replay:
    geoms, data, wrench = Geoms.of(model), mujoco.MjData(model), np.zeros(6)
    # A contact of the robot's is a load of its other geom's kind.
    kinds = np.select([geoms.objects, geoms.robot], [0, 1], 2)
    data.qpos[:], data.qvel[:] = qpos, qvel
    positions, velocities = (np.tile(part, (len(controls) + 1, 1)) for part in (data.qpos, data.qvel))
    forces, sensors = (np.zeros((len(controls), size)) for size in (len(LOADS), model.nsensordata))
    for step, command in enumerate(controls):
        data.ctrl[:] = command
        mujoco.mj_step(model, data)
        positions[step + 1], velocities[step + 1], sensors[step] = data.qpos, data.qvel, data.sensordata
        for contact, (first, second) in enumerate(data.contact.geom.tolist()):
            if geoms.robot[first] or geoms.robot[second]:
                mujoco.mj_contactForce(model, data, contact, wrench)
                forces[step, kinds[second if geoms.robot[first] else first]] += wrench[0]
    return Replay(positions, velocities, forces, not data.warning.number.any(), sensors)


class Geometry(NamedTuple):
    objects: Float[np.ndarray, "steps objects 7"]
    tips: dict[str, Float[np.ndarray, "steps 3"]]
    """By the name of the site."""
    palms: dict[str, Float[np.ndarray, "steps 4"]]
    """Quaternions, by side."""
    overlaps: Float[np.ndarray, " steps"]
    """The deepest: of the robot in anything else, of two fingertips, or of two objects."""


def geometry(model: mujoco.MjModel, qpos: Float[np.ndarray, "steps nq"]) -> Geometry:
    """Overlap is found whether or not the scene lets the two shapes collide."""
    geoms, objects = Geoms.of(model), object_bodies(model)
    sites = {name: site for name in TIPS if (site := mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_SITE, name)) >= 0}
    names = {side: mujoco.mj_name2id(model, mujoco.mjtObj.mjOBJ_BODY, f"{side}_palm") for side in SIDES}
    palms = {side: body for side, body in names.items() if body >= 0}
    tips = geoms.robot & np.isin(model.geom_bodyid, model.site_bodyid[list(sites.values())])
    counted = np.outer(geoms.robot, geoms.objects | geoms.surroundings)
    counted |= counted.T | np.outer(tips, tips) | np.outer(geoms.objects, geoms.objects)

    probe = copy.copy(model)
    probe.geom_contype[:] = probe.geom_conaffinity[:] = np.any(geoms, 0)
    probe.body_contype[:] = probe.body_conaffinity[:] = 1
    probe.exclude_signature[:] = -1
    probe.opt.disableflags = mujoco.mjtDisableBit.mjDSBL_MIDPHASE.value
    data, overlaps = mujoco.MjData(probe), np.zeros(len(qpos))
    poses, located = np.zeros((len(qpos), model.nbody, 7)), np.zeros((len(qpos), model.nsite, 3))
    for step, state in enumerate(qpos):
        data.qpos[:] = state
        mujoco.mj_kinematics(probe, data)
        mujoco.mj_collision(probe, data)
        poses[step, :, :3], poses[step, :, 3:], located[step] = data.xpos, data.xquat, data.site_xpos
        pairs = data.contact.geom
        depths = -data.contact.dist * counted[pairs[:, 0], pairs[:, 1]]
        # A contact is a point, which may not be the deepest of its pair.
        exact = (-mujoco.mj_geomDistance(probe, data, *pair, 0.001, None) for pair in pairs[depths > MOST_OVERLAP / 4])
        overlaps[step] = max([depths.max(initial=0), *exact])
    return Geometry(
        poses[:, objects],
        {name: located[:, site] for name, site in sites.items()},
        {side: poses[:, body, 3:] for side, body in palms.items()},
        overlaps,
    )
