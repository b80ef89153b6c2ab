"""Groups as YAML, one to a line."""

from collections.abc import Iterable
from functools import partial

import yaml

from conformance.cases.generate import designs
from conformance.cases.generate.geometries import Group

GENERATED = "# Written by `conformance generate"
_dump = partial(yaml.dump, Dumper=yaml.CSafeDumper, default_flow_style=True, sort_keys=False, width=10**6)


def _line(group: Group) -> str:
    fixed = {key: value for key, value in group.items() if not isinstance(value, list)}
    matrix = {key: list(value) for key, value in group.items() if isinstance(value, list)}
    return f"- {_dump(fixed | ({'matrix': matrix} if matrix else {}))}"


def as_yaml(groups: Iterable[Group], options: str = "") -> str:
    return f"{GENERATED}{options}`.\n" + "".join(map(_line, groups))


def shipped_files() -> dict[str, str]:
    return {
        f"{design.__name__}.yaml": as_yaml(design())
        for design in (designs.smoke, designs.full, designs.special, designs.invalid)
    }
