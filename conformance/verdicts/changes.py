"""A change to the reference that may explain an output, as data. Its text is made from that data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple, NotRequired, Self, TypedDict

from conformance.operators.registry import operators

Value = str | int | float


class Wording(NamedTuple):
    fault: str  # the kind of fault, by which a known failure can ask for a diagnosis
    title: str  # filled with the parameters
    detail: str = ""  # filled with what was measured on one case, too


# The names are stored in result rows, so they never change. docs/reproducing.md lists them, with the operators' own.
COMMON_WORDINGS = {
    "narrow-result": Wording(
        "narrow-arithmetic", "the arithmetic or the result passes through {dtype}, which is narrower than {stored}"
    ),
    "through-int32": Wording("narrow-arithmetic", "the values pass through int32"),
    "view-mishandled": Wording(
        "layout", "the view is mishandled: the same values in a dense array give the right result"
    ),
    "reordered": Wording("layout", "the elements are reordered"),
    "subnormals-flushed": Wording("range", "subnormals are flushed to zero"),
    "small-values-flushed": Wording("range", "small values are flushed to zero"),
    "zero-loses-sign": Wording("range", "a negative zero becomes a positive one"),
    "negatives-clamped": Wording("range", "negative results are clamped to 0"),
    "sign-lost": Wording("range", "the results lose their sign"),
    "clamped-to-input": Wording("range", "the results are clamped to the input's range"),
    "clamped": Wording("range", "the results are clamped", "at ±{limit:g}"),
    "overflow": Wording("range", "an intermediate value overflows {dtype}"),
    "all-zeros": Wording("gain", "the output is all zeros"),
    "one-constant": Wording("gain", "the output is one constant"),
    "factor": Wording("gain", "every result is off by a constant factor", "of {factor:.6g}"),
    "offset": Wording("gain", "every result is off by a constant offset", "of {offset:.4g}"),
    "unwritten": Wording("unwritten", "unwritten output", "{count:,} of {size:,} elements are NaN"),
    "unwritten-and-misplaced": Wording(
        "unwritten",
        "unwritten output",
        "{count:,} of {size:,} elements are NaN; others hold input values in the wrong place, as after a stride fault",
    ),
    "spread": Wording("spread", "a NaN or an infinity spreads to outputs that do not read it"),
    "at-end-of-buffer": Wording(
        "location", "the errors lie only at the end of the output buffer", "its last {count} elements"
    ),
    "other-coordinates": Wording("coordinates", "{used} coordinates in place of {asked}"),
    "coordinates-shifted": Wording("coordinates", "the coordinates are off by {shift:+g}"),
    "other-rounding": Wording("rounding", "{used} rounding in place of {asked}"),
    "other-coefficient": Wording("coefficient", "the cubic coefficient is {used:g} in place of {asked:g}"),
    "other-mode": Wording("mode", "it computes {used} in place of {asked}"),
    "narrow-coordinates": Wording("narrow-coordinates", "{dtype} coordinates: they are computed in too narrow a type"),
    "float32-precision": Wording(
        "narrow-arithmetic", "the result is only about as precise as float32, which is narrower than float64"
    ),
    "storage-precision": Wording(
        "narrow-arithmetic", "the arithmetic is no wider than the storage type, or the result is not rounded to nearest"
    ),
    "weights-in-steps": Wording("quantised", "quantised weights: they come in steps of 1/{steps}"),
    "gradient-overwrites": Wording("accumulation", "the gradient overwrites where it should accumulate"),
    "sums-stall": Wording("accumulation", "long sums stall: they accumulate in {dtype}"),
    "other-layout": Wording("layout", "a layout mix-up: {asked} data is read and written as {used}"),
    "narrow-input": Wording("narrow-arithmetic", "the input passes through {dtype}, which is narrower than {stored}"),
    "other-input-layout": Wording("layout", "a layout mix-up: {asked} input is read as {used}"),
    "other-output-layout": Wording("layout", "a layout mix-up: the output is written as {used}"),
    "output-transposed": Wording("layout", "a layout mix-up: the output's rows and columns are exchanged"),
    "wrong-image": Wording("layout", "a stride or offset fault: outputs come from the wrong image"),
    "in-last": Wording("location", "the errors lie only in the last {unit}"),
    "in-first": Wording("location", "the errors lie only in the first {unit}"),
    "in-last-few": Wording("location", "the errors lie only in the last {unit}s", "from {unit} {first} on"),
    "in-first-few": Wording("location", "the errors lie only in the first {unit}s", "up to {unit} {last}"),
    "in-one": Wording("location", "the errors lie only in one {unit}", "{unit} {first}"),
    "at-steps": Wording(
        "location", "the errors lie only in {unit}s at regular steps", "every {period}, from {unit} {first}"
    ),
    "gradient-ties": Wording(
        "transpose", "the gradient is not the forward's transpose: at a tie the two choose different pixels"
    ),
    "not-transpose": Wording("transpose", "the gradient is not the forward's transpose, and the forward is right"),
    "wrong-shape": Wording("size", "the output has the wrong shape", "{message}"),
    "wrong-type": Wording("type", "the result has the wrong type", "{message}"),
    "input-changed": Wording("input", "the kernel writes to its input"),
    "out-not-zeroed": Wording("memory", "the result's buffer is not zeroed: the kernel counts on `out` holding zeros"),
    "buffer-not-zeroed": Wording("memory", "a buffer is not zeroed: each result is added to that of the call before"),
    "read-outside": Wording("memory", "the kernel reads outside its input"),
    "wrote-outside": Wording("memory", "the kernel writes outside its arrays", "{message}"),
}
TWO_CHANGES = "convention"  # the kind of fault of two changes at once
LOCATION = "location"  # the kind that says only where the errors lie
TRANSPOSE = "transpose"  # the kind that says only that a gradient does not match its forward
TIE, DIFFERENCE = "tie", "difference"  # the kinds that only two backends can show


@cache
def wordings() -> Mapping[str, Wording]:
    """Of every change, by its name."""
    own = {name: wording for operator in operators() for name, wording in operator.explainer.wordings.items()}
    return own | COMMON_WORDINGS


@cache
def fault_kinds() -> tuple[str, ...]:
    """All that a diagnosis can name."""
    return (*dict.fromkeys(wording.fault for wording in wordings().values()), TWO_CHANGES, TIE, DIFFERENCE)


@cache
def faults_that_fix_the_output() -> frozenset[str]:
    """Two backends with the same diagnosis of such a kind agree."""
    return frozenset(fault for operator in operators() for fault in operator.explainer.faults_that_fix_the_output)


class ChangeRecord(TypedDict):
    """A change as JSON."""

    fault: str
    name: str
    parameters: dict[str, Value]
    measured: dict[str, Value]
    only_along: NotRequired[str]
    together_with: NotRequired["ChangeRecord"]


@dataclass(frozen=True)
class Change:
    """Two changes are equal if they differ at most in what was measured."""

    name: str
    parameters: frozenset[tuple[str, Value]] = frozenset()
    measured: Mapping[str, Value] = field(default_factory=dict, compare=False)
    only_along: str | None = None  # an axis, where the others are right
    together_with: "Change | None" = None

    @classmethod
    def of(cls, name: str, **parameters: Value) -> Self:
        return cls(name, frozenset(parameters.items()))

    def measuring(self, **measured: Value) -> Self:
        return replace(self, measured=measured)

    @property
    def fault(self) -> str:
        return TWO_CHANGES if self.together_with else wordings()[self.name].fault

    @property
    def title(self) -> str:
        """The text without what was measured, and so the same for equal changes."""
        title = wordings()[self.name].title.format_map(dict(self.parameters))
        if self.only_along:
            title = f"along {self.only_along} only, {title}"
        return f"{title}, and {self.together_with.title}" if self.together_with else title

    @property
    def text(self) -> str:
        detail = wordings()[self.name].detail.format_map({**dict(self.parameters), **self.measured})
        return f"{self.title} ({detail})" if detail else self.title

    def record(self) -> ChangeRecord:
        record = ChangeRecord(
            fault=self.fault, name=self.name, parameters=dict(sorted(self.parameters)), measured=dict(self.measured)
        )
        if self.only_along:
            record["only_along"] = self.only_along
        if self.together_with:
            record["together_with"] = self.together_with.record()
        return record

    @classmethod
    def from_record(cls, record: ChangeRecord) -> Self:
        second = cls.from_record(record["together_with"]) if "together_with" in record else None
        parameters = frozenset(record["parameters"].items())
        return cls(record["name"], parameters, record["measured"], record.get("only_along"), second)
