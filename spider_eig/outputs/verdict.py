"""From a solution to a result."""

from typing import Any

import numpy as np

from spider_eig.clips.clip import Clip
from spider_eig.outputs.diagnosis import diagnose
from spider_eig.outputs.measures import faults, recorded_poses, replay, robustness
from spider_eig.outputs.result import FORMAT_VERSION, Result
from spider_eig.scenes.tracking import TIGHT, follows
from spider_eig.search.settings import Settings
from spider_eig.search.solution import Solution


def judge_solution(
    solution: Solution, clip: Clip, settings: Settings, search_costs: list[float], record: dict[str, Any]
) -> Result:
    """Replay it, measure it, and put the measures before `record` in its metrics."""
    scene, played = solution.scene, replay(solution, settings.protocol)
    scales = np.reshape(clip.mesh_scales or 1.0, (-1, 1, 1))
    figures, unfair = played.figures, faults(played, scales * [mesh.bounds for mesh in clip.meshes])
    following = bool(follows(figures))
    solved = following and not unfair
    metrics = {
        "format_version": FORMAT_VERSION,
        "solved": solved,
        "reason": "; ".join(unfair if following else [diagnose(played), *unfair]),
        "follows": following,
        "fair": not unfair,
        "tight": solved and bool((figures < TIGHT).all()),
        "position_cm": 100 * float(figures[0]),
        "rotation_deg": float(np.degrees(figures[1])),
        "final_cm": 100 * float(figures[2]),
        "fingertip_cm": 100 * played.fingertip_error,
        "penetration_mm": 1000 * float(played.overlaps.max()),
        "robustness": robustness(solution, settings.threads) if solved else 0.0,
        "motor_effort": played.motor_effort(solution.controls),
        "cost": played.cost,
        "object_mass": [float(body.mass) for body in scene.bodies],
        "mass_estimated": clip.masses is None,
        "table_height": scene.furniture.table,
        "support_posts": len(scene.furniture.posts),
        "holds": [
            {
                "side": hold.side,
                "object": hold.body,
                "from": round(scene.times[hold.start], 2),
                "to": round(scene.times[hold.end], 2),
            }
            for hold in scene.holds
        ],
    }
    return Result(
        scene_xml=scene.xml,
        time=scene.times,
        qpos=played.qpos,
        qvel=played.qvel,
        ctrl=solution.controls,
        human={arm.hand.side: arm.keypoints for arm in scene.arms},
        object_pose=recorded_poses(scene),
        errors=played.errors,
        search_costs=np.array(search_costs),
        metrics=metrics | record,
    )
