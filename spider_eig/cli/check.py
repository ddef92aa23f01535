"""`spider-eig check`: is a clip sound?"""

from dataclasses import dataclass
from pathlib import Path

import tyro

from spider_eig.clips.fixes import NO_FIXES, ClipFixes


@dataclass(frozen=True)
class Check:
    """Say whether a clip is sound and what was mended. With --out, write it fixed, mended or mirrored."""

    clip: tyro.conf.Positional[str]
    """A clip file or a built-in task's name."""
    out: Path | None = None
    """Write the clip, as it will be used, to this .npz file, with its other keys, and its meshes beside it."""
    overwrite: bool = False
    """Replace the file at --out if it is a clip that spider-eig wrote."""
    fixes: tyro.conf.OmitArgPrefixes[ClipFixes] = NO_FIXES

    def run(self) -> int:
        from spider_eig.clips.files import load_clip, save_clip
        from spider_eig.clips.other_keys import other_keys
        from spider_eig.clips.summary import describe

        clip = load_clip(self.clip, self.fixes)
        print(describe(clip))
        if self.out:
            others = other_keys(clip, self.fixes)
            save_clip(clip, self.out, self.overwrite, others)
            print(f"Wrote {self.out}")
            if names := [name.removesuffix(".npy") for name in others if name != "timestamps.npy"]:
                print(f"  kept for these frames, but not scaled, turned or mirrored: {', '.join(names)}")
        return 0
