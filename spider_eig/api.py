"""The public names. Import them from `spider_eig`."""

from spider_eig.clips.build import make_clip
from spider_eig.clips.clip import Clip
from spider_eig.clips.conventions import mirror_clip
from spider_eig.clips.files import load_clip, save_clip
from spider_eig.clips.fixes import ClipFixes
from spider_eig.errors import InputError
from spider_eig.hands.hand import Hand, built_in_hands, load_hand
from spider_eig.outputs.result import Result, load_result
from spider_eig.priors.prior import Prior, load_prior
from spider_eig.retargeting import retarget
from spider_eig.scenes.costs import Steps
from spider_eig.scoring import score
from spider_eig.search.noise import EigenNoise, fit_noise
from spider_eig.search.presets import Noise, preset
from spider_eig.search.settings import Protocol, Settings

__all__ = [
    "Clip",
    "ClipFixes",
    "EigenNoise",
    "Hand",
    "InputError",
    "Noise",
    "Prior",
    "Protocol",
    "Result",
    "Settings",
    "Steps",
    "built_in_hands",
    "fit_noise",
    "load_clip",
    "load_hand",
    "load_prior",
    "load_result",
    "make_clip",
    "mirror_clip",
    "preset",
    "retarget",
    "save_clip",
    "score",
]
