"""The operators by name. Each is imported when it is first needed, so that any layer may ask for one."""

import importlib
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from conformance.operators.base import Operator

# Each is a folder beside this file, whose definition.py sets OPERATOR.
OPERATOR_NAMES = ("resize", "reshape")
DEFAULT_OPERATOR = OPERATOR_NAMES[0]  # of a case that gives no `op`


@cache
def operator_named(name: str) -> "Operator[Any]":
    operator: Operator[Any] = importlib.import_module(f"conformance.operators.{name}.definition").OPERATOR
    return operator


def operators() -> "list[Operator[Any]]":
    return [operator_named(name) for name in OPERATOR_NAMES]
