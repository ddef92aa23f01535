"""What a recipe returns."""

from typing import NamedTuple

import numpy as np
from jaxtyping import Float

from spider_eig.physics.interface import State
from spider_eig.scenes.scene import Scene


class Solution(NamedTuple):
    scene: Scene
    """With any lead-in that the recipe added."""
    start: State
    controls: Float[np.ndarray, "steps nu"]
