"""Small hands for the importer's tests, written as URDF or MJCF with names and frames that give nothing away."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import trimesh
from scipy.spatial.transform import Rotation

RADIUS = 0.009


@dataclass
class Part:
    """A link in a right hand's own frame: x along the fingers, z out of its back. Its joint is at `start`."""

    label: str
    parent: str | None
    start: tuple
    end: tuple
    axis: tuple | None = None
    span: tuple = (-0.2, 1.5)


def digit(label, start, direction, axis, lengths, parent="palm"):
    parts = []
    for number, length in enumerate(lengths):
        end = np.add(start, length * np.array(direction) / np.linalg.norm(direction))
        parts.append(Part(f"{label}{number}", parent, tuple(start), tuple(end), axis))
        parent, start = parts[-1].label, end
    return parts


def humanlike(fingers=5, forearm=False):
    parts = [Part("palm", "wrist" if forearm else None, (0, 0, 0), (0.08, 0, 0), (0, 1, 0) if forearm else None)]
    if forearm:
        parts[:0] = [
            Part("forearm", None, (-0.25, 0, 0), (-0.03, 0, 0)),
            Part("wrist", "forearm", (-0.02, 0, 0), (0, 0, 0), (0, 0, 1)),
        ]
    parts.append(Part("swivel", "palm", (0.02, 0.03, -0.01), (0.02, 0.04, -0.01), (-1, 0, 0), (0, 1.4)))
    parts += digit("thumb", (0.02, 0.045, -0.01), (1, 1, 0), (0, 0, -1), (0.045, 0.03), "swivel")
    for label, y in zip(
        ("index", "middle", "ring", "little")[: fingers - 1], (0.03, 0.008, -0.014, -0.036), strict=False
    ):
        parts += digit(label, (0.095, y, 0), (1, 0, 0), (0, 1, 0), (0.04, 0.025, 0.02))
    return parts


def gripper():
    """Two fingers that face a third, midway between them."""
    parts = [Part("palm", None, (0, 0, 0), (0.08, 0, 0))]
    parts += digit("thumb", (0.09, 0, -0.07), (1, 0, 0), (0, -1, 0), (0.05, 0.04))
    for label, y in (("index", 0.025), ("middle", -0.025)):
        parts += digit(label, (0.09, y, 0), (1, 0, 0), (0, 1, 0), (0.05, 0.04))
    return parts


@dataclass
class Toy:
    parts: list[Part]
    side: str = "right"
    seed: int = 0
    unit: float = 1.0
    """The file's lengths per metre."""
    flip_axes: bool = False
    boxes: bool = False
    """Meshes that end at their joints, in place of capsules that overlap there."""
    names: dict = field(init=False)

    def __post_init__(self):
        rng = np.random.default_rng(self.seed)
        self.turn = Rotation.random(rng=rng).as_matrix() @ np.diag([1, 1 if self.side == "right" else -1, 1])
        self.names = {part.label: f"n{number}" for part, number in zip(self.parts, rng.permutation(99), strict=False)}
        self.signs = {part.label: rng.choice([-1, 1]) if self.flip_axes else 1 for part in self.parts}
        self.shuffled = [self.parts[index] for index in rng.permutation(len(self.parts))]
        self.by_label = {part.label: part for part in self.parts}

    def joint(self, label):
        return f"j_{self.names[label]}"

    def _vector(self, vector):
        return " ".join(map(str, self.turn @ vector * self.unit))

    def _offset(self, part):
        return self._vector(np.subtract(part.start, self.by_label[part.parent].start if part.parent else 0))

    def _axis_and_range(self, part):
        sign = self.signs[part.label]
        axis = sign * np.linalg.det(self.turn) * self.turn @ part.axis
        return " ".join(map(str, axis)), sorted(sign * np.array(part.span))

    def mesh(self, part):
        bone = np.subtract(part.end, part.start)
        if part.label == "palm":
            mesh = trimesh.creation.box(bounds=[(0, -0.045, -0.012), (0.085, 0.04, 0.012)])
        else:
            length = np.linalg.norm(bone)
            box = trimesh.creation.box([2 * RADIUS, 2 * RADIUS, length])
            mesh = box if self.boxes else trimesh.creation.capsule(length, RADIUS, count=(12, 12))
            mesh.apply_transform(trimesh.geometry.align_vectors([0, 0, 1], bone)).apply_translation(bone / 2)
        pose = np.eye(4)
        pose[:3, :3] = self.turn
        return mesh.apply_transform(pose)

    def write_urdf(self, folder: Path, suffix="stl", mesh_unit=None, effort=0.8, mimics=None, inertia=1e-6) -> Path:
        """Laid out as a ROS package. `mimics` maps a follower's label to its leader's, a ratio and an offset."""
        (folder / "meshes").mkdir(parents=True)
        (folder / "urdf").mkdir()
        text = '<robot name="toy">'
        for part in self.shuffled:
            name = self.names[part.label]
            self.mesh(part).apply_scale(mesh_unit or self.unit).export(folder / "meshes" / f"{name}.{suffix}")
            text += f"""<link name="{name}">
              <inertial><mass value="0.02"/>
                <inertia ixx="{inertia}" iyy="1e-6" izz="1e-6" ixy="0" ixz="0" iyz="0"/></inertial>
              <visual><geometry><mesh filename="package://toy/meshes/{name}.{suffix}"/></geometry></visual></link>"""
            if part.parent:
                axis, (lower, upper) = self._axis_and_range(part)
                leader, ratio, offset = (mimics or {}).get(part.label, (None, 0, 0))
                mimic = (
                    f'<mimic joint="{self.joint(leader)}" multiplier="{ratio}" offset="{offset}"/>' if leader else ""
                )
                text += f"""<joint name="{self.joint(part.label)}" type="revolute">
                  <parent link="{self.names[part.parent]}"/><child link="{name}"/><origin xyz="{self._offset(part)}"/>
                  <axis xyz="{axis}"/><limit lower="{lower}" upper="{upper}" effort="{effort}" velocity="3"/>{mimic}
                </joint>"""
        path = folder / "urdf" / "toy.urdf"
        path.write_text(text + "</robot>")
        return path

    def write_mjcf(self, folder: Path, sections="", inside=None) -> Path:
        """Of primitives. `sections` and the texts `inside` bodies may name joints as {label}."""

        def body(part):
            text = f'<body name="{self.names[part.label]}" pos="{self._offset(part)}">'
            if part.axis:
                axis, (lower, upper) = self._axis_and_range(part)
                text += f'<joint name="{self.joint(part.label)}" axis="{axis}" range="{lower} {upper}"/>'
            bone = self._vector(np.subtract(part.end, part.start))
            text += f'<geom type="capsule" size="{RADIUS * self.unit}" fromto="0 0 0 {bone}"/>'
            children = "".join(body(child) for child in self.shuffled if child.parent == part.label)
            return text + (inside or {}).get(part.label, "") + children + "</body>"

        text = f'<mujoco><compiler angle="radian"/><worldbody>{body(self.parts[0])}</worldbody>{sections}</mujoco>'
        path = folder / "toy.xml"
        path.write_text(text.format(**{label: self.joint(label) for label in self.names}))
        return path
