"""`spider-eig score`."""

import json
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import tyro

from spider_eig.cli.verdict import verdict_lines
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError
from spider_eig.paths import spare_inputs

if TYPE_CHECKING:
    import numpy as np


@dataclass(frozen=True)
class Score:
    """Replay a result and judge it, or your own controls or states in its scene. Exits 0 when solved, 1 when not."""

    result: tyro.conf.Positional[Path]
    """A result folder. With --clip it needs only scene.xml and trajectory.npz, and may come from another program."""
    clip: str | None = None
    """A clip file or built-in task to judge against, in place of the recording that the result holds."""
    controls: Path | None = None
    """Your controls, played from the result's first state: an .npy of (steps, nu), or an .npz with `ctrl`."""
    states: Path | None = None
    """Your states: an .npy of (steps + 1, nq), or an .npz with `qpos`. They can follow, but only controls can solve."""
    json: tyro.conf.FlagCreatePairsOff[bool] = False
    """Print the verdict and the measures as one line of JSON."""
    out: Path | None = None
    """Also write the replay as a result folder, to view or export."""
    overwrite: tyro.conf.FlagCreatePairsOff[bool] = False
    """Replace a result that is already at --out."""
    fixes: Annotated[ClipFixes, tyro.conf.arg(name="")] = field(default_factory=ClipFixes)
    """How --clip differs from the format's conventions."""

    def run(self) -> int:
        from spider_eig.clips.files import load_clip
        from spider_eig.outputs.result import FILES, check_destination
        from spider_eig.scoring import score

        if self.clip is None and self.fixes != ClipFixes():
            raise InputError("The options that describe a clip need --clip.")
        clip = None if self.clip is None else load_clip(self.clip, self.fixes)
        if self.out:
            if self.states:
                raise InputError("A result is a replay of controls, so states alone cannot be written to --out.")
            inputs = [*(self.result / name for name in FILES), *(clip.files if clip else ()), self.controls]
            spare_inputs([self.out / name for name in FILES], filter(None, inputs))
            check_destination(self.out, self.overwrite)
        scored = score(self.result, clip, controls=_read(self.controls, "ctrl"), states=_read(self.states, "qpos"))
        print(json.dumps(scored.metrics) if self.json else "\n".join(verdict_lines(scored.metrics)))
        if self.out:
            scored.save(self.out, self.overwrite)
        return 0 if scored.solved else 1


def _read(path: Path | None, key: str) -> "np.ndarray | None":
    import numpy as np

    if path is None:
        return None
    try:
        with path.open("rb") as file:
            stored = np.load(file)
            return stored if isinstance(stored, np.ndarray) else stored[key]
    except (EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
        raise InputError(f"{path} must be an .npy of numbers, or an .npz that holds `{key}`.") from error
