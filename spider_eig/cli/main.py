"""The `spider-eig` entry point."""

import gc
import sys
from collections.abc import Sequence
from typing import NoReturn

import tyro

from spider_eig.cli.add_hand import AddHand
from spider_eig.cli.bench import Bench
from spider_eig.cli.check import Check
from spider_eig.cli.compare import Compare
from spider_eig.cli.export import Export
from spider_eig.cli.fit_prior import FitPrior
from spider_eig.cli.import_clips import Import
from spider_eig.cli.report import Report
from spider_eig.cli.retarget import Retarget
from spider_eig.cli.score import Score
from spider_eig.cli.view import View
from spider_eig.errors import InputError

# Each command is a frozen dataclass whose `run` returns the exit status.
COMMANDS: dict[str, type] = {
    "retarget": Retarget,
    "score": Score,
    "bench": Bench,
    "compare": Compare,
    "report": Report,
    "check": Check,
    "import": Import,
    "add-hand": AddHand,
    "fit-prior": FitPrior,
    "view": View,
    "export": Export,
}


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        command = tyro.extras.subcommand_cli_from_dict(
            dict(COMMANDS),
            prog="spider-eig",
            description="Turn a recording of a human hand into robot-hand controls that replay in MuJoCo.",
            args=arguments,
        )
        return command.run()
    except (InputError, OSError) as error:
        print(f"spider-eig: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def program() -> NoReturn:
    status = main()
    # On the way out Python would spend a third of a second looking for garbage in JAX and Matplotlib.
    gc.freeze()
    sys.exit(status)
