"""What an operator knows about its nodes in a model."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

import numpy as np

from conformance.backends.frameworks.onnxruntime import OwnNode
from conformance.backends.frameworks.openvino import OwnOperation
from conformance.cases.fields import Fields
from conformance.cases.model import Case, changed
from conformance.errors import InputError
from conformance.models.description import Description, Operation
from conformance.models.flow import Link
from conformance.operators.registry import operators
from conformance.verdicts.comparison import Comparison
from conformance.verdicts.trial import Trial
from conformance.verdicts.verdict import Verdict
from reference.names import FLOATS

if TYPE_CHECKING:
    from conformance.models.formats.onnx_graph import Graph


class Unresolved(Exception):
    """Why a node cannot be turned into a case."""


class IllegalNode(Unresolved):
    """The node breaks a rule of its format, as opposed to saying what no case can."""


def unknown_shape(depends_on: str, trouble: str) -> Unresolved:
    """`trouble` is what kept the reader from a shape that depends on nothing unknown."""
    if depends_on:
        return Unresolved(f"its input's shape depends on {depends_on}")
    return Unresolved(f"its input's shape could not be worked out{trouble and ': '}{trouble}")


def unknown_values(what: str, depends_on: str, trouble: str) -> Unresolved:
    if depends_on:
        return Unresolved(f"its {what} depend on {depends_on}")
    return Unresolved(f"its {what} could not be worked out{trouble and ': '}{trouble}")


class FoundNode(NamedTuple):
    """A node of ONNX whose input is known, and whose attributes ONNX defines."""

    proto: Any
    graph: "Graph"
    attributes: Fields
    dtype: str
    shape: tuple[int, ...]  # of its first input, in memory order


class DescribedNode(NamedTuple):
    """A node of another format whose input is known."""

    framework: str
    op: str
    attributes: Mapping[str, Any]
    dtype: str
    shape: tuple[int, ...]  # of its first input, in memory order
    output_shape: tuple[int, ...] | None
    # The values of the input at a place, or of torch's argument of a name, with what to call them in an error.
    # None where there is none. Raises `Unresolved`.
    constant: Callable[[int | str, str], list[Any] | None]


class Reading(NamedTuple):
    case: Case
    certain_shape: bool = True  # the node gives the output's shape, even where its case leaves room for another
    own: OwnOperation | None = None  # where the framework has more than one call for the case
    warnings: tuple[str, ...] = ()  # about the node, which its case does not show


class Node(NamedTuple):
    """A node of a model, as a case."""

    name: str
    op: str
    case: Case | None
    problem: str = ""  # why it has no case
    read: bool = True  # false for an operator that the audit does not know
    certain_shape: bool = False  # it gives the output's shape, even where its case leaves room for another
    own: OwnNode | OwnOperation | None = None  # the node itself
    illegal: bool = False
    in_quantised_model: bool = False  # a runtime may then fuse it with the nodes that quantise
    quantised: Case | None = None  # what it means together with those
    auditor: "Auditor | None" = None
    link: Link = Link((), ())
    output_shape: tuple[int, ...] | None = None  # as the model's own library gives it, in memory order
    warnings: tuple[str, ...] = ()
    remark: str = ""  # for one that stands for several of the model's
    real: Trial | None = None  # what a runtime gave for it, as `Meanings.as_run` keeps that
    departs: bool = False  # that is not what its case means

    @property
    def title(self) -> str:
        return f"{self.op} {self.name!r}"


class Change(NamedTuple):
    """How a node's result differs from that of its source."""

    words: str
    figures: Mapping[str, float] = {}


class Meanings(ABC):
    """For an operator whose meaning a conversion can change. Its methods take nodes that have cases."""

    @abstractmethod
    def shapes(self, node: Node) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Of the input and of the output, in a form that no conversion changes."""

    @abstractmethod
    def in_words(self, node: Node) -> str:
        """Without its shapes."""

    @abstractmethod
    def probe(self, node: Node) -> Case:
        """The node's case in the type that best shows what a runtime makes of it."""

    @abstractmethod
    def as_run(self, node: Node, trial: Trial) -> Node:
        """With what a runtime gave for its probe."""

    @abstractmethod
    def change(self, source: Node, node: Node) -> Change | None:
        """For two nodes whose inputs have the same shape. None where only rounding can set their outputs apart.

        A source that departs from its meaning counts as what it really gave.
        """

    @abstractmethod
    def ran_alike(self, source: Node, node: Node) -> bool:
        """Whether both were run, and gave the same output."""

    @abstractmethod
    def has_ties(self, node: Node) -> bool:
        """Two correct runtimes may then give other outputs for it."""

    @abstractmethod
    def change_at_ties(self, source: Node, node: Node) -> Change | None:
        """For two nodes that mean the same, and were both run."""

    @abstractmethod
    def does_nothing(self, node: Node) -> bool:
        """A conversion may then leave it out."""

    @abstractmethod
    def restatements(self, source: Node, node: Node) -> Iterable[Case]:
        """Cases that mean what the source does, on the node's input. The best comes first."""

    @abstractmethod
    def code(self, framework: str, case: Case) -> str:
        """Raises `NotImplementedError` where the framework has no call for it."""

    @abstractmethod
    def at_first_opset(self, case: Case, lowest: int) -> tuple[Case, int]:
        """The case for the first of ONNX's opsets, from `lowest` on, that can say it, and that opset."""


class Auditor(ABC):
    node_types: tuple[str, ...]  # of ONNX's own domain
    # Matches operators of any domain that do something similar, by their names in lower case without underscores.
    # An audit cannot vouch for a model that has one.
    related: str
    attributes: Collection[str]  # those that `read` takes into account
    dtypes: Collection[str]
    described_types: ClassVar[Mapping[str, str]]  # by the framework of another format: matches those that are read
    meanings: Meanings | None = None
    is_routine = False  # a model has many of them, so those that pass share a line

    def reads(self, framework: str, op: str) -> bool:
        return framework in self.described_types and bool(re.fullmatch(self.described_types[framework], op))

    def composed_in(self, framework: str, description: Description) -> Iterable[Operation]:
        """Where several of the model's operations together are one of this operator."""
        return ()

    def may_be_one(self, operation: Operation, description: Description) -> bool:
        """Whether it is among those in which a library writes this operator, but which serve other ends too."""
        return False

    @abstractmethod
    def read_described(self, node: DescribedNode) -> Reading:
        """Raises `Unresolved`."""

    @abstractmethod
    def read(self, node: FoundNode) -> Reading:
        """Raises `Unresolved`."""

    def read_written(self, form: str, node: Mapping[str, Any], case: Case) -> Case:
        """What the node means that a converter wrote for the case, in a form other than ONNX. Raises `Unresolved`."""
        raise Unresolved(f"no node of {form} is read")

    def hazards(self, case: Case, certain_shape: bool) -> Iterable[str]:
        """What any two correct backends may disagree on, whether or not the chosen ones do."""
        return ()

    def disagreement(self, one: Verdict, other: Verdict, comparison: Comparison) -> str:
        """In words, for two outputs of one shape that differ by more than rounding."""
        first, second = one.row["backend"], other.row["backend"]
        scale = "on inputs in [-1, 1]" if one.case.dtype in FLOATS else f"in {one.case.dtype}"
        return f"{first} and {second} differ by up to {comparison.error.max():.3g} {scale}"


def case_with(**fields: Any) -> Case:
    try:
        return Case(**fields)
    except InputError as error:
        raise Unresolved(f"no case can hold it ({error})") from None


def quantised_like(case: Case, dtype: str, of_input: tuple[float, int], of_output: tuple[float, int]) -> Case:
    """With these scales and zero points, where the operator's cases have such."""
    fields: Fields = {}
    for side, (scale, zero_point) in (("input", of_input), ("output", of_output)):
        fields |= {f"{side}_scale": float(str(np.float32(scale))), f"{side}_zero_point": zero_point}
    try:
        return changed(case, dtype=dtype, **fields)
    except InputError as error:
        raise Unresolved(f"no case can hold it ({error})") from None


def all_auditors() -> list[Auditor]:
    return list(filter(None, (operator.auditor() for operator in operators())))


def auditors() -> dict[str, Auditor]:
    """By the type of ONNX's node."""
    return {node_type: auditor for auditor in all_auditors() for node_type in auditor.node_types}


def is_related(op: str) -> bool:
    return any(re.search(auditor.related, op.lower().replace("_", "")) for auditor in all_auditors())


def listed_node_types(conjunction: str) -> str:
    *others, last = auditors()
    return f"{', '.join(others)} {conjunction} {last}"
