"""A report's lists: its clips, and the runs that failed."""

from collections.abc import Sequence

import numpy as np

from spider_eig.studies.sheets import Sheet, counted, solved_share
from spider_eig.studies.study import Study, UnsolvedRun


def lists(study: Study, most_lines: int) -> list[Sheet]:
    cut = []
    for sheet in (_clips(study), _unsolved(study), _not_run(study)):
        rest = f" {counted(len(sheet.rows) - most_lines, 'more line')} not shown: runs.csv has every run."
        cut.append(
            sheet._replace(rows=sheet.rows[:most_lines], note=sheet.note + rest * (len(sheet.rows) > most_lines))
        )
    return [sheet for sheet in cut if sheet.rows]


def _clips(study: Study) -> Sheet:
    rows, planned = [], study.plan["runs"] // len(study.plan["clips"])
    for index, clip in enumerate(study.plan["clips"]):
        solved, posts = (study.measures[measure][:, :, :, index] for measure in ("solved", "support_posts"))
        done, won = int(np.isfinite(solved).sum()), solved == 1
        compared = int(np.isfinite(solved[:, :, study.compared[:, index]]).sum())
        share = solved_share(int(won.sum()), done, int((won & (posts > 0)).sum())) if done else "-"
        rows.append([clip, share, f"{done}/{planned}", str(compared)])
    note = "Each clip's runs, of all hands, conditions and seeds. Only the compared ones are in the tables and figures."
    return Sheet("Clips", ["Clip", "Solved", "Done", "Compared"], rows, note, names=1)


def _unsolved(study: Study) -> Sheet:
    failures = [failure for failure in study.failures if failure.status == "ran"]
    return _failures("Not solved", failures, "The search ended without a solution. Times are the clip's.")


def _not_run(study: Study) -> Sheet:
    failures = [
        failure._replace(reason=f"{failure.status}: {failure.reason}")
        for failure in study.failures
        if failure.status != "ran"
    ]
    note = "They count as unsolved and have no other measure. --retry runs them again."
    return _failures("Refused or crashed", failures, note)


def _failures(title: str, failures: Sequence[UnsolvedRun], note: str) -> Sheet:
    """One line for the runs of a clip that failed in the same way."""
    alike: dict[tuple[str, str], list[UnsolvedRun]] = {}
    for failure in failures:
        alike.setdefault((failure.clip, failure.reason), []).append(failure)
    rows = []
    for (clip, reason), runs in sorted(alike.items()):
        places = [
            (run.hand, run.condition, str(run.seed) + f" variant {run.variant}" * bool(run.variant)) for run in runs
        ]
        listed = [_some(list(dict.fromkeys(names))) for names in zip(*places, strict=True)]
        rows.append([clip, *listed, str(len(runs)), reason])
    return Sheet(
        f"{title}: {len(failures):,}", ["Clip", "Hand", "Condition", "Seed", "Runs", "Reason"], rows, note, names=1
    )


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:6]) + f" and {len(names) - 6} more" * (len(names) > 6)
