"""The `fit-prior` command."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from tyro.conf import Positional

from spider_eig.clips.fixes import KeypointOrder
from spider_eig.errors import InputError


@dataclass(frozen=True)
class FitPrior:
    """Fit a hand's prior to your own human postures, and draw it."""

    postures: Positional[tuple[str, ...]]
    """Clips, keypoint arrays (.npz, .npy), EgoSteer .parquet files, EgoSuite .mcap files, folders or .txt lists."""
    hand: str
    """A built-in hand's name, or a folder made by add-hand."""
    out: Path
    """The prior file to write. Its picture goes beside it, as a .png."""
    fps: float | None = None
    """The frame rate of files that state none. Without it they give postures, but nothing about change or timing."""
    units: Literal["m", "cm", "mm", "in"] = "m"
    """The unit of length in .npz and .npy files."""
    keypoints: KeypointOrder = "mediapipe"
    """The order of the keypoints in .npz and .npy files, as for a clip."""
    swap_hands: bool = False
    """In .npz files, read right_hand as the left hand, and left_hand as the right."""
    overwrite: bool = False
    """Replace an earlier prior file and its picture."""

    def run(self) -> int:
        from rich.console import Console
        from rich.progress import Progress

        from spider_eig.outputs.prior_picture import draw_prior
        from spider_eig.priors.corpus import find_sources
        from spider_eig.priors.fit import fit_prior
        from spider_eig.priors.prior import save_prior

        sources = [
            replace(source, units=self.units, keypoints=self.keypoints, swap_hands=self.swap_hands)
            for source in find_sources(self.postures, self.fps)
        ]
        picture = self._checked_picture_path([source.path for source in sources])
        console = Console(stderr=True)
        with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Fitting", total=None)
            fitted = fit_prior(self.hand, sources, lambda done, total: bar.update(task, completed=done, total=total))
        save_prior(fitted, self.out, self.overwrite)
        (hand, prior), provenance = next(iter(fitted.priors.items())), fitted.provenance
        draw_prior(hand, prior, picture)

        print(f"Kept {provenance.used['posture']:,} of {provenance.frames:,} frames. {provenance.losses}")
        print(f"{len(prior.components()[1])} of {len(hand.motors)} components hold 90% of the variance.")
        if "change" in provenance.used:
            print(f"Postures stay correlated for {prior.correlation_seconds:.2f} s.")
        else:
            print("Too few frames have a known rate (see --fps): there is no `change` statistic.")
        if "grasp" not in provenance.used:
            print("Too few frames show an object being carried: there is no `grasp` statistic.")
        print(f"Wrote {self.out} and {picture}.")
        return 0

    def _checked_picture_path(self, inputs: list[Path]) -> Path:
        """Refuse a bad destination before the long part."""
        from spider_eig.outputs.ownership import is_own_picture
        from spider_eig.outputs.prior_picture import WIDTH
        from spider_eig.paths import spare_inputs
        from spider_eig.priors.prior import check_prior_path

        if self.out.is_dir() or self.out.suffix.lower() == ".png":
            raise InputError(f"--out names the prior file, such as prior.npz, unlike {self.out}.")
        picture = self.out.with_suffix(".png")
        spare_inputs([self.out, picture], inputs)
        if picture.exists() and not is_own_picture(picture, WIDTH):
            raise InputError(f"The prior's picture would replace {picture}, which is not one. Choose another --out.")
        check_prior_path(self.out, self.overwrite)
        if picture.exists() and not self.overwrite:
            raise InputError(f"{picture} exists already. Choose another name, or pass --overwrite.")
        self.out.parent.mkdir(parents=True, exist_ok=True)
        return picture
