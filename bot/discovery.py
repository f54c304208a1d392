"""Finding the modules of a package, so that adding one edits no list."""

import importlib
import pkgutil
from collections.abc import Iterator
from types import ModuleType


def modules_with(attribute: str, package: str) -> Iterator[ModuleType]:
    """Every module under `package`, at any depth, that defines `attribute`."""
    path = importlib.import_module(package).__path__
    for found in pkgutil.walk_packages(path, f"{package}."):
        module = importlib.import_module(found.name)
        if hasattr(module, attribute):
            yield module
