"""One temporary cache and one small result, shared by all tests and all pytest-xdist workers."""

import contextlib
import os
import tempfile
from pathlib import Path

import pytest


def pytest_configure(config):
    # Workers start after this, and inherit the variable.
    if not hasattr(config, "workerinput"):
        cache = tempfile.TemporaryDirectory(prefix="spider-eig-tests-", ignore_cleanup_errors=True)
        os.environ["SPIDER_EIG_CACHE"] = cache.name
        config.add_cleanup(cache.cleanup)
    config.shared_folder = Path(os.environ["SPIDER_EIG_CACHE"])


def pytest_collection_modifyitems(items):
    # The slowest files go first, so that no worker is left alone with one at the end.
    items.sort(key=lambda item: item.path.name not in ("test_physics.py", "test_retarget.py"))


@pytest.fixture(scope="session")
def solved_result(pytestconfig):
    """A result folder: the right Schunk hand, with its coupled joints, slides a box. Copy it before changing it."""
    from spider_eig.clips.files import load_clip
    from spider_eig.clips.fixes import ClipFixes
    from spider_eig.retargeting import retarget

    folder = pytestconfig.shared_folder / "solved_result"
    if not folder.exists():
        result = retarget(load_clip("wipe_board", ClipFixes(frames=(0, 66))), "schunk")
        assert result.solved, result.metrics["reason"]
        own = result.save(folder.with_name(f"solved_result-{os.getpid()}"), picture=False)
        # Another worker may have been quicker.
        with contextlib.suppress(OSError):
            own.rename(folder)
    return folder
