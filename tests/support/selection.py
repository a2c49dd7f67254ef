"""Which tests run: the quick ones by default, and with `--all` the slow ones too."""

from pathlib import Path

import pytest


def sweep(seeds):
    """Return the parameters for a test that is repeated with several seeds. Only the first runs without `--all`."""
    first, *others = seeds
    return [first, *(pytest.param(seed, marks=pytest.mark.slow) for seed in others)]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too, and every seed of a sweep")


def pytest_report_header(config):
    return [] if config.getoption("all") else ["the quick tests; --all adds the slow ones"]


@pytest.hookimpl(trylast=True)  # after -k and -m
def pytest_collection_modifyitems(config, items):
    """Leave out the slow tests, except under an argument that would otherwise run nothing."""
    if config.getoption("all"):
        return
    left_out = {item for item in items if item.get_closest_marker("slow")}
    for argument in config.args:
        named = _named_by(argument, config.invocation_params.dir, items)
        if all(item.get_closest_marker("slow") for item in named):
            left_out -= named
    config.hook.pytest_deselected(items=[item for item in items if item in left_out])
    items[:] = [item for item in items if item not in left_out]


def _named_by(argument, folder, items):
    """Return the tests that a folder, a file or a `file::test` on the command line stands for."""
    path, _, name = argument.partition("::")
    path = Path(folder, path).resolve()
    files = {file for file in {item.path for item in items} if file.resolve().is_relative_to(path)}
    return {item for item in items if item.path in files and item.nodeid.partition("::")[2].startswith(name)}
