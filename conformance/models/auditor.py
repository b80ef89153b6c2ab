"""What an operator knows about its nodes in a model."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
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
from reference.names import FLOATS, Array, channels_first, in_layout

if TYPE_CHECKING:
    from conformance.models.formats.onnx_graph import Graph


class Unresolved(Exception):
    """Why a node cannot be turned into a case."""


class IllegalNode(Unresolved):
    """The node breaks a rule of its format, as opposed to saying what no case can."""


def unknown_shape(depends_on: str, trouble: str, of: str = "input") -> Unresolved:
    """`trouble` is what kept the reader from a shape that depends on nothing unknown."""
    if depends_on:
        return Unresolved(f"its {of}'s shape depends on {depends_on}")
    return Unresolved(f"its {of}'s shape could not be worked out{trouble and ': '}{trouble}")


def unknown_values(what: str, depends_on: str, trouble: str) -> Unresolved:
    if depends_on:
        return Unresolved(f"its {what} depend on {depends_on}")
    return Unresolved(f"its {what} could not be worked out{trouble and ': '}{trouble}")


class FurtherInput(NamedTuple):
    """An input of a node, after its first, whose values a case does not take from the model."""

    dtype: str  # empty where it is not known
    shape: tuple[int, ...] | None
    why_no_shape: Unresolved  # to be raised by a reader that needs one


class Shapes(NamedTuple):
    """With the channels second. The output lacks its first two extents."""

    input: tuple[int, ...]
    size: tuple[int, ...]


class FoundNode(NamedTuple):
    """A node of ONNX whose input is known, and whose attributes ONNX defines."""

    proto: Any
    graph: "Graph"
    attributes: Fields
    dtype: str
    shape: tuple[int, ...]  # of its first input, in memory order
    further: Mapping[str, FurtherInput] = {}  # by the names in `Auditor.further_inputs`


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
    further: Mapping[str, FurtherInput] = {}  # those among `Auditor.further_inputs` that the node has


class Reading(NamedTuple):
    case: Case
    certain_shape: bool = True  # the node gives the output's shape, even where its case leaves room for another
    own: OwnOperation | None = None  # where the framework has more than one call for the case
    warnings: tuple[str, ...] = ()  # about the node, which its case does not show
    notes: tuple[str, ...] = ()  # where its case is not as the model has it
    variants: tuple[Case, ...] = ()  # the same call on other inputs, which must be run too
    whole: Shapes | None = None  # the node's own, where its case may have been made smaller


class Meant(NamedTuple):
    """What a model stands for that a route's tool wrote for a case."""

    output: Array  # for the case's inputs, in the case's layout
    case: Case | None = None  # where the model is one node that a case can say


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
    notes: tuple[str, ...] = ()
    variants: tuple[Case, ...] = ()
    whole: Shapes | None = None

    @property
    def title(self) -> str:
        return f"{self.op} {self.name!r}"

    @property
    def data_inputs(self) -> Sequence[str]:
        """The tensors that it computes on, as opposed to those that are its settings."""
        return self.link.inputs[: 1 + len(self.auditor.further_inputs if self.auditor else ())]

    def with_reading(self, reading: Reading) -> "Node":
        return self._replace(**reading._asdict())


def case_of(node: Node) -> Case:
    """For a node that is known to have one."""
    assert node.case is not None
    return node.case


class Change(NamedTuple):
    """How a node's result differs from that of its source."""

    words: str
    figures: Mapping[str, float] = {}


class Meanings(ABC):
    """For an operator whose meaning a conversion can change. Its methods take nodes that have cases."""

    advice_at_ties = "No attribute decides a tie. Choose sizes without one, such as those of a whole ratio."
    is_ported = True  # `conformance port` knows the operator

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

    def code_at_opset(self, framework: str, case: Case, opset: int) -> str:
        """For a case as `at_first_opset` gives it."""
        return self.code(framework, case)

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
    # The case's names for the node's inputs after the first, in their order, where those are data too.
    further_inputs: tuple[str, ...] = ()
    # By a framework that lacks the operator: the backend that has it in its place, and runs it in its models.
    companions: ClassVar[Mapping[str, str]] = {}

    def runtime_for(self, framework: str) -> str:
        return self.companions.get(framework, framework)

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

    def on_inputs_of(self, meaning: Case, case: Case) -> Meant:
        """What the call of `meaning` gives for the inputs of `case`, whose x has the same shape and type."""
        meaning = changed(meaning, data=case.data, seed=case.seed)
        output = channels_first(meaning.operator.oracle.expected(meaning), meaning.layout)
        return Meant(in_layout(output, case.layout), meaning)

    def hazards(self, case: Case, certain_shape: bool) -> Iterable[str]:
        """What any two correct backends may disagree on, whether or not the chosen ones do."""
        return ()

    def may_differ(self, one: Verdict, other: Verdict) -> bool:
        """Whether a difference between these outputs would come from the case's own inputs, and not from the node."""
        return False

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
    """With these scales and zero points, where the operator's cases have such. Raises `Unresolved`."""
    fields: Fields = {}
    for side, (scale, zero_point) in (("input", of_input), ("output", of_output)):
        fields |= {f"{side}_scale": float(str(np.float32(scale))), f"{side}_zero_point": zero_point}
    fields = {name: value for name, value in fields.items() if name in case.operator.field_named}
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
