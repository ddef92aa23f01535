"""The public names. Import them from `spider_eig`, which reads this list without running it.

`name as name` tells type checkers that the name is exported.
"""

from spider_eig.clips.build import make_clip as make_clip
from spider_eig.clips.clip import Clip as Clip
from spider_eig.clips.conventions import mirror_clip as mirror_clip
from spider_eig.clips.files import load_clip as load_clip
from spider_eig.clips.files import save_clip as save_clip
from spider_eig.clips.fixes import ClipFixes as ClipFixes
from spider_eig.clips.importers.table import read_table as read_table
from spider_eig.clips.importers.tables.options import TableFixes as TableFixes
from spider_eig.clips.importers.tables.options import TableOptions as TableOptions
from spider_eig.errors import InputError as InputError
from spider_eig.hands.hand import Hand as Hand
from spider_eig.hands.hand import built_in_hands as built_in_hands
from spider_eig.hands.hand import load_hand as load_hand
from spider_eig.outputs.exports.exporting import export as export
from spider_eig.outputs.exports.options import ExportOptions as ExportOptions
from spider_eig.outputs.new_hand import add_hand as add_hand
from spider_eig.outputs.result import Result as Result
from spider_eig.outputs.result import load_result as load_result
from spider_eig.outputs.viewing.viewer import view as view
from spider_eig.priors.corpus import find_sources as find_sources
from spider_eig.priors.fit import fit_prior as fit_prior
from spider_eig.priors.prior import Prior as Prior
from spider_eig.priors.prior import load_prior as load_prior
from spider_eig.priors.prior import save_prior as save_prior
from spider_eig.retargeting import retarget as retarget
from spider_eig.scenes.costs import Steps as Steps
from spider_eig.scoring import score as score
from spider_eig.search.anchored.config import AnchoredConfig as AnchoredConfig
from spider_eig.search.noise import EigenNoise as EigenNoise
from spider_eig.search.noise import fit_noise as fit_noise
from spider_eig.search.presets import Noise as Noise
from spider_eig.search.presets import preset as preset
from spider_eig.search.settings import Protocol as Protocol
from spider_eig.search.settings import Settings as Settings
from spider_eig.studies.plan import make_plan as make_plan
from spider_eig.studies.runner import run_study as run_study
from spider_eig.studies.study import Group as Group
from spider_eig.studies.study import load_study as load_study
