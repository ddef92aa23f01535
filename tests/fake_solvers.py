"""Stand-ins for the search, which worker processes import by name. What they report is made up."""

import json
import os
import random
import signal
import time
from dataclasses import asdict
from pathlib import Path

from spider_eig.errors import InputError
from spider_eig.studies.job import Outcome

_LEAKED = []


def pretend(job, alive):
    """Noise with an eigen part costs a fifth less, and more effort less. Each start is logged where FAKE_LOG says."""
    run = job.run
    if log := os.environ.get("FAKE_LOG"):
        with open(log, "a") as file:
            file.write(f"{run.number} {os.getpid()}\n")
    time.sleep(float(os.environ.get("FAKE_SECONDS", 0)))
    luck = random.Random(run.clip).gauss(0, 0.3) + random.Random(str(run[1:])).gauss(0, 0.1)
    cost = 0.1 * 2**luck * (0.8 if job.noise.eigen_scale and job.noise.directions == "human" else 1)
    cost /= job.settings.effort
    metrics = {"solved": cost < 0.1, "reason": "" if cost < 0.1 else "slipped", "tight": cost < 0.08, "cost": cost}
    metrics |= {"simulated_steps": round(1e8 * cost**3), "search_seconds": 1.0, "robustness": float(cost < 0.1)}
    metrics |= {"position_cm": 1.0, "rotation_deg": 5.0, "fingertip_cm": 2.0, "warm_start": job.first is not None}
    metrics |= {"faithful": cost < 0.09, "transfer": 0.5 * (cost < 0.1), "palm_deg": None, "support_posts": 0}
    metrics |= {"newtons": {"objects": 21.0, "itself": 2.0, "surroundings": 3.0}}
    metrics |= {"settings": asdict(job.settings)}
    files = {"metrics.json": json.dumps(metrics).encode(), "scene.xml": b"", "trajectory.npz": b""}
    return Outcome("ran", metrics, files if job.keep_files else {})


def misbehave(job, alive):
    """As the clip's name says."""
    match job.run.clip:
        case "refuses":
            raise InputError("the clip is in millimetres")
        case "raises":
            raise ZeroDivisionError("a fault")
        case "dies":
            print("last words", flush=True)
            os.kill(os.getpid(), signal.SIGKILL)
        case "dies_once" if not (mark := Path(job.clip).with_suffix(".died")).exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        case "hangs":
            pretend(job, alive)
            time.sleep(600)
        case "slow":
            for _ in range(8):
                time.sleep(0.5)
                alive()
        case "older":
            return Outcome("ran", {"solved": True, "format_version": 0}, {})
        case "other_mujoco":
            return Outcome("ran", {"solved": True, "versions": {"mujoco": "3.7"}}, {})
        case "leaks":
            _LEAKED.append(b"x" * 80_000_000)
    return pretend(job, alive)
