"""The picture in a result folder: how the object tracked, and how the search went."""

from pathlib import Path
from typing import Any

import numpy as np
from jaxtyping import Float
from matplotlib.figure import Figure

from spider_eig.outputs.ownership import SUMMARY_DPI, SUMMARY_WIDTH
from spider_eig.scenes.success import FOLLOWS, TIGHT


def draw_summary(
    time: Float[np.ndarray, " steps"],
    errors: Float[np.ndarray, "steps objects 2"],
    search_costs: Float[np.ndarray, " batches"],
    metrics: dict[str, Any],
    path: Path,
) -> None:
    figure = Figure(figsize=(SUMMARY_WIDTH, 3.4), dpi=SUMMARY_DPI)
    position, rotation, search = figure.subplots(1, 3)
    figure.subplots_adjust(left=0.06, right=0.985, bottom=0.15, top=0.86, wspace=0.27)
    panels = (position, 100, "position error (cm)"), (rotation, 180 / np.pi, "rotation error (degrees)")
    for column, (axes, scale, label) in enumerate(panels):
        for index in range(errors.shape[1]):
            axes.plot(time, scale * errors[:, index, column], label=f"object {index}")
        axes.axhline(scale * FOLLOWS[column], color="tab:red", linestyle="--", linewidth=1, label="solved, on average")
        axes.axhline(scale * TIGHT[column], color="tab:green", linestyle=":", linewidth=1, label="tight, on average")
        axes.set(xlabel="clip time (s)", ylabel=label, ylim=(0, None))
    position.legend(loc="upper left", fontsize=8)
    search.plot(np.arange(1, len(search_costs) + 1), search_costs, marker=".")
    search.set(xlabel="batch of candidates", ylabel="best cost", ylim=(0, None))
    search.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
    verdict = "solved" if metrics["solved"] else f"not solved: {metrics['reason']}"
    verdict += ", with an object started on props" * bool(metrics["support_posts"])
    figure.suptitle(f"{metrics['clip']} on {metrics['hand']}, {verdict}", fontsize=11, parse_math=False)
    figure.savefig(path)
