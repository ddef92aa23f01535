"""OakInk2's raw release (Zhan et al., CVPR 2024): MANO rotations and object poses at 120 Hz, y up."""

import re
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

import numpy as np

from spider_eig.anatomy import SIDES, Side
from spider_eig.clips.arrays import MAX_FRAMES
from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.fixes import NO_FIXES, ClipFixes
from spider_eig.clips.importers.mano import ManoModel, average_keypoints, read_mano
from spider_eig.clips.importers.oakink2_program import FPS, PREFIXES, Stretch, choose_stretches, read_program
from spider_eig.clips.importers.pickles import read_pickle, stack, to_array
from spider_eig.clips.importers.reading import Imported, Refusal, attempt, malformed, with_notes
from spider_eig.clips.importers.selection import EVERY_PRIMITIVE, Selection
from spider_eig.clips.importers.trees import LocalTree, Tree, existing, folder_or_archive, hub_tree
from spider_eig.errors import InputError

REPOSITORY = "kelvin34501/OakInk-v2"


def _token(name: str) -> str:
    """Downloads write a token's `++` as `%2B%2B`, and the toolkit writes it as `/`."""
    return unquote(name).replace("/", "++")


def read_oakink2(
    source: str | Path, selection: Selection = EVERY_PRIMITIVE, mano: Path | None = None, fixes: ClipFixes = NO_FIXES
) -> Imported:
    """Clips from the release's folder, one sequence's .pkl, or `hub`. `mano` is a folder with MANO_RIGHT.pkl."""
    return Release(str(source), mano).read(selection, fixes)


class Release:
    """The data set's files, listed once and read on demand."""

    def __init__(self, source: str, mano: Path | None) -> None:
        self.source, self.mano = source, mano
        self.models: dict[Side, ManoModel] = {}
        self._mesh_folders: dict[str, tuple[Tree, list[str]]] = {}
        tree: Tree | None = hub_tree(source, REPOSITORY)
        folder = "anno_preview"
        if tree is None:
            path = existing(source)
            root = path.parent.parent if path.is_file() else path.parent if path.name == folder else path
            tree, folder = LocalTree(root), folder if path == root else path.relative_to(root).as_posix()
        self.tree = tree
        self.sequences = _by_token(tree.names(folder), ".pkl")
        if not self.sequences:
            found = sorted(path.name for path in tree.root.iterdir()) if isinstance(tree, LocalTree) else tree.names("")
            raise InputError(f"{source} has no anno_preview/*.pkl. It holds: {', '.join(found[:12]) or 'nothing'}.")

    def read(self, selection: Selection, fixes: ClipFixes) -> Imported:
        wanted = [_token(text) for text in selection.sequences]
        if unknown := [text for text in wanted if not any(text in token for token in self.sequences)]:
            known = ", ".join(list(self.sequences)[:3])
            raise InputError(f"{self.source} has no sequence {', '.join(unknown)}. Its first are: {known}.")
        if self.mano:
            self.models |= {side: read_mano(self.mano, side) for side in selection.sides if side not in self.models}
        seen: set[str] = set()
        matched = False
        for token in [token for token in self.sequences if not wanted or any(text in token for text in wanted)]:
            try:
                program = self._program(token, selection.sides)
                seen.update(name for stretch in program or [] for name in stretch.primitives)
                # The task file comes first, so that a sequence with nothing to give is never read or downloaded.
                if stretches := choose_stretches(program, selection):
                    matched = True
                    yield from self._clips(token, stretches, selection, replace(fixes, up="y"))
            except (InputError, OSError) as error:
                matched = True
                yield Refusal(token, str(error))
        if not matched:
            raise InputError(f"No primitive matches. Those of these hands are: {', '.join(sorted(seen)) or 'none'}.")

    @cached_property
    def _programs(self) -> tuple[Tree, dict[str, str]]:
        tree, names = folder_or_archive(self.tree, "program")
        return tree, _by_token([name for name in names if "program_info/" in name], ".json")

    def _program(self, token: str, sides: tuple[Side, ...]) -> list[Stretch] | None:
        tree, files = self._programs
        return read_program(tree.fetch(files[token]), sides) if token in files else None

    def _mesh(self, object_id: str) -> Path:
        for folder in ("object_repair", "object_raw"):
            if folder not in self._mesh_folders:
                self._mesh_folders[folder] = folder_or_archive(self.tree, folder)
            tree, names = self._mesh_folders[folder]
            for name in names:
                path = PurePosixPath(unquote(name))
                if path.parts[-3:-1] == ("align_ds", object_id) and path.suffix.lower() in (".obj", ".ply"):
                    return tree.fetch(name)
        raise InputError(f"There is no .obj or .ply in object_repair or object_raw under align_ds/{object_id}.")

    def _clips(self, token: str, stretches: list[Stretch], selection: Selection, fixes: ClipFixes) -> Imported:
        content = read_pickle(self.tree.fetch(self.sequences[token]))
        with malformed("This is not an OakInk2 sequence", content):
            recorded = [int(frame) for frame in to_array(content["mocap_frame_id_list"])]
            first, last = min(recorded), max(recorded)
        for stretch in stretches:
            frames = range(max(stretch.start, first), min(stretch.stop, last + 1))
            sides = "" if selection.side == "active" else selection.side
            name = "-".join(filter(None, [token, *stretch.primitives[:2], sides, str(frames.start), str(frames.stop)]))
            if not frames or (selection.frames and len(frames) < stretch.stop - stretch.start):
                yield Refusal(token, f"Frames {stretch.start} to {stretch.stop} are not within {first} to {last + 1}.")
            else:
                name = re.sub(r"[^\w+-]", "_", name)
                yield attempt(name, self._clip, content, frames, stretch, selection, name, fixes)

    def _clip(
        self, content: dict, frames: range, stretch: Stretch, selection: Selection, name: str, fixes: ClipFixes
    ) -> Clip:
        sides = (tuple(stretch.work) or SIDES) if selection.side == "active" else selection.sides
        with malformed("This is not an OakInk2 sequence", content):
            tracks = content["obj_transf"]
            objects = selection.objects or tuple(dict.fromkeys(sum(stretch.work.values(), ())))
            series = {each: _series(tracks.get(each) or {}, frames, (4, 4)) for each in objects or tracks}
            poses = {each: pose for each, pose in series.items() if np.isfinite(pose).any()}
            # Task files name objects that were not tracked, and OakInk2's own toolkit leaves those out.
            untracked = [each for each in objects if each not in poses]
            if untracked and (selection.objects or not poses):
                raise InputError(
                    f"These frames have no poses of {', '.join(untracked)}. The sequence has: {', '.join(tracks)}."
                )
            if not objects:
                poses = {each: pose for each, pose in poses.items() if _travel(pose) > 0.02}
            if not poses:
                raise InputError(f"No object moves in these frames. Choose with --objects: {', '.join(tracks)}.")
            hands = {f"{side}_hand": self._keypoints(content["raw_mano"], frames, side) for side in sides}
        clip = make_clip(
            fps=FPS,
            object_pose=np.stack(list(poses.values()), 1),
            object_mesh=[self._mesh(each) for each in poses],
            **hands,
            name=name,
            description=", ".join(stretch.primitives).replace("_", " "),
            fixes=fixes,
        )
        return with_notes(
            clip, [f"left out {each}, which the task file lists but which has no poses" for each in untracked]
        )

    def _keypoints(self, raw: dict, frames: range, side: Side) -> np.ndarray:
        def series(field: str, shape: tuple[int, ...]) -> np.ndarray:
            key = f"{PREFIXES[side]}__{field}"
            return _series({frame: raw[frame][key] for frame in frames if frame in raw}, frames, shape)

        quaternions = series("pose_coeffs", (16, 4))
        if side in self.models:
            return self.models[side].keypoints(quaternions, series("betas", (10,))) + series("tsl", (1, 3))
        return average_keypoints(quaternions, side) + series("tsl", (1, 3))


def _by_token(names: list[str], suffix: str) -> dict[str, str]:
    return {_token(PurePosixPath(name).stem): name for name in names if name.endswith(suffix)}


def _series(by_frame: dict, frames: range, shape: tuple[int, ...]) -> np.ndarray:
    """The values of these frames, with NaN for those that are missing."""
    if len(frames) > MAX_FRAMES:
        raise InputError(f"The frame ids span {len(frames):,} frames, and a clip has at most {MAX_FRAMES:,}.")
    present = [frame for frame in frames if frame in by_frame]
    values = np.full((len(frames), *shape), np.nan)
    values[np.array(present, int) - frames.start] = stack([by_frame[f] for f in present]).reshape(len(present), *shape)
    return values


def _travel(poses: np.ndarray) -> float:
    positions = poses[np.isfinite(poses).all((1, 2)), :3, 3]
    return float(np.ptp(positions, axis=0).max()) if len(positions) else 0.0
