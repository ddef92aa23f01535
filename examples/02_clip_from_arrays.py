"""Your own recording. Here the arrays come from a scripted task."""

import spider_eig

source = spider_eig.load_clip("wipe_board")
clip = spider_eig.make_clip(
    fps=30,
    right_hand=source.hands["right"][:70],  # (frames, 21, 3), or the wrist and five tips
    object_pose=source.object_pose[:70, 0],  # (frames, 7), or 4x4 matrices
    object_mesh=source.meshes[0],  # or a path
    object_mass=0.06,
)
result = spider_eig.retarget(spider_eig.mirror_clip(clip), hand="schunk")
print("solved" if result.solved else result.metrics["reason"], list(result.human))
