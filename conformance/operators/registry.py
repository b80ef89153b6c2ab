"""The operators by name. Each is imported when it is first needed, so that any layer may ask for one."""

import importlib
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conformance.operators.base import Operator

# Each is a folder beside this file, whose definition.py lists it in OPERATORS.
OPERATOR_NAMES = ("resize", "reshape", "grid_sample", "roi_align", "depth_to_space", "space_to_depth")
DEFAULT_OPERATOR = OPERATOR_NAMES[0]  # of a case that gives no `op`
_SHARED_FOLDERS = {"depth_to_space": "pixel_shuffle", "space_to_depth": "pixel_shuffle"}


def folder_of(name: str) -> str:
    return _SHARED_FOLDERS.get(name, name)


@cache
def operator_named(name: str) -> "Operator[Any]":
    definition = importlib.import_module(f"conformance.operators.{folder_of(name)}.definition")
    defined: list[Operator[Any]] = definition.OPERATORS
    return next(operator for operator in defined if operator.name == name)


def operators() -> "list[Operator[Any]]":
    return [operator_named(name) for name in OPERATOR_NAMES]
