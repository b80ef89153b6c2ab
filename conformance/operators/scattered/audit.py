"""What the auditors of both operators share. A model's points come from its data, so a case has points of its own."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.cases.fields import Fields
from conformance.cases.inputs import to_type
from conformance.cases.model import Case, changed
from conformance.hosts.answers import Status
from conformance.models.auditor import Auditor, DescribedNode, FoundNode, IllegalNode, Meant, Unresolved
from conformance.operators.scattered.oracle import Meaning, ScatteredTrial, trial_before_call
from conformance.verdicts.verdict import Verdict
from reference.names import FLOATS, in_layout

MOST_VALUES = 2**22  # in a case's input, and among its samples. Judging more would take many seconds for each node
_FEWEST_IMAGES = 2  # so that a wrong image shows
_WIDEST_VECTOR = 16  # channels
_FEWEST_CHANNELS = 2

AnyNode = FoundNode | DescribedNode


def word_of(attributes: Mapping[str, Any], name: str, meanings: Mapping[Any, str], default: Any = None) -> str:
    value = attributes.get(name, default)
    if value not in meanings:
        raise IllegalNode(f"its {name} is {value!r}, and none of {', '.join(map(str, meanings))}")
    return meanings[value]


def require_legal(check: Callable[..., None], *shapes: Sequence[int]) -> None:
    try:
        check(*shapes)
    except ValueError as error:
        raise IllegalNode(str(error)) from None


def require_one_type(node: AnyNode, name: str) -> None:
    """A runtime may have another kernel for two types, or none, so the case would not stand for the node."""
    dtype = node.further[name].dtype
    if not dtype:
        raise Unresolved(f"the type of its {name} is not known")
    if dtype != node.dtype:
        raise Unresolved(f"it has {dtype} for its {name} and {node.dtype} for its input, and a case has one type")


def fewer_images(images: int, values_of_each: int) -> int:
    return min(images, max(MOST_VALUES // max(values_of_each, 1), _FEWEST_IMAGES))


def fewer_channels(channels: int, values_of_each: int) -> int:
    """Where there is room, as many as before are left over after whole vectors."""
    room = max(MOST_VALUES // max(values_of_each, 1), _FEWEST_CHANNELS)
    if channels <= room:
        return channels
    return room - (room - channels) % _WIDEST_VECTOR if room >= _WIDEST_VECTOR else room


def notes_on_size(**counts: tuple[int, int]) -> Iterator[str]:
    """Each is that of the case, and that of the node."""
    fewer = [f"{ours} of its {theirs:,} {what}" for what, (ours, theirs) in counts.items() if ours < theirs]
    if fewer:
        yield f"to keep the case small, it was run with {' and '.join(fewer)}"


def with_method_of(meaning: Meaning, other: Case) -> Meaning:
    """On the same points. Those of `other` itself may differ, since some patterns follow the method."""
    dataclass: Any = meaning
    changed_meaning: Meaning = replace(dataclass, method=other.method)
    return changed_meaning


class ScatteredAuditor(Auditor):
    dtypes = tuple(FLOATS)
    method_fields: tuple[str, ...]  # those that a node's attributes give

    @abstractmethod
    def written_method(self, attributes: Mapping[str, str]) -> Fields:
        """From the attributes of OpenVINO's node, as text."""

    def method_of(self, case: Case) -> Fields:
        return {name: case.written[name] for name in self.method_fields}

    def read_written(self, form: str, node: Mapping[str, Any], case: Case) -> Case:
        if form != "openvino" or not self.reads(form, node["op"]):
            raise Unresolved(f"{node['op']} is no {case.op}")
        return changed(case, **self.written_method(node["attributes"]))

    def on_inputs_of(self, meaning: Case, case: Case) -> Meant:
        trial = trial_before_call(case)
        output = trial.allowed_by(with_method_of(trial.meaning, meaning)).exact
        stored = np.ascontiguousarray(in_layout(to_type(output, case.dtype), case.layout))
        return Meant(stored, changed(case, **self.method_of(meaning)))

    def may_differ(self, one: Verdict, other: Verdict) -> bool:
        """Two that pass differ at ties, and the model's own points need not lie at any. The hazards tell of those."""
        assert isinstance(one.trial, ScatteredTrial)
        both_pass = one.row["status"] == other.row["status"] == Status.PASS
        return both_pass and len(one.trial.meaning.readings()) == 1
