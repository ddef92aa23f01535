"""A hand as rigid links with one joint each. All geometry is in the description's world, with the joints at zero."""

from dataclasses import dataclass

import mujoco
import numpy as np
import trimesh
from jaxtyping import Float
from trimesh.transformations import rotation_matrix, translation_matrix

from spider_eig.errors import InputError
from spider_eig.hands.importing.description import Description
from spider_eig.hands.importing.meshes import joined, pose_matrix
from spider_eig.hands.importing.tree import HandTree

# A link that moves needs some inertia; makers give next to none to the inner link of a two-axis joint.
LEAST_MASS, _LEAST_MOMENT = 1e-6, 1e-11


@dataclass(frozen=True)
class Link:
    name: str
    parent: int
    """An index into the hand's links; the palm is link 0 and has -1."""
    joint: int
    """The joint's id in the description; the palm has -1."""
    slides: bool
    axis: Float[np.ndarray, "3"]
    frame: Float[np.ndarray, "4 4"]
    """The maker's orientation, with the origin on the joint."""
    mass: float
    centre: Float[np.ndarray, "3"]
    inertia: Float[np.ndarray, "3 3"]
    surface: trimesh.Trimesh | None
    frames: dict[str, Float[np.ndarray, "4 4"]]
    """The maker's bodies and sites that were merged into this link, the topmost body first."""

    @property
    def anchor(self) -> Float[np.ndarray, "3"]:
        return self.frame[:3, 3]

    def motion(self, angle: float) -> Float[np.ndarray, "4 4"]:
        """How its own joint moves it."""
        return translation_matrix(angle * self.axis) if self.slides else rotation_matrix(angle, self.axis, self.anchor)


def merge_links(description: Description, tree: HandTree) -> tuple[list[Link], dict[int, int]]:
    """One link per joint, parents first, with fixed bodies merged in. Also returns each body's link."""
    model, data = description.model, description.data
    owner: dict[int, int] = {}
    heads = [(tree.palm, -1, -1)]
    for body in tree.bodies:
        owner[body] = owner.get(model.body_parentid[body], 0)
        for joint in np.flatnonzero(model.jnt_bodyid == body).tolist() if body > tree.palm else []:
            if model.jnt_type[joint] < mujoco.mjtJoint.mjJNT_SLIDE.value:
                raise InputError(f"The link {model.body(body).name} has a ball joint; only hinges and slides work.")
            heads.append((body, joint, owner[body]))
            owner[body] = len(heads) - 1
    links = []
    for index, (body, joint, parent) in enumerate(heads):
        members = [member for member in tree.bodies if owner[member] == index]
        surfaces = [description.surfaces[member] for member in members if member in description.surfaces]
        anchor = data.xanchor[joint] if index else data.xpos[body]
        frames = {model.body(m).name or f"body{m}": pose_matrix(data.xpos[m], data.xmat[m]) for m in members}
        for site in np.flatnonzero(np.isin(model.site_bodyid, members)):
            frames[model.site(site).name or f"site{site}"] = pose_matrix(data.site_xpos[site], data.site_xmat[site])
        links.append(
            Link(
                model.body(body).name if members and model.body(body).name else f"link{index}",
                parent,
                joint,
                bool(index and model.jnt_type[joint] == mujoco.mjtJoint.mjJNT_SLIDE.value),
                data.xaxis[joint].copy(),
                pose_matrix(anchor, data.xmat[body]),
                *_mass_properties(description, members, anchor),
                joined(surfaces) if surfaces else None,
                frames,
            )
        )
    return links, owner


def _mass_properties(
    description: Description, bodies: list[int], anchor: np.ndarray
) -> tuple[float, np.ndarray, np.ndarray]:
    masses, centres = description.model.body_mass[bodies], description.data.xipos[bodies]
    if masses.sum() < LEAST_MASS:
        return LEAST_MASS, anchor.copy(), _LEAST_MOMENT * np.eye(3)
    centre = np.average(centres, axis=0, weights=masses)
    inertia = _LEAST_MOMENT * np.eye(3)
    for body, mass, offset in zip(bodies, masses, centres - centre, strict=True):
        inertia += _own_inertia(description, body) + mass * (offset @ offset * np.eye(3) - np.outer(offset, offset))
    return float(masses.sum()), centre, inertia


def _own_inertia(description: Description, body: int) -> np.ndarray:
    if body in description.invalid_inertia and body in description.surfaces:
        solid = description.surfaces[body].convex_hull
        if solid.volume > 1e-10:
            return solid.moment_inertia * description.model.body_mass[body] / solid.mass
    axes = description.data.ximat[body].reshape(3, 3)
    return axes @ np.diag(description.model.body_inertia[body]) @ axes.T


def chain_to(links: list[Link], link: int) -> list[int]:
    """The jointed links from the palm out to this one."""
    return [*chain_to(links, links[link].parent), link] if link else []


def motions(links: list[Link], angles: Float[np.ndarray, " link"]) -> Float[np.ndarray, "link 4 4"]:
    """How each link moves away from the zero pose."""
    moved = [np.eye(4)]
    for link, angle in zip(links[1:], angles[1:], strict=True):
        moved.append(moved[link.parent] @ link.motion(angle))
    return np.array(moved)


def carry(pose: Float[np.ndarray, "4 4"], points: Float[np.ndarray, "*n 3"]) -> Float[np.ndarray, "*n 3"]:
    return points @ pose[:3, :3].T + pose[:3, 3]
