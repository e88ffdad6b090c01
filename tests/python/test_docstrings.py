"""The examples in the docstrings and in the manual."""

import doctest
import importlib
import pkgutil
from pathlib import Path

import pytest

import svmrates

MODULES = ["svmrates", *(module.name for module in pkgutil.iter_modules(svmrates.__path__, "svmrates."))]


@pytest.mark.parametrize("name", MODULES)
def test_docstrings(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


def test_manual():
    failed, attempted = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "python.md"), module_relative=False)
    assert attempted > 0 and failed == 0
