"""Compile a maker's URDF or MJCF as shipped, working round what MuJoCo would refuse."""

from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import mujoco
import numpy as np
import trimesh

from spider_eig.errors import InputError
from spider_eig.hands.importing.meshes import LARGEST_LINK, body_surfaces, find_mesh, read_surface

# Metres. MuJoCo refuses a solid with no volume, such as a logo.
_FLAT = 1e-4


@dataclass(frozen=True)
class Description:
    path: Path
    model: mujoco.MjModel
    data: mujoco.MjData
    """Posed with every hinge and slide at zero."""
    is_urdf: bool
    surfaces: dict[int, trimesh.Trimesh]
    """By body, in the world."""
    unreadable: dict[int, str]
    """Bodies left without a surface, and why. That matters only inside the hand."""
    invalid_inertia: set[int]
    massless: set[int]
    """Bodies whose mass MuJoCo worked out from their shapes."""
    speed_limits: dict[str, float]
    pinned: dict[str, float]
    """Joints whose lower and upper limits are one figure, which MuJoCo refuses or takes for no limits."""
    includes: list[Path]
    notes: list[str]


def read_description(path: Path, scale: float | None = None) -> Description:
    try:
        root = ElementTree.parse(path).getroot()
        spec = _parse(path, root)
        notes = _scale_to_metres(spec, scale)
        pinned = _release_pinned(spec, root)
        failures = _embed_meshes(spec, path.absolute().parent, scale, notes)
        invalid = [body for body in spec.bodies if _replace_invalid_inertia(body)]
        colliding = [geom for geom in spec.geoms if geom.contype or geom.conaffinity]
        for geom in colliding:
            geom.contype = geom.conaffinity = 0  # Spares the compiler every convex hull.
        model = spec.compile()
        speeds = {
            joint.attrib["name"]: float(limit.get("velocity", 0))
            for joint in root.findall("joint")
            for limit in joint.findall("limit")
        }
    except (ElementTree.ParseError, OSError, ValueError) as error:
        raise InputError(f"Cannot read {path} as URDF or MJCF: {error}") from error
    data = mujoco.MjData(model)
    data.qpos[model.jnt_qposadr[model.jnt_type >= mujoco.mjtJoint.mjJNT_SLIDE.value]] = 0
    mujoco.mj_kinematics(model, data)
    surfaces = body_surfaces(model, data, {geom.id for geom in colliding})
    unreadable = {body.id: reason for body, reason in failures if body.id not in surfaces}
    notes += [f"Fitted a link without one of its meshes: {reason}." for body, reason in failures if body.id in surfaces]
    massless = {body.id for body in spec.bodies if not body.explicitinertial}
    invalid_ids, is_urdf = {body.id for body in invalid}, root.tag == "robot"
    includes = [path.parent / include.get("file", "") for include in root.iter("include")]
    return Description(
        path, model, data, is_urdf, surfaces, unreadable, invalid_ids, massless, speeds, pinned, includes, notes
    )


def _parse(path: Path, root: ElementTree.Element) -> mujoco.MjSpec:
    if root.tag == "robot":
        if any("xacro" in element.tag for element in root.iter()):
            raise ValueError("it holds xacro macros; expand them first, with `xacro FILE > hand.urdf`")
        # The parser itself drops visual shapes unless the file says otherwise.
        mesh_folder = next((c.get("meshdir", "") for c in root.findall("mujoco/compiler")), "")
        for block in root.findall("mujoco"):
            root.remove(block)
        options = {"discardvisual": "false", "strippath": "false", "meshdir": mesh_folder}
        ElementTree.SubElement(ElementTree.SubElement(root, "mujoco"), "compiler", options)
        spec = mujoco.MjSpec.from_string(ElementTree.tostring(root, encoding="unicode"))
    elif root.tag == "mujoco":
        spec = mujoco.MjSpec.from_file(str(path))
    else:
        raise ValueError(f"its top element is <{root.tag}>, not <robot> or <mujoco>")
    spec.compiler.fusestatic = spec.compiler.discardvisual = False
    spec.compiler.boundmass, spec.compiler.boundinertia = 1e-9, 1e-15
    for number, joint in enumerate(spec.joints):
        joint.name = joint.name or f"unnamed_joint{number}"
    # Textures may be missing, and the rest may name geoms whose meshes are.
    for coloured in (*spec.geoms, *spec.sites, *spec.meshes, *spec.tendons):
        coloured.material = ""
    for unused in (*spec.skins, *spec.materials, *spec.textures, *spec.sensors, *spec.keys, *spec.pairs):
        spec.delete(unused)
    return spec


def _scale_to_metres(spec: mujoco.MjSpec, scale: float | None) -> list[str]:
    offsets = [length for body in spec.bodies if (length := np.linalg.norm(body.pos)) > 0]
    guessed = scale is None and bool(offsets) and np.median(offsets) > LARGEST_LINK
    factor = 0.001 if guessed else scale or 1.0
    for item in (*spec.bodies, *spec.frames, *spec.joints, *spec.geoms, *spec.sites):
        item.pos *= factor
    for shape in (*spec.geoms, *spec.sites):
        shape.size *= factor
        shape.fromto *= factor
    for body in spec.bodies:
        body.ipos *= factor
    for joint in spec.joints:
        if joint.type == mujoco.mjtJoint.mjJNT_SLIDE:
            joint.range *= factor
    return ["The file's lengths were taken for millimetres."] if guessed else []


def _release_pinned(spec: mujoco.MjSpec, root: ElementTree.Element) -> dict[str, float]:
    """Take the limits off joints that they pin, so that the file compiles. Returns each one's angle."""
    # In MJCF, and for a URDF's continuous joints, 0 to 0 stands for no limits.
    bounded = {j.get("name") for j in root.findall("joint/limit[@lower][@upper]/..") if j.get("type") != "continuous"}
    pinned = {}
    for joint in spec.joints:
        lower, upper = joint.range
        unlimited = joint.limited == mujoco.mjtLimited.mjLIMITED_FALSE
        if lower == upper and (joint.name in bounded or (lower and not unlimited)):
            in_degrees = joint.compiler.degree and joint.type == mujoco.mjtJoint.mjJNT_HINGE
            pinned[joint.name] = float(np.radians(lower) if in_degrees else lower)
            joint.limited = mujoco.mjtLimited.mjLIMITED_FALSE
    return pinned


def _embed_meshes(
    spec: mujoco.MjSpec, folder: Path, scale: float | None, notes: list[str]
) -> list[tuple[mujoco.MjsBody, str]]:
    """Hand MuJoCo each mesh's triangles, so that any format works. Returns the bodies that lost a geom, and why."""
    failures, read = [], {}
    for mesh in [mesh for mesh in spec.meshes if mesh.file]:
        try:
            if (path := find_mesh(mesh.file, folder, mesh.compiler.meshdir)) is None:
                raise InputError(f"the mesh {mesh.file} is not in or near {folder}")
            read[mesh.name] = read_surface(path)
        except InputError as error:
            for geom in [geom for geom in spec.geoms if geom.meshname == mesh.name]:
                failures.append((geom.parent, str(error)))
                spec.delete(geom)
            spec.delete(mesh)
    sizes = [np.abs(surface.extents * spec.mesh(name).scale).max() for name, surface in read.items()]
    guessed = scale is None and bool(sizes) and np.median(sizes) > LARGEST_LINK
    notes += ["The meshes were taken to be in millimetres."] if guessed else []
    for name, surface in read.items():
        mesh = spec.mesh(name)
        mesh.file = mesh.content_type = ""
        mesh.scale *= 0.001 if guessed else scale or 1.0
        mesh.uservert, mesh.userface = surface.vertices.ravel(), surface.faces.ravel()
        if np.linalg.eigvalsh(np.cov((surface.vertices * mesh.scale).T))[0] < _FLAT**2:
            mesh.inertia = mujoco.mjtMeshInertia.mjMESH_INERTIA_SHELL
    return failures


def _replace_invalid_inertia(body: mujoco.MjsBody) -> bool:
    """Put a stand-in, good enough to compile, for an inertia that no real part has."""
    if not body.explicitinertial:
        return False
    xx, yy, zz, xy, xz, yz = body.fullinertia
    moments = np.sort(body.inertia if np.isnan(xx) else np.linalg.eigvalsh([[xx, xy, xz], [xy, yy, yz], [xz, yz, zz]]))
    if moments[0] > 1e-14 and moments[2] <= min(moments[0] + moments[1], body.mass * LARGEST_LINK**2):
        return False
    body.fullinertia[0], body.inertia = np.nan, np.full(3, body.mass * 1e-5)
    return True
