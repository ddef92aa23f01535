"""The main job."""

import spider_eig

result = spider_eig.retarget("pour_mug", hand="xhand")
result.save("runs/example", overwrite=True)
print("solved" if result.solved else result.metrics["reason"], result.ctrl.shape)
