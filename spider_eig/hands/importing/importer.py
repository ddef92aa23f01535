"""From a maker's description to each hand's mechanism."""

from fnmatch import fnmatchcase
from pathlib import Path

from spider_eig.anatomy import SIDES, Side
from spider_eig.errors import InputError
from spider_eig.hands.importing.description import Description, read_description
from spider_eig.hands.importing.layout import find_layouts
from spider_eig.hands.importing.links import LEAST_MASS, merge_links
from spider_eig.hands.importing.manifest import Manifest
from spider_eig.hands.importing.mechanism import Mechanism
from spider_eig.hands.importing.motors import find_motors
from spider_eig.hands.importing.transmission import find_transmission
from spider_eig.hands.importing.tree import HandTree, find_hands


def find_mechanisms(paths: list[Path], manifest: Manifest) -> dict[Side, Mechanism]:
    """Every hand in the files: at most one of each side."""
    descriptions = [read_description(path, manifest.scale) for path in paths]
    _check_joint_names(descriptions, manifest)
    found: dict[Side, Mechanism] = {}
    for description in descriptions:
        for tree in find_hands(description, manifest.palm):
            for hand in _mechanisms(description, tree, manifest):
                if found.setdefault(hand.layout.side, hand) is not hand:
                    raise InputError(
                        f"Found two {hand.layout.side} hands. Give one file, or name the `palm` in a manifest."
                    )
    return {side: found[side] for side in SIDES if side in found}


def _mechanisms(description: Description, tree: HandTree, manifest: Manifest) -> list[Mechanism]:
    links, link_of_body = merge_links(description, tree)
    if links[0].surface is None:
        raise InputError(f"The palm, {links[0].name}, has no shape to fit.")
    names = {link.joint: description.model.joint(link.joint).name for link in links[1:]}
    notes = description.notes + _mass_notes(description, tree)
    transmission = find_transmission(description, list(names), manifest, notes)
    hands = []
    for layout in find_layouts(links, [link_of_body[body] for body in tree.distals], transmission, manifest):
        files = [description.path.parent / name.replace("{side}", layout.side) for name in manifest.gains]
        companions = [read_description(file, manifest.scale) for file in files]
        own_notes = list(notes)
        motors, passives = find_motors(description, companions, transmission, manifest, own_notes)
        read = [file for source in (description, *companions) for file in (source.path, *source.includes)]
        hands.append(Mechanism(links, names, transmission, motors, passives, layout, own_notes, read))
    return hands


def _mass_notes(description: Description, tree: HandTree) -> list[str]:
    masses = description.model.body_mass
    shaped = {body for body in tree.bodies if body in description.surfaces and masses[body] > LEAST_MASS}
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
