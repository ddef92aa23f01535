"""The main job: clip and hand, scene, search, result."""

import json
import platform
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from importlib.metadata import version
from pathlib import Path

import jax
import numpy as np
from jax.tree_util import Partial

from spider_eig.clips.clip import Clip
from spider_eig.clips.files import load_clip
from spider_eig.errors import InputError
from spider_eig.hands.hand import hand_folder, load_hand
from spider_eig.outputs.result import Result
from spider_eig.outputs.verdict import judge_solution
from spider_eig.paths import cache_folder
from spider_eig.physics.native import quiet
from spider_eig.physics.simulators import Simulators
from spider_eig.priors.prior import Prior, load_prior
from spider_eig.scenes.costs import ExtraCost
from spider_eig.scenes.task import Task, build_task
from spider_eig.search import spider
from spider_eig.search.anchored import recipe as anchored
from spider_eig.search.anchored.warm_start import WarmStart
from spider_eig.search.noise import EigenNoise, fit_noise
from spider_eig.search.optimizer import Optimizer
from spider_eig.search.presets import DEFAULT_NOISE, Noise, preset
from spider_eig.search.run import Progress, Search, Solution
from spider_eig.search.settings import Settings
from spider_eig.stopwatch import Stopwatch

RECIPES: dict[str, Callable[[Task, Search], Solution]] = {"anchored": anchored.solve, "spider": spider.solve}
_DEFAULTS = Settings()


@quiet()
def retarget(
    clip: Clip | str | Path,
    hand: str | Path,
    *,
    seed: int = 0,
    noise: str | Noise | EigenNoise | Callable[[Prior], EigenNoise] = DEFAULT_NOISE,
    settings: Settings = _DEFAULTS,
    cost: ExtraCost | None = None,
    warm_start: Result | None = None,
    progress: Progress = lambda doing, spent: None,
) -> Result:
    """Find controls that make a robot hand do what the clip's human did.

    Args:
        clip: A clip, a clip file, or a built-in task's name.
        hand: A built-in hand's name, or a folder made by `add-hand`.
        seed: The same seed gives the same result, at any thread count on the CPU.
        noise: A preset's name, a `Noise`, your own `EigenNoise`, or a function from the hand's prior to one.
        settings: The recipe, the back end and the budget.
        cost: A JAX function from `Steps` to (candidates, steps), added to each step's cost. A metre of the object's
            position error costs 1.
        warm_start: A result of the same hand on a variant of this clip, whose grasps are tried first.
        progress: Told what is being done, and the share of the budget that is spent.

    Returns:
        The best attempt, replayed in native MuJoCo. `solved` tells whether it passed, and `metrics["reason"]` why not.

    Raises:
        InputError: The clip, the hand, the noise or the warm start is unusable. The message names the cause.
    """
    if seed < 0:
        raise InputError(f"The seed must not be negative, as {seed} is.")
    if warm_start and settings.recipe != "anchored":
        raise InputError(
            f"The {settings.recipe} recipe always starts cold. Use the anchored recipe to start from a result."
        )
    folder, stopwatch = hand_folder(hand), Stopwatch()
    fields = preset(noise) if isinstance(noise, str) else noise if isinstance(noise, Noise) else Noise()
    with stopwatch("clip"):
        loaded = clip if isinstance(clip, Clip) else load_clip(clip)
    hands = {side: load_hand(folder, side) for side in loaded.hands}
    priors = tuple(load_prior(one, fields.prior) for one in hands.values())
    noises = tuple(_hand_noise(fields if isinstance(noise, str) else noise, prior, seed) for prior in priors)
    _keep_compilations()
    progress("building the scene", 0.0)
    task = build_task(loaded, hands, settings.friction, stopwatch).weighted(extra=Partial(cost) if cost else None)
    simulators = Simulators(task.scene.model, settings.backend, settings.threads)
    optimizer = Optimizer(fields, noises, priors[0].correlation_seconds, settings.protocol)
    search = Search(settings, seed, optimizer, priors, simulators, stopwatch, progress)
    recipe = RECIPES[settings.recipe]
    if known := warm_start:
        recipe = partial(anchored.solve, warm_start=WarmStart(known.model, known.time, known.ctrl, known.object_pose))
    # Beside native physics a GPU would only add transfers. Where it is used, it must not multiply in TF32.
    has_cpu = "cpu" in (jax.config.values["jax_platforms"] or "cpu")
    device = jax.devices("cpu")[0] if has_cpu and not simulators.accelerated else None
    with stopwatch("search"), jax.default_device(device), jax.default_matmul_precision("highest"):
        solution = recipe(task, search)
    progress("replaying", 1.0)
    tipping = (
        f"object {index} does not stand as recorded, and comes to rest {np.degrees(angle):.0f} degrees from there. "
        "Its tracking is that far off, or it leant on something, or the world is tilted"
        for index, angle in task.scene.rest.tipping.items()
    )
    record = {
        "simulated_steps": simulators.simulated_steps,
        "search_seconds": stopwatch.seconds["search"],
        "clip": loaded.name,
        "description": loaded.description,
        "clip_seconds": loaded.duration,
        "clip_notes": [*loaded.notes, *tipping],
        "clip_source": None if isinstance(clip, Clip) else str(clip),
        "hand": next(iter(hands.values())).name,
        "hand_source": str(hand),
        "base_frames": {side: one.base_frame for side, one in hands.items()},
        "seed": seed,
        "noise": noise if isinstance(noise, str) else "custom",
        "noise_fields": asdict(fields) if isinstance(noise, str | Noise) else None,
        "extra_cost": cost is not None,
        "warm_start": warm_start is not None,
        "settings": asdict(settings) | {"backend": simulators.backend},
        "versions": {name: version(name) for name in ("spider-eig", "mujoco", "jax", "numpy", "scipy")}
        | {"python": platform.python_version(), "machine": platform.machine()},
    }
    with stopwatch("measures"):
        result = judge_solution(solution, loaded, settings, search.history, json.loads(json.dumps(record, default=str)))
    result.metrics["seconds"] = dict(stopwatch.seconds)
    return result


def _hand_noise(noise: Noise | EigenNoise | Callable[[Prior], EigenNoise], prior: Prior, seed: int) -> EigenNoise:
    own = fit_noise(noise, prior, seed) if isinstance(noise, Noise) else noise(prior) if callable(noise) else noise
    if not isinstance(own, EigenNoise):
        raise InputError(f"The noise must be, or give, a preset's name, a Noise or an EigenNoise, not {own!r}.")
    motors, components = len(prior.mean), np.size(own.eigen_std)
    shapes, wanted = [np.shape(part) for part in own], [(motors,), (components, motors), (components,)]
    if shapes != wanted or not all(np.isfinite(part).all() for part in own):
        raise InputError(f"For this hand's {motors} motors the noise needs finite arrays of {wanted}, not {shapes}.")
    return own.padded()


def _keep_compilations() -> None:
    """Compiling takes longer than most searches, so keep it on disk, unless the user's program has its own cache."""
    if jax.config.values["jax_compilation_cache_dir"] is None:
        jax.config.update("jax_compilation_cache_dir", str(cache_folder("jax")))
        jax.config.update("jax_persistent_cache_min_compile_time_secs", 0)
