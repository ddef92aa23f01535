"""From a maker's description to fitted hands."""

from collections.abc import Callable
from dataclasses import replace
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

import numpy as np

from spider_eig.anatomy import Side
from spider_eig.errors import InputError
from spider_eig.hands.importing.description import Description, read_description
from spider_eig.hands.importing.fitted import FittedHand, open_in_palm_frame
from spider_eig.hands.importing.layout import Layout, find_layouts, pad_directions
from spider_eig.hands.importing.links import Link, merge_links
from spider_eig.hands.importing.manifest import Manifest
from spider_eig.hands.importing.motors import find_motors
from spider_eig.hands.importing.shapes import Shape, distances, fit_shapes
from spider_eig.hands.importing.skin import SPACING, Skin, find_skins
from spider_eig.hands.importing.transmission import Transmission, find_transmission
from spider_eig.hands.importing.tree import HandTree, find_hands

# Metres behind the wrist landmark at which the hand ends and a forearm begins.
_WRIST_END = -0.07
# A link gets no shape of its own if less than this area, in square metres, stands this far out of the others.
_LEAST_AREA, _STANDS_OUT = 7e-4, 0.003


def import_hands(paths: list[Path], manifest: Manifest) -> dict[Side, FittedHand]:
    """Every hand in the files: at most one of each side."""
    # The slow fits wait until every file has passed its checks.
    found: dict[Side, Callable[[], FittedHand]] = {}
    descriptions = [read_description(path, manifest.scale) for path in paths]
    _check_joint_names(descriptions, manifest)
    for description in descriptions:
        for tree in find_hands(description, manifest.palm):
            links, link_of_body = merge_links(description, tree)
            notes = description.notes + _mass_notes(description, tree)
            transmission = find_transmission(description.model, [link.joint for link in links[1:]], manifest, notes)
            for layout in find_layouts(links, [link_of_body[body] for body in tree.distals], transmission, manifest):
                if layout.side in found:
                    raise InputError(f"Found two {layout.side} hands. Give one file, or name the `palm` in a manifest.")
                found[layout.side] = partial(_fit, description, links, transmission, layout, manifest, list(notes))
    return {side: found[side]() for side in sorted(found, reverse=True)}


def _fit(
    description: Description,
    links: list[Link],
    transmission: Transmission,
    layout: Layout,
    manifest: Manifest,
    notes: list[str],
) -> FittedHand:
    model = description.model
    companions = [
        read_description(description.path.parent / name.replace("{side}", layout.side), manifest.scale)
        for name in manifest.gains
    ]
    motors, passives = find_motors(description, companions, transmission, manifest, notes)
    chains = [finger.digit.chain for finger in layout.fingers.values()]
    groups = [*chains, [index for index in range(len(links)) if not any(index in chain for chain in chains)]]
    pads = pad_directions(links, layout) @ layout.palm_frame[:3, :3]
    skins = find_skins(links, open_in_palm_frame(links, layout), pads, groups)
    if 0 not in skins:
        raise InputError(f"The palm, {links[0].name}, has no shape to fit.")
    if not (kept := skins[0].points[:, 0] > _WRIST_END).all():
        skins[0] = replace(skins[0], points=skins[0].points[kept], on_pad=skins[0].on_pad[kept])
        notes.append(
            f"What lies over {-100 * _WRIST_END:g} cm behind the wrist was taken for a forearm and has no shape."
        )
    shapes = _fit_links(skins, {chain[-1] for chain in chains})
    names = {link.joint: model.joint(link.joint).name for link in links[1:]}
    base = next(iter(links[0].frames))
    return FittedHand(links, names, transmission, motors, passives, layout, skins, shapes, base, notes)


def _fit_links(skins: dict[int, Skin], distals: set[int]) -> dict[int, list[Shape]]:
    """Large links first, so that small ones hidden inside them can be skipped."""
    shapes: dict[int, list[Shape]] = {}
    for index in sorted(skins, key=lambda index: (index != 0, -len(skins[index].points))):
        others = [shape for fitted in shapes.values() for shape in fitted]
        if index and index not in distals:
            exposed = np.count_nonzero(distances(others, skins[index].points) > _STANDS_OUT) * SPACING**2
            if exposed < _LEAST_AREA:
                continue
        shapes[index] = fit_shapes(skins[index], is_palm=index == 0, is_tip=index in distals)
    return shapes


def _mass_notes(description: Description, tree: HandTree) -> list[str]:
    shaped = set(tree.bodies) & set(description.surfaces)
    notes = []
    if invalid := shaped & description.invalid_inertia:
        notes.append(f"Links with an impossible inertia ({len(invalid)}): assumed their mass fills their hull evenly.")
    if description.is_urdf and (massless := shaped & description.massless):
        notes.append(f"Links with no mass ({len(massless)}): assumed their collision shapes are as dense as water.")
    return notes


def _check_joint_names(descriptions: list[Description], manifest: Manifest) -> None:
    names = [source.model.joint(joint).name for source in descriptions for joint in range(source.model.njnt)]
    for pattern in (*manifest.torque_limits, *manifest.speed_limits, *manifest.ranges, *manifest.couplings):
        if not any(fnmatchcase(name, pattern) for name in names):
            raise InputError(f"The manifest names the joint '{pattern}'. The joints are: {', '.join(names)}.")
