"""Where jobs go: this machine's cores, or a Dask cluster."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

from spider_eig.errors import InputError, require
from spider_eig.studies.supervisor import Supervisor, own_supervisor


class Pool(NamedTuple):
    executor: Executor
    threads: int
    """For each run's physics."""
    slots: Callable[[], int]
    """How many runs it can do at once, now."""
    crashes: tuple[type[Exception], ...] = ()
    """What a job raises when it has taken its workers down."""


@contextmanager
def local_pool(workers: int, threads: int, runs: int) -> Iterator[Pool]:
    cores = threads or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    count = max(1, min(workers or cores, runs))
    supervisors: list[Supervisor] = []
    with ThreadPoolExecutor(count, initializer=lambda: supervisors.append(own_supervisor())) as executor:
        try:
            yield Pool(executor, max(1, cores // count), lambda: count)
        finally:
            executor.shutdown(wait=False, cancel_futures=True)
            for supervisor in supervisors:
                supervisor.close()


@contextmanager
def dask_pool(address: str, threads: int) -> Iterator[Pool]:
    distributed = require("distributed", "cluster")
    try:
        client = distributed.Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        executor = client.get_executor(pure=False)
        try:
            yield Pool(executor, threads or 1, lambda: sum(client.nthreads().values()), (distributed.KilledWorker,))
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError | distributed.comm.CommClosedError):
                raise InputError(f"The Dask scheduler at {address} was lost. The same command goes on.") from error
            if isinstance(error, ImportError | RuntimeError):  # How Dask reports a task that it cannot unpickle.
                raise InputError(f"The cluster's scheduler and workers need this spider-eig: {error}") from error
            raise
