"""The operators' groups of cases as YAML, one to a line."""

from collections.abc import Iterable
from functools import partial

import yaml

from conformance.cases.fields import Fields
from conformance.cases.suites import SUITES
from conformance.operators.registry import operators

GENERATED = "# Written by `conformance generate"
_dump = partial(yaml.dump, Dumper=yaml.CSafeDumper, default_flow_style=True, sort_keys=False, width=10**6)


def _line(group: Fields) -> str:
    fixed = {key: value for key, value in group.items() if not isinstance(value, list)}
    matrix = {key: list(value) for key, value in group.items() if isinstance(value, list)}
    return f"- {_dump(fixed | ({'matrix': matrix} if matrix else {}))}"


def as_yaml(groups: Iterable[Fields], options: str = "") -> str:
    return f"{GENERATED}{options}`.\n" + "".join(map(_line, groups))


def shipped_files() -> dict[str, str]:
    """The text of each file, by its name."""
    return {
        f"{suite}.yaml": as_yaml(group for operator in operators() for group in operator.suite(suite))
        for suite in SUITES
    }


def random_file(seed: int) -> str:
    return as_yaml((group for operator in operators() for group in operator.random_groups(seed)), f" --seed {seed}")
