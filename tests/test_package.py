"""The package's shape: which module imports which, the names of its types, and the public names."""

import ast
import graphlib
import importlib
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest

import spider_eig

PACKAGE = Path(spider_eig.__file__).parent
ORDER = "clips hands priors physics scenes search outputs retargeting scoring studies api cli __main__"
"""As in docs/code.md. The other top-level modules are helpers, which come before all of these."""
RELEASED_PATHS = {
    "clips.build": ["make_clip"],
    "clips.files": ["save_clip"],
    "clips.fixes": ["ClipFixes"],
    "outputs.exports.exporting": ["export"],
    "outputs.exports.options": ["ExportOptions"],
    "outputs.new_hand": ["add_hand"],
    "outputs.viewing.viewer": ["view"],
    "priors.corpus": ["find_sources"],
    "priors.fit": ["fit_prior"],
    "priors.prior": ["save_prior"],
    "studies.plan": ["make_plan"],
    "studies.runner": ["run_study"],
    "studies.study": ["Group", "load_study"],
}
"""What the manual of release 0.1.0 imports."""
EXTRAS = ["dask", "distributed", "huggingface_hub", "imageio_ffmpeg", "mcap", "pyarrow", "viser", "warp"]


@pytest.fixture(scope="module")
def trees():
    """Each module's syntax tree, by its dotted name."""
    return {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
            path.read_bytes()
        )
        for path in PACKAGE.rglob("*.py")
    }


@pytest.fixture(scope="module")
def imports(trees):
    """The package's modules that each one imports, be it inside a function or only for type checkers."""
    graph = {module: set() for module in trees}
    for module, tree in trees.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                names = [f"{node.module}.{alias.name}" for alias in node.names]
                graph[module] |= {name if name in trees else node.module for name in names}
    return {module: imported & trees.keys() for module, imported in graph.items()}


def test_no_modules_import_each_other_in_a_circle(imports):
    # A circle raises CycleError, which names its modules.
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("spider_eig.clips.files") < order.index("spider_eig.cli.main")


def test_a_folder_imports_only_from_those_before_it(imports):
    ranks = {name: rank for rank, name in enumerate(ORDER.split())}
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} <= ranks.keys()

    def rank(module):
        return ranks.get(module.split(".")[1] if "." in module else "api", -1)

    assert [(module, other) for module in imports for other in imports[module] if rank(other) > rank(module)] == []


def test_no_two_types_share_a_name(trees):
    homes = defaultdict(list)
    for module, tree in trees.items():
        names = [node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)]
        targets = [target for node in tree.body if isinstance(node, ast.Assign) for target in node.targets]
        targets += [node.target for node in tree.body if isinstance(node, ast.AnnAssign)]
        # An alias is written in CamelCase, unlike a constant or a variable.
        names += [each.id for each in targets if isinstance(each, ast.Name) and re.match("_?[A-Z].*[a-z]", each.id)]
        for name in names:
            homes[name].append(module)
    assert {name: modules for name, modules in homes.items() if len(modules) > 1} == {}


@pytest.mark.parametrize("module", RELEASED_PATHS)
def test_the_released_manuals_import_paths_give_the_public_objects(module):
    for name in RELEASED_PATHS[module]:
        assert getattr(importlib.import_module(f"spider_eig.{module}"), name) is getattr(spider_eig, name)


def test_the_manual_lists_every_public_name():
    page = (PACKAGE.parent / "docs/getting-started.md").read_text(encoding="utf-8")
    cells = re.findall(r"^\| (.*?) \|", page.partition("## From Python")[2], re.M)
    assert sorted(re.findall(r"`(\w+)`", " ".join(cells))) == dir(spider_eig) == spider_eig.__all__


def test_a_name_loads_only_what_it_needs_and_no_extra():
    program = f"""
import sys
sys.modules.update(dict.fromkeys({EXTRAS}))  # Importing one now fails.
def loaded():
    print(*sorted({{"jax", "mujoco", "numpy", "spider_eig.search"}} & set(sys.modules)))
import spider_eig
assert not hasattr(spider_eig, "no_such_name")
loaded()
from spider_eig import load_clip, read_table
loaded()
from spider_eig import load_hand, load_prior, load_result
loaded()
from spider_eig import *
loaded()"""
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout.splitlines() == ["", "numpy", "mujoco numpy", "jax mujoco numpy spider_eig.search"], run.stderr
