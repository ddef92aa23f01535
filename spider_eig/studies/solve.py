"""What a worker does with a job."""

import tempfile
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from spider_eig.studies.job import Job, Outcome

VARIANT_CLIP = "clip.npz"


def solve(job: Job, alive: Callable[[], None]) -> Outcome:
    # The study's own process names this function, and should not load JAX for that.
    from spider_eig.clips.files import load_clip, save_clip
    from spider_eig.outputs.result import load_result
    from spider_eig.retargeting import retarget
    from spider_eig.studies.variants import draw_variation, vary_clip, with_scaled_meshes

    run, clip, settings = job.run, load_clip(job.clip, job.fixes), job.settings
    record: dict[str, Any] = {"noise": run.condition, "clip_source": job.clip, "clip_fixes": asdict(job.fixes)}
    with tempfile.TemporaryDirectory() as scratch:
        folder, first = Path(scratch, "result"), None
        if run.variant:
            variation = draw_variation(run, job.spread)
            record |= {"variant": run.variant, "mass_estimated": clip.masses is None, **variation._asdict()}
            clip = vary_clip(clip, variation)
            settings = replace(settings, friction=settings.friction * variation.friction_scale)
        if job.first:
            for name, content in job.first.items():
                Path(scratch, name).write_bytes(content)
            first = load_result(scratch)
        result = retarget(
            clip,
            job.hand,
            seed=run.seed,
            noise=job.noise,
            settings=settings,
            warm_start=first,
            progress=lambda doing, spent: alive(),
        )
        result.metrics.update(record)
        if job.keep_files:
            result.save(folder, picture=False)
            if run.variant:
                save_clip(with_scaled_meshes(clip), folder / VARIANT_CLIP)
        files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return Outcome("ran", result.metrics, files)
