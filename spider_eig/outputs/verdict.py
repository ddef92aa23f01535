"""From a solution to a result."""

from typing import Any

import numpy as np
from jaxtyping import Float

from spider_eig.clips.clip import Clip
from spider_eig.outputs.diagnosis import diagnose
from spider_eig.outputs.measures import Recording, measure
from spider_eig.outputs.replay import Replay, replay
from spider_eig.outputs.result import FORMAT_VERSION, Result
from spider_eig.physics.simulator import Rollout
from spider_eig.scenes.costs import PEAK_TERMS
from spider_eig.scenes.objects import clip_bounds
from spider_eig.scenes.task import Task
from spider_eig.search.run import Solution
from spider_eig.search.settings import Settings
from spider_eig.search.spider import with_spider_costs


def judge_solution(
    solution: Solution, clip: Clip, settings: Settings, search_costs: list[float], record: dict[str, Any]
) -> Result:
    """Replay it, measure it, and put the measures before `record` in its metrics."""
    task, start, controls = solution
    scene, reference, sides = task.scene, task.reference, [robot.hand.side for robot in task.scene.robots]
    human, played = dict(zip(sides, reference.keypoints, strict=True)), replay(scene.model, *start[:2], controls)
    recording = Recording(reference.times, human, reference.object_pose, clip_bounds(clip), clip.masses)
    measures = measure(scene.model, recording, played, controls, threads=settings.threads)
    diagnosable = measures.lost and task.success.moves.any()
    papers = with_spider_costs(task, settings.protocol).weighted(extra=None)
    metrics = {
        "format_version": FORMAT_VERSION,
        **measures.metrics(diagnose(task, played.qpos, measures.errors) if diagnosable else None),
        "cost": sum(_cost_terms(papers, played, controls).values()),
        "cost_terms": _cost_terms(task, played, controls),
        "object_mass": [float(part.mass) for part in scene.objects],
        "mass_estimated": clip.masses is None,
        "table_height": scene.rest.fixtures.table,
        "holds": [
            {"side": sides[one.hand], "object": one.object}
            | {"from": round(reference.times[one.start], 2), "to": round(reference.times[one.end], 2)}
            for one in reference.intervals
        ],
    }
    return Result(
        scene_xml=scene.xml,
        time=reference.times,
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


def _cost_terms(task: Task, played: Replay, controls: Float[np.ndarray, "steps nu"]) -> dict[str, float]:
    """From the clip's time 0. NumPy costs one replay sooner than JAX could compile for its length."""
    rows = np.flatnonzero(task.reference.times > 0)
    rollout = Rollout(played.qpos[None, rows], played.qvel[None, rows], played.sensors[None, rows - 1], True)
    targets, commands = task.targets.take(rows), controls[None, rows - 1]
    steps = task.costs.observe(targets, commands, rollout)
    terms = task.costs.terms(steps, targets)
    return {name: float(np.max(values) if name in PEAK_TERMS else np.mean(values)) for name, values in terms.items()}
