"""Running a plan: the one runner behind `bench` and `compare`."""

import itertools
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from pathlib import Path
from typing import Any

from spider_eig.errors import require
from spider_eig.studies.folder import RunRow, StudyFolder
from spider_eig.studies.job import Job, Outcome, Run, Solver, failure
from spider_eig.studies.options import Execution
from spider_eig.studies.plan import StudyPlan
from spider_eig.studies.pools import Pool, dask_pool, local_pool
from spider_eig.studies.solve import solve
from spider_eig.studies.supervisor import attempt

StudyProgress = Callable[[int, RunRow | None], None]
"""Told how many runs are done: once at the start, and then with each new row."""
_LOCALLY = Execution()


def run_study(
    plan: StudyPlan,
    out: str | Path,
    execution: Execution = _LOCALLY,
    *,
    progress: StudyProgress = lambda done, row: None,
    solver: Solver = solve,
) -> None:
    """Do the runs of a plan that its folder does not hold yet. `load_study` reads them.

    Args:
        plan: From `make_plan`.
        out: The study's folder: a new one, or one that holds a stopped study of the same plan.
        execution: The workers or the cluster, and the seconds that a run may show no progress.
        progress: Told how many runs are done: at the start with None, and then with each new row of runs.csv.
        solver: Does one run in a worker's process, which must be able to import it by name.

    Raises:
        InputError: The folder holds other files, a study of another plan or release, or a study that is running; a
            back end is not installed; or the scheduler cannot be reached. A run that is refused or crashes raises
            nothing: its row says why.
    """
    folder, threads = StudyFolder(Path(out)), plan.settings.threads
    backends = {condition.swept.get("backend", plan.settings.backend) for condition in plan.conditions.values()}
    if "mjx-warp" in backends and not execution.scheduler:
        require("warp", "warp")

    def is_due(run: Run) -> bool:
        row = folder.row(run)
        return row is None or (execution.retry and row["status"] != "ran")

    def job(run: Run, pool: Pool) -> Job:
        planned = plan.job(run)
        return replace(
            planned,
            settings=replace(planned.settings, threads=pool.threads),
            keep_files=execution.results or run.variant == 0 < plan.variants,
            first=folder.solution(plan.original(run)) if run.variant else None,
        )

    record = plan.record()
    with folder.claimed(record):
        due = sum(map(is_due, plan.runs()))
        done = len(plan) - due
        progress(done, None)
        if not due:
            return
        address = execution.scheduler
        with dask_pool(address, threads) if address else local_pool(execution.workers, threads, due) as pool:
            # Variants wait for the solutions that they start from.
            for _, runs in itertools.groupby(plan.runs(), key=lambda run: run.variant > 0):
                jobs = (job(run, pool) for run in runs if is_due(run))
                for run, outcome in _outcomes(jobs, pool, solver, execution.patience):
                    done += 1
                    progress(done, folder.add(run, _as_planned(outcome, record)))


def _as_planned(outcome: Outcome, record: dict[str, Any]) -> Outcome:
    """A worker with other software would bring other physics or verdicts into the study."""
    planned = record["versions"] | {"result format": record["result_format"]}
    used = outcome.metrics.get("versions", {}) | {"result format": outcome.metrics.get("format_version")}
    for name, number in planned.items():
        if used.get(name) not in (None, number):
            return failure("crashed", f"The worker has {name} {used[name]}, and the study {number}.")
    return outcome


def _outcomes(jobs: Iterator[Job], pool: Pool, solver: Solver, patience: float) -> Iterator[tuple[Run, Outcome]]:
    """As they finish. Only a few more jobs than there are workers exist at a time."""
    flying: dict[Future[Outcome], Run] = {}
    while True:
        for job in itertools.islice(jobs, max(0, 2 * pool.slots() + 4 - len(flying))):
            flying[pool.executor.submit(attempt, solver, job, patience)] = job.run
        if not flying:
            return
        # The timeout lets workers that join a cluster get work.
        for future in wait(flying, timeout=5, return_when=FIRST_COMPLETED).done:
            try:
                outcome = future.result()
            except pool.crashes:
                outcome = failure("crashed", "Every Dask worker that took this run died.")
            yield flying.pop(future), outcome
