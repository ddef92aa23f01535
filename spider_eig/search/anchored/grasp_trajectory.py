"""From grasps in the object's frame to a robot's path through the world."""

import numpy as np
from jaxtyping import Float
from scipy.spatial.transform import Rotation

from spider_eig.hands.kinematics import Pose
from spider_eig.scenes.motion import Motion, between, glide, interpolate, smooth, turns
from spider_eig.scenes.robot import Coordinates, Robot
from spider_eig.search.anchored.grasps import Grasps
from spider_eig.search.anchored.phases import Phases
from spider_eig.search.anchored.segment import Segment
from spider_eig.vectors import unit

_CLEARANCE, _CHECKS = 0.004, 10


def grasp_trajectories(segment: Segment, phases: Phases, grasps: Grasps, free: Coordinates) -> Coordinates:
    """For each step and grasp: on the free path, to the object, with it, and back."""
    robot, rows, carried, grasp = phases.robot, segment.rows, segment.carried, grasps.pose
    presence, opening, human = phases.presence(rows), 1 - phases.closure(rows), robot.pose(free[:, None])
    ways = [np.stack([_offset(grasp, pose) for pose in way]) for way in (grasps.approach, grasps.retreat)]
    coming, going = (interpolate(way, np.linspace(0, 1, len(way)), 1 - phases.nearness(rows)) for way in ways)
    offsets = np.where((rows < phases.carry)[:, None, None], coming, going) * opening[:, None, None]
    shift, turn, opened = np.split(offsets, [3, 6], -1)
    position = carried.apply(grasp.position + shift)
    rotation = carried.rotation[:, None] @ grasp.rotation @ Rotation.from_rotvec(turn).as_matrix()
    position, rotation = between(Motion(*human[:2]), Motion(position, rotation), presence)
    paths = Pose(position, rotation, human.motors + presence[:, None, None] * (grasp.motors + opened - human.motors))
    passages = (phases.reach, phases.approach), (phases.rejoin, phases.done)
    position += sum(_detour(segment, robot, paths, *passage) for passage in passages)
    coordinates = robot.coordinates(paths, free[0])
    # The corners between waypoints would be jolts.
    away = coordinates - free[:, None]
    return coordinates + (smooth(away, 3) - away) * (opening * presence)[:, None, None]


def _offset(grasp: Pose, pose: Pose) -> Float[np.ndarray, "grasps 6+motors"]:
    turn = turns(grasp.rotation.swapaxes(1, 2) @ pose.rotation).as_rotvec()
    return np.hstack([pose.position - grasp.position, turn, pose.motors - grasp.motors])


def _detour(segment: Segment, robot: Robot, paths: Pose, begin: int, end: int) -> Float[np.ndarray, "steps grasps 3"]:
    """What to add to the palm's position between two steps, to swing as wide as it must to miss everything."""
    rows, count, part = segment.rows, paths.position.shape[1], segment.object
    swell = glide(rows, begin, begin + 0.4 * (end - begin)) - glide(rows, begin + 0.6 * (end - begin), end)
    if not len(inside := np.flatnonzero(swell > 0)):
        return np.zeros_like(paths.position)
    checked = inside[np.linspace(0, len(inside) - 1, _CHECKS).astype(int)]
    linkage = robot.kinematics(Pose(*(np.concatenate(values[checked]) for values in paths)))
    centres, carried = robot.spheres.centres(linkage).reshape(_CHECKS, count, -1, 3), segment.carried.take(checked)
    outward = unit((centres.mean(2) - part.centred(carried).position[:, None]).mean(0))
    outward = unit(np.c_[outward[:, :2], np.abs(outward[:, 2]) + 0.7])
    fields = [part.field(carried), *segment.task.obstacles(rows[checked], segment.index)]
    widths, best = np.zeros(count), np.full(count, -np.inf)
    for width in (0, *segment.config.detours):
        moved = (centres + width * swell[checked, None, None, None] * outward[:, None]).reshape(_CHECKS, -1, 3)
        gaps = np.min([field(moved)[0] for field in fields], 0).reshape(centres.shape[:3]) - robot.spheres.radii
        clearance = np.minimum(gaps.min(2) - _CLEARANCE, 0).sum(0)
        widths, best = np.where(clearance > best + 0.001, width, widths), np.maximum(best, clearance)
        if (best > -0.001).all():
            break
    return swell[:, None, None] * widths[:, None] * outward
