"""Pictures of a result from MuJoCo's renderer, with no display."""

import contextlib
import importlib
import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import mujoco
import numpy as np
from jaxtyping import UInt8

from spider_eig.errors import InputError
from spider_eig.outputs.result import Result
from spider_eig.outputs.viewing.bones import bones
from spider_eig.outputs.viewing.look import BONE_RADIUS, COLOURS, FIELD_OF_VIEW, OPACITY, viewpoint

RgbImage = UInt8[np.ndarray, "height width 3"]
_PROBE = "import mujoco; context = mujoco.GLContext(8, 8); context.make_current(); "
_PROBE += "mujoco.MjrContext(mujoco.MjSpec().compile(), 100)"
_OBJECT_GROUP = 1
_SHADOWLESS = mujoco.mjtCatBit.mjCAT_DECOR


@cache
def gl_backend() -> str:
    """Each is tried in a process of its own: PyOpenGL binds to one for good, and a broken driver can crash."""
    chosen = os.environ.get("MUJOCO_GL", "").lower().strip()
    usual = {"linux": ["egl", "osmesa"], "darwin": ["cgl"]}.get(sys.platform, ["glfw"])
    candidates = [chosen] if chosen in ("egl", "osmesa", "cgl", "glfw") else usual
    for backend in candidates:
        probe = subprocess.run(
            [sys.executable, "-P", "-c", _PROBE], env=os.environ | {"MUJOCO_GL": backend}, capture_output=True
        )
        if probe.returncode == 0:
            return backend
    raise InputError(
        f"A video needs OpenGL, and {' or '.join(candidates)} could not be started. On Debian or Ubuntu run "
        "`sudo apt install libosmesa6`, or `sudo apt install libegl1` beside a GPU's driver, and leave MUJOCO_GL "
        "unset. `--format html` needs neither."
    )


@contextlib.contextmanager
def opengl() -> Iterator[None]:
    """Cameras are made and used inside this."""
    # `mujoco.GLContext` was fixed when mujoco was imported, to one that needs a display.
    context = importlib.import_module(f"mujoco.{gl_backend()}").GLContext(8, 8)
    try:
        context.make_current()
        yield
    finally:
        context.free()


class Camera:
    """A fixed view of one result. `ghosts` adds the human's hand and the recorded objects."""

    def __init__(self, result: Result, width: int, height: int, ghosts: bool = True) -> None:
        self._result, self._ghosts, self._bones = result, ghosts, bones(result.human)
        self._objects = [f"object{index}" for index in range(result.object_pose.shape[1])]
        self._model = _dressed(result.scene_xml, self._objects, width, height)
        self._data, self._scene = mujoco.MjData(self._model), mujoco.MjvScene(self._model, 2 * self._model.ngeom + 100)
        self._scene.flags[mujoco.mjtRndFlag.mjRND_REFLECTION] = False
        self._everything, self._only_objects = mujoco.MjvOption(), mujoco.MjvOption()
        self._only_objects.geomgroup = np.arange(len(self._only_objects.geomgroup)) == _OBJECT_GROUP
        self._everything.sitegroup = self._only_objects.sitegroup = 0
        self._camera = self._aim(width / height)
        self._viewport = mujoco.MjrRect(0, 0, width, height)
        self._context = mujoco.MjrContext(self._model, mujoco.mjtFontScale.mjFONTSCALE_100)

    def __enter__(self) -> "Camera":
        return self

    def __exit__(self, *_: Any) -> None:
        self._context.free()

    def picture(self, row: int) -> RgbImage:
        model, data = self._model, self._data
        data.qpos = self._result.qpos[row]
        mujoco.mj_kinematics(model, data)
        mujoco.mj_comPos(model, data)
        mujoco.mj_camlight(model, data)
        mujoco.mjv_updateScene(
            model, data, self._everything, None, self._camera, mujoco.mjtCatBit.mjCAT_ALL, self._scene
        )
        # The table is the first geom, and would shade itself in stripes.
        self._scene.geoms[0].category = _SHADOWLESS
        if self._ghosts:
            self._add_ghosts(row)
        pixels = np.empty((self._viewport.height, self._viewport.width, 3), np.uint8)
        mujoco.mjr_setBuffer(mujoco.mjtFramebuffer.mjFB_OFFSCREEN, self._context)
        mujoco.mjr_render(self._viewport, self._scene, self._context)
        mujoco.mjr_readPixels(pixels, None, self._viewport, self._context)
        return pixels[::-1]

    def _pose_as_recorded(self, row: int) -> None:
        for name, pose in zip(self._objects, self._result.object_pose[row], strict=True):
            self._data.joint(self._model.body(name).jntadr[0]).qpos = pose
        mujoco.mj_kinematics(self._model, self._data)

    def _add_ghosts(self, row: int) -> None:
        scene, first = self._scene, self._scene.ngeom
        self._pose_as_recorded(row)
        dynamic = mujoco.mjtCatBit.mjCAT_DYNAMIC
        mujoco.mjv_addGeoms(self._model, self._data, self._only_objects, mujoco.MjvPerturb(), dynamic, scene)
        for index in range(first, scene.ngeom):
            scene.geoms[index].rgba = [*COLOURS["reference"], OPACITY["reference"]]
        capsule, colour = mujoco.mjtGeom.mjGEOM_CAPSULE, np.array([*COLOURS["human"], OPACITY["human"]], np.float32)
        for ends in self._bones[row].astype(float):
            mujoco.mjv_initGeom(scene.geoms[scene.ngeom], capsule, np.zeros(3), np.zeros(3), np.eye(3).ravel(), colour)
            mujoco.mjv_connector(scene.geoms[scene.ngeom], capsule, BONE_RADIUS, *ends)
            scene.ngeom += 1
        for index in range(first, scene.ngeom):
            scene.geoms[index].category = _SHADOWLESS

    def _aim(self, aspect: float) -> mujoco.MjvCamera:
        rows, centres = range(0, len(self._result.time), 10), []
        for row in rows:
            self._pose_as_recorded(row)
            centres.append(self._data.geom_xpos[self._model.geom_group == _OBJECT_GROUP])
        human = {side: keypoints[rows] for side, keypoints in self._result.human.items()}
        target, eye = viewpoint(human, np.array(centres), aspect)
        camera, (x, y, z) = mujoco.MjvCamera(), target - eye
        camera.lookat, camera.distance = target, np.linalg.norm(target - eye)
        camera.azimuth, camera.elevation = np.degrees([np.arctan2(y, x), np.arctan2(z, np.hypot(x, y))])
        self._model.light_pos[:] = target - 2 * self._model.light_dir
        self._model.stat.center, self._model.stat.extent = target, camera.distance
        return camera


def _dressed(scene_xml: str, objects: Sequence[str], width: int, height: int) -> mujoco.MjModel:
    """A copy of the scene, lit and coloured for the camera."""
    model = mujoco.MjModel.from_xml_string(scene_xml)
    of_object = np.isin(model.geom_bodyid, [model.body(name).id for name in objects])
    model.geom_group[:] = _OBJECT_GROUP * of_object
    model.geom_rgba[:, :3] = np.where(of_object[:, None], COLOURS["object"], COLOURS["robot"])
    model.geom_rgba[model.body_weldid[model.geom_bodyid] == 0, :3] = COLOURS["supports"]
    table = model.geom_type == mujoco.mjtGeom.mjGEOM_PLANE
    model.geom_rgba[table], model.geom_size[table] = [1, 1, 1, 1], [10, 10, 20]
    model.light_type[:], model.light_diffuse[:], model.light_specular[:] = (
        mujoco.mjtLightType.mjLIGHT_DIRECTIONAL,
        0.3,
        0,
    )
    visual = model.vis
    visual.headlight.ambient, visual.headlight.diffuse, visual.headlight.specular = [0.42] * 3, [0.5] * 3, [0.1] * 3
    visual.global_.offwidth, visual.global_.offheight = width, height
    visual.global_.fovy = np.degrees(FIELD_OF_VIEW)
    # MuJoCo's defaults are several times slower without a GPU.
    visual.quality.shadowsize, visual.quality.numslices, visual.quality.numstacks = 1024, 16, 8
    visual.map.shadowclip = 0.6
    return model
