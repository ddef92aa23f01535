"""Find the hands in a description, and their digits, from the tree's shape and size alone."""

from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np

from spider_eig.errors import InputError
from spider_eig.hands.importing.description import Description

# Metres between a hand's farthest joints. A torso has three or more limbs too, but they are longer.
_LARGEST_HAND = 0.45


@dataclass(frozen=True)
class HandTree:
    palm: int
    """The body that all digits branch from."""
    bodies: list[int]
    """Parents first, from the palm's topmost fixed mount that still belongs to the hand."""
    distals: list[int]
    """Each digit's last jointed body."""


def find_hands(description: Description, palm_pattern: str | None) -> list[HandTree]:
    model = description.model
    below: list[list[int]] = [[] for _ in range(model.nbody)]
    for body in range(1, model.nbody):
        for ancestor in _lineage(description, body)[1:]:
            below[ancestor].append(body)
    distals = {body: _distals(description, body, below) for body in range(1, model.nbody)}
    if palm_pattern is not None:
        named = [body for body in distals if fnmatchcase(model.body(body).name, palm_pattern)]
        palms = [body for body in named if 3 <= len(distals[body]) <= 5]
        if not palms:
            raise InputError(f"No link of {description.path} is named '{palm_pattern}' and carries 3 to 5 fingers.")
    else:
        palms = [body for body, ends in distals.items() if _is_palm(description, body, ends, below)]
    palms = [palm for palm in palms if not any(palm in below[other] for other in palms)]
    if not palms:
        raise InputError(
            f"Found no hand in {description.path}: no link carries 3 to 5 jointed fingers within {_LARGEST_HAND} m. "
            "A manifest can name the `palm`, or give the file's `scale`."
        )
    return [_with_mount(description, palm, below[palm], distals[palm]) for palm in palms]


def _lineage(description: Description, body: int) -> list[int]:
    """The body, then its ancestors, short of the world."""
    return [body, *_lineage(description, int(description.model.body_parentid[body]))] if body else []


def _distals(description: Description, palm: int, below: list[list[int]]) -> list[int]:
    model, data = description.model, description.data
    jointed = {body for body in below[palm] if model.body_jntnum[body]}
    reach = {body: np.linalg.norm(data.xipos[body] - data.xpos[palm]) for body in jointed}
    ends, long = [], []
    for body in sorted(body for body in jointed if jointed.isdisjoint(below[body])):
        carrier = int(model.body_weldid[model.body_parentid[body]])
        if carrier not in jointed:
            ends.append(body)
        # Of the last links that hang from one finger link, the farthest out is the fingertip; the others are rods.
        elif not any(reach[other] > reach[body] for other in jointed.intersection(below[carrier])):
            long.append(body)
    # A single link on the palm is a rod too, beside enough longer digits.
    return long if len(long) >= 3 and len(long + ends) > 5 else sorted(long + ends)


def _is_palm(description: Description, body: int, distals: list[int], below: list[list[int]]) -> bool:
    if not 3 <= len(distals) <= 5 or any(set(distals) <= set(below[other]) for other in below[body]):
        return False
    anchors = description.data.xanchor[np.isin(description.model.jnt_bodyid, below[body])]
    return bool(np.linalg.norm(anchors[:, None] - anchors, axis=-1).max() < _LARGEST_HAND)


def _with_mount(description: Description, palm: int, descendants: list[int], distals: list[int]) -> HandTree:
    """Take in the flange above the palm, and stop at a wrist joint or a forearm."""
    model, data = description.model, description.data
    bodies = [palm, *descendants]
    anchors = data.xanchor[np.isin(model.jnt_bodyid, descendants)]
    centre = anchors.mean(axis=0)
    reach = 2.5 * np.linalg.norm(anchors - centre, axis=1).max()
    for mount in _lineage(description, palm)[1:]:
        surface = description.surfaces.get(mount)
        points = data.xpos[[mount]] if surface is None else surface.vertices
        is_arm = model.body_jntnum[mount] or model.body_jntnum[bodies[0]] or mount in description.unreadable
        if is_arm or np.linalg.norm(points - centre, axis=1).max() > reach:
            break
        bodies.insert(0, mount)
    for body in bodies:
        if body in description.unreadable:
            raise InputError(
                f"The link {model.body(body).name} has no surface: {description.unreadable[body].rstrip('.')}."
            )
    return HandTree(palm, bodies, distals)
