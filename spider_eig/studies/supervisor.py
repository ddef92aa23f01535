"""Each pool thread, local or Dask's, does its runs in a child process, so that a crash or a hang costs one run."""

import contextlib
import os
import pickle
import subprocess
import sys
import tempfile
import threading
from queue import Empty, SimpleQueue
from typing import Any

import psutil

from spider_eig.studies import worker
from spider_eig.studies.job import Job, Outcome, Solver, failure

_MOST_GROWTH = 150e6
"""Bytes by which a process may outgrow its first run before a fresh one takes its place."""
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "PJRT_NPROC"), "1")


class Supervisor:
    """Keeps one worker process alive between runs, since starting it costs more than a run."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[Any] = SimpleQueue()
        self._first_memory, self._closed = 0, False

    def attempt(self, solver: Solver, job: Job, patience: float) -> Outcome:
        """A process that dies may have been killed from outside, so its run gets a second one."""
        try:
            for _ in range(2):
                if outcome := self._exchange(solver, job, patience):
                    return outcome
                reason = self._stop()
            return failure("crashed", reason)
        except Empty:
            self._stop()
            return failure("crashed", f"The run showed no progress for {patience:g} s. --patience waits longer.")

    def close(self) -> None:
        """End the run in progress, from any thread."""
        self._closed = True
        if process := self._process:
            _kill(process)

    def _exchange(self, solver: Solver, job: Job, patience: float) -> Outcome | None:
        process = self._process or self._start()
        if self._closed:
            return None
        assert process.stdin
        with contextlib.suppress(OSError):  # A process that died ends its answers too.
            process.stdin.write(pickle.dumps((solver, job)))
            process.stdin.flush()
        while (answer := self._answers.get(timeout=min(patience, threading.TIMEOUT_MAX))) == worker.ALIVE:
            pass
        if answer and answer.status != "refused":
            with contextlib.suppress(psutil.Error):
                memory = psutil.Process(process.pid).memory_info().rss
                self._first_memory = self._first_memory or memory
                if answer.status == "crashed" or memory > self._first_memory + _MOST_GROWTH:
                    self._stop()
        return answer

    def _start(self) -> subprocess.Popen[bytes]:
        # Workers that share a GPU must not each claim most of its memory.
        environment = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false"} | os.environ | _ONE_THREAD
        environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
        self._log, self._first_memory = tempfile.TemporaryFile(), 0  # noqa: SIM115 (it lives as long as the process)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=environment,
            start_new_session=True,  # Ctrl-C is for the study, which must not take it for a crash.
        )
        assert self._process.stdout
        self._answers = worker.listen(self._process.stdout)
        return self._process

    def _stop(self) -> str:
        """End the process, and say how it ended."""
        process, self._process = self._process, None
        assert process and process.stdin
        _kill(process)
        with contextlib.suppress(OSError):
            process.stdin.close()
        with self._log as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - 300))
            last_words = log.read().decode(errors="replace").strip().rpartition("\n")[2]
        how = f"signal {-process.returncode}" if process.returncode < 0 else f"exit status {process.returncode}"
        return f"The worker died twice, last with {how}. {last_words}"


def _kill(process: subprocess.Popen[bytes]) -> None:
    if process.poll() is None:
        with contextlib.suppress(psutil.Error):
            for child in psutil.Process(process.pid).children(recursive=True):
                child.kill()
    process.kill()
    process.wait()


_of_thread = threading.local()


def own_supervisor() -> Supervisor:
    """This thread's."""
    if not hasattr(_of_thread, "supervisor"):
        _of_thread.supervisor = Supervisor()
    return _of_thread.supervisor


def attempt(solver: Solver, job: Job, patience: float) -> Outcome:
    return own_supervisor().attempt(solver, job, patience)
