"""From grasps in the object's frame to an arm's path through the world."""

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.arm import Arm
from spider_eig.scenes.motion import Motion, between, interpolate, smooth, turns
from spider_eig.search.anchored.carrying import clearing
from spider_eig.search.anchored.detours import detour
from spider_eig.search.anchored.grasps import Grasps
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.anchored.stage import Stage


def arm_paths(
    stage: Stage, phases: Phases, grasps: Grasps, free: Float[np.ndarray, "steps 6+motors"]
) -> Float[np.ndarray, "steps grasps 6+motors"]:
    """For each grasp, the arm's coordinates: on the free path, to the object, with it, and back."""
    arm, rows, carried = stage.scene.arm(phases.hold.side), stage.rows, stage.carried
    grasp, count = grasps.pose, len(grasps.pose.motors)
    nearness, opening = phases.nearness(rows), 1 - phases.closure(rows)
    ways = [np.stack([_offset(grasp, pose) for pose in way]) for way in (grasps.way_in, grasps.way_out)]
    coming, going = (interpolate(way, np.linspace(0, 1, len(way)), 1 - nearness) for way in ways)
    offsets = np.where((rows < phases.carry)[:, None, None], coming, going) * opening[:, None, None]
    turned = Rotation.from_rotvec(offsets[..., 3:6].reshape(-1, 3)).as_matrix().reshape(-1, count, 3, 3)
    position = carried.apply(grasp.position + offsets[..., :3])
    rotation = carried.rotation[:, None] @ grasp.rotation @ turned
    position[..., 2] += _rise(arm, grasp, carried, stage.scene.furniture.table) * phases.pressure(rows)[:, None]

    presence, human = phases.presence(rows), arm.wrist.pose(free)
    position, rotation = between(
        Motion(human.position[:, None], human.rotation[:, None]), Motion(position, rotation), presence
    )
    motors = free[:, None, 6:] + presence[:, None, None] * (grasp.motors + offsets[..., 6:] - free[:, None, 6:])
    paths = Pose(position, rotation, motors)
    position += detour(stage, arm, paths, phases.reach, phases.enter) + detour(
        stage, arm, paths, phases.rejoin, phases.done
    )
    coordinates = arm.wrist.coordinates(paths, free[0])
    # The corners between waypoints would be jolts.
    away = coordinates - free[:, None]
    coordinates += (smooth(away, 3) - away) * (opening * presence)[:, None, None]
    return coordinates


def _offset(grasp: Pose, pose: Pose) -> Float[np.ndarray, "grasps 6+motors"]:
    turn = turns(grasp.rotation.swapaxes(1, 2) @ pose.rotation).as_rotvec()
    return np.hstack([pose.position - grasp.position, turn, pose.motors - grasp.motors])


def _rise(arm: Arm, grasp: Pose, carried: Motion, table: float) -> Float[np.ndarray, "steps grasps"]:
    """Where a fixed grasp would put the hand into the table, it carries the object that much higher."""
    lowest = [
        (carried.rotation[:, 2] @ centres.T - arm.spheres.radii).min(1)
        for centres in arm.spheres.centres(arm.kinematics(grasp))
    ]
    return clearing(table - carried.position[:, 2:] - np.stack(lowest, 1))
