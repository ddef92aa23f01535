"""The measures of a replay: whether it follows, is fair, and survives other worlds."""

from dataclasses import dataclass

import mujoco
import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import Piece
from spider_eig.physics.native import NativePhysics
from spider_eig.physics.worlds import varied
from spider_eig.scenes.scene import Scene
from spider_eig.scenes.tracking import (
    MOST_OVERLAP,
    START_SPREAD,
    WORLD_SPREAD,
    first_scored,
    follows,
    pose_errors,
    summary,
)
from spider_eig.search.cost import human_tips, reference, spider_weights, step_costs
from spider_eig.search.settings import Protocol
from spider_eig.search.solution import Solution

_WORLDS = 16
_MOST_FORCE = 100
_START_BOUNDS = np.array([0.015, np.radians(15)])
_SHAPE_BOUND = 0.005


@dataclass(frozen=True, eq=False)
class Replay:
    """A solution played from its first state."""

    scene: Scene
    qpos: Float[np.ndarray, "steps nq"]
    qvel: Float[np.ndarray, "steps nv"]
    valid: bool
    errors: Float[np.ndarray, "steps objects 2"]
    overlaps: Float[np.ndarray, " steps"]
    """The deepest, between a hand and anything else or between two fingertips."""
    tips: Float[np.ndarray, "steps tips 3"]
    cost: float
    """SPIDER's."""

    @property
    def figures(self) -> Float[np.ndarray, " 3"]:
        return _worst(self.scene, self.errors)

    def motor_effort(self, controls: Float[np.ndarray, "steps nu"]) -> float:
        """The mean share of their torque limits that the fingers' motors use."""
        shares = []
        for arm in self.scene.arms:
            lag = controls[:, arm.controls][:, 6:] - self.qpos[:-1, arm.qpos[6 + arm.hand.motor_joints]]
            shares.append(np.minimum(np.abs(lag) * arm.hand.stiffness / arm.hand.torque_limits, 1))
        return float(np.hstack(shares)[min(first_scored(self.scene), len(controls) - 1) :].mean())

    @property
    def fingertip_error(self) -> float:
        human = np.concatenate([human_tips(arm) for arm in self.scene.arms], 1)
        return float(np.linalg.norm(self.tips - human, axis=-1)[first_scored(self.scene) :].mean())


def recorded_poses(scene: Scene) -> Float[np.ndarray, "steps objects 7"]:
    return np.stack([body.motion.poses() for body in scene.bodies], 1)


def _errors(scene: Scene, qpos: Float[np.ndarray, "*batch steps nq"]) -> Float[np.ndarray, "*batch steps objects 2"]:
    poses = np.stack([qpos[..., scene.object_qpos(index)] for index in range(len(scene.bodies))], -2)
    return pose_errors(poses, recorded_poses(scene))


def _worst(scene: Scene, errors: Float[np.ndarray, "*batch steps objects 2"]) -> Float[np.ndarray, "*batch 3"]:
    return summary(errors.swapaxes(-2, -3), first_scored(scene)).max(-2)


def replay(solution: Solution, protocol: Protocol) -> Replay:
    scene, start, controls = solution
    rollout, _ = NativePhysics([scene.model]).replay(start, controls)
    qpos, qvel = np.vstack([start.qpos, rollout.qpos]), np.vstack([start.qvel, rollout.qvel])
    during = scene.times[1:] > 0
    piece = Piece._make([*(np.asarray(part)[None, during] for part in rollout[:3]), rollout.valid])
    cost = float(step_costs(spider_weights(scene, protocol), reference(scene)[1:][during], piece, xp=np).mean())
    return Replay(scene, qpos, qvel, bool(rollout.valid), _errors(scene, qpos), *_geometry(scene, qpos), cost)


def _geometry(scene: Scene, qpos: Float[np.ndarray, "steps nq"]) -> tuple[np.ndarray, np.ndarray]:
    model, data = scene.model, mujoco.MjData(scene.model)
    sites = [model.site(f"{arm.hand.side}_{finger}_tip").id for arm in scene.arms for finger in arm.hand.fingers]
    wrists = [model.body(f"{arm.hand.side}_wrist").id for arm in scene.arms]
    of_hand = np.isin(model.body_rootid[model.geom_bodyid], wrists)
    of_tip = np.isin(model.geom_bodyid, model.site_bodyid[sites])
    counted = (of_hand[:, None] != of_hand) | (of_tip[:, None] & of_tip)
    overlaps, tips = np.zeros(len(qpos)), np.zeros((len(qpos), len(sites), 3))
    for step, state in enumerate(qpos):
        data.qpos[:] = state
        mujoco.mj_kinematics(model, data)
        mujoco.mj_collision(model, data)
        first, second = data.contact.geom.T
        overlaps[step] = -data.contact.dist[counted[first, second]].min(initial=0)
        tips[step] = data.site_xpos[sites]
    return overlaps, tips


def faults(played: Replay, mesh_bounds: Float[np.ndarray, "objects 2 3"]) -> list[str]:
    """What makes a replay unfair. Gravity, step, friction and mass are fair in every scene that we build."""
    scene, deepest = played.scene, played.overlaps.max()
    when = scene.times[played.overlaps.argmax()]
    hulls = [np.array([body.corners.min(0), body.corners.max(0)]) for body in scene.bodies]
    checks = {
        "the simulation became unstable": not played.valid,
        f"shapes overlap by {1000 * deepest:.1f} mm at {when:z.1f} s": deepest > MOST_OVERLAP,
        "no support keeps an object in its first pose": (played.errors[0] > _START_BOUNDS).any(),
        "an object's collision shape is over 5 mm off its mesh": np.abs(np.subtract(hulls, mesh_bounds)).max()
        > _SHAPE_BOUND,
        "a motor has no real torque limit": np.abs(scene.model.actuator_forcerange).max() > _MOST_FORCE,
    }
    return [fault for fault, found in checks.items() if found]


def robustness(solution: Solution, threads: int) -> float:
    """The share of open-loop replays that still follow in other worlds, which no search has seen."""
    scene, start, controls = solution
    random, models, qpos = np.random.default_rng(0), [], np.tile(start.qpos, (_WORLDS, 1))
    for row in qpos:
        friction, masses = random.uniform(1 - WORLD_SPREAD, 1 + WORLD_SPREAD), []
        for index in range(len(scene.bodies)):
            masses.append(random.uniform(1 - WORLD_SPREAD, 1 + WORLD_SPREAD))
            row[scene.object_qpos(index)[:2]] += random.uniform(-START_SPREAD, START_SPREAD, 2)
        models.append(varied(scene.model, friction, masses))
    everywhere = np.broadcast_to(controls, (_WORLDS, *controls.shape))
    rollouts, _ = NativePhysics(models, threads).run(start._replace(qpos=qpos), everywhere)
    errors = _errors(scene, np.concatenate([qpos[:, None], rollouts.qpos], 1))
    return float((follows(_worst(scene, errors)) & rollouts.valid).mean())
