"""From a solution to a result."""

from typing import Any

import numpy as np

from spider_eig.clips.clip import Clip
from spider_eig.outputs.diagnosis import diagnose
from spider_eig.outputs.measures import Recording, measure
from spider_eig.outputs.replay import replay
from spider_eig.outputs.result import FORMAT_VERSION, Result
from spider_eig.scenes.objects import clip_bounds
from spider_eig.search.cost import spider_cost
from spider_eig.search.settings import Settings
from spider_eig.search.solution import Solution


def judge_solution(
    solution: Solution, clip: Clip, settings: Settings, search_costs: list[float], record: dict[str, Any]
) -> Result:
    """Replay it, measure it, and put the measures before `record` in its metrics."""
    scene, start, controls = solution
    human, played = {arm.hand.side: arm.keypoints for arm in scene.arms}, replay(scene.model, *start[:2], controls)
    recording = Recording(scene.times, human, scene.tracking.recorded, clip_bounds(clip), clip.masses)
    measures = measure(scene.model, recording, played, controls, threads=settings.threads)
    diagnosable = measures.lost and scene.tracking.moves.any()
    metrics = {
        "format_version": FORMAT_VERSION,
        **measures.metrics(diagnose(scene, played.qpos, measures.errors) if diagnosable else None),
        "cost": spider_cost(scene, settings.protocol, played.qpos, played.qvel),
        "object_mass": [float(body.mass) for body in scene.bodies],
        "mass_estimated": clip.masses is None,
        "table_height": scene.furniture.table,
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
        ctrl=controls,
        human=human,
        object_pose=recording.object_pose,
        object_bounds=recording.object_bounds,
        errors=measures.errors,
        search_costs=np.array(search_costs),
        metrics=metrics | record,
    )
