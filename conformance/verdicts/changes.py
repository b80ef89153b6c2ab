"""A change to the reference that may explain an output, as data. Its text is made from that data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, NotRequired, Self, TypedDict

Value = str | int | float


class _Wording(NamedTuple):
    fault: str
    title: str  # filled with the parameters
    detail: str = ""  # filled with what was measured on one case, too


# The names are stored in result rows, so they never change. docs/reproducing.md lists them.
CHANGES = {
    "input-copied": _Wording("copy", "the input is copied"),
    "input-copied-despite-scale": _Wording("copy", "the input is copied, and the scale is ignored"),
    "scale-ignored": _Wording("scale", "the scale is ignored: the sizes drive the coordinates"),
    "antialias-ignored": _Wording("antialias", "antialias is ignored"),
    "antialias-unasked": _Wording("antialias", "antialias is applied unasked"),
    "other-coordinates": _Wording("coordinates", "{used} coordinates in place of {asked}"),
    "ratio-of-other-axis": _Wording("coordinates", "the coordinates along {axis} use the ratio of {other}"),
    "ratios-exchanged": _Wording("coordinates", "the coordinates along {axis} and {other} use each other's ratio"),
    "coordinates-shifted": _Wording("coordinates", "the coordinates are off by {shift:+g}"),
    "axis-shifted": _Wording("coordinates", "the coordinates along {axis} are off by {shift:+g}"),
    "other-rounding": _Wording("rounding", "{used} rounding in place of {asked}"),
    "half-to-even": _Wording("rounding", "rounding half to even in place of {asked}"),
    "floor-plus-one": _Wording("rounding", "rounding by floor plus one in place of ceil"),
    "ceil-minus-one": _Wording(
        "rounding", "a whole coordinate picks the pixel before it, as with ceil minus one in place of floor"
    ),
    "other-coefficient": _Wording("coefficient", "the cubic coefficient is {used:g} in place of {asked:g}"),
    "exclude-outside-ignored": _Wording("edge", "exclude_outside is ignored: the edge pixel is repeated"),
    "exclude-outside-unasked": _Wording("edge", "taps beyond the edge are left out, as with exclude_outside"),
    "edge-zeros": _Wording("edge", "beyond the edge it reads zeros"),
    "edge-reflected": _Wording("edge", "beyond the edge it reads a reflection about the last pixel"),
    "edge-mirrored": _Wording("edge", "beyond the edge it reads a mirror image"),
    "edge-wrapped": _Wording("edge", "beyond the edge it reads the other end of the axis"),
    "coordinate-clamped-at-0": _Wording("edge", "at the edge the coordinate is clamped at 0"),
    "coordinate-clamped-to-input": _Wording("edge", "at the edge the coordinate is clamped to the input"),
    "edge-extrapolated": _Wording("edge", "at the first edge it extrapolates: a negative coordinate is not clamped"),
    "extrapolation-wrong": _Wording("edge", "outside the crop it does not give the extrapolation value"),
    "other-mode": _Wording("mode", "it computes {used} in place of {asked}"),
    "narrow-coordinates": _Wording("narrow-coordinates", "{dtype} coordinates: they are computed in too narrow a type"),
    "coordinates-summed": _Wording("narrow-coordinates", "the coordinate drifts: it is summed step by step in float32"),
    "fixed-point-ratio": _Wording(
        "narrow-coordinates", "the ratio behind the coordinates is cut to {bits} fractional bits"
    ),
    "whole-ratio": _Wording("narrow-coordinates", "the ratio behind the coordinates is cut to a whole number"),
    "narrow-input": _Wording("narrow-arithmetic", "the input passes through {dtype}, which is narrower than {stored}"),
    "narrow-result": _Wording(
        "narrow-arithmetic", "the arithmetic or the result passes through {dtype}, which is narrower than {stored}"
    ),
    "through-int32": _Wording("narrow-arithmetic", "the values pass through int32"),
    "float32-precision": _Wording(
        "narrow-arithmetic", "the result is only about as precise as float32, which is narrower than float64"
    ),
    "storage-precision": _Wording(
        "narrow-arithmetic", "the arithmetic is no wider than the storage type, or the result is not rounded to nearest"
    ),
    "weights-in-steps": _Wording("quantised", "quantised weights: they come in steps of 1/{steps}"),
    "narrow-weights": _Wording("quantised", "quantised weights: they are rounded to {dtype}"),
    "gradient-overwrites": _Wording("accumulation", "the gradient overwrites where it should accumulate"),
    "sums-stall": _Wording("accumulation", "long sums stall: they accumulate in {dtype}"),
    "column-major": _Wording("layout", "the elements are taken in column-major order"),
    "reordered": _Wording("layout", "the elements are reordered"),
    "other-layout": _Wording("layout", "a layout mix-up: {asked} data is read and written as {used}"),
    "other-input-layout": _Wording("layout", "a layout mix-up: {asked} input is read as {used}"),
    "other-output-layout": _Wording("layout", "a layout mix-up: the output is written as {used}"),
    "axis-reversed": _Wording("layout", "a layout mix-up: the output is reversed along {axis}"),
    "output-transposed": _Wording("layout", "a layout mix-up: the output's rows and columns are exchanged"),
    "index-wraps": _Wording("layout", "a pixel index wraps at {bits} bits"),
    "wrong-channel": _Wording("layout", "a stride or offset fault: outputs come from the wrong channel"),
    "wrong-image": _Wording("layout", "a stride or offset fault: outputs come from the wrong image"),
    "wrong-plane": _Wording("layout", "a stride or offset fault: outputs come from the wrong channel or image"),
    "subnormals-flushed": _Wording("range", "subnormals are flushed to zero"),
    "small-values-flushed": _Wording("range", "small values are flushed to zero"),
    "zero-loses-sign": _Wording("range", "a negative zero becomes a positive one"),
    "negatives-clamped": _Wording("range", "negative results are clamped to 0"),
    "sign-lost": _Wording("range", "the results lose their sign"),
    "clamped-to-input": _Wording("range", "the results are clamped to the input's range"),
    "clamped": _Wording("range", "the results are clamped", "at ±{limit:g}"),
    "overflow": _Wording("range", "an intermediate value overflows {dtype}"),
    "integers-wrap": _Wording("range", "integers wrap around where they should saturate"),
    "other-signedness": _Wording("range", "{dtype} is read with the wrong signedness"),
    "saturated-between-axes": _Wording("range", "the result of each axis is rounded and saturated to 8 bits"),
    "saturates-early": _Wording(
        "range", "{dtype} saturates short of the type's end", "it stays between {low} and {high}"
    ),
    "rounded-down": _Wording("truncation", "integer results are truncated: rounded down, not to nearest"),
    "rounded-toward-zero": _Wording("truncation", "integer results are truncated: rounded toward zero, not to nearest"),
    "all-zeros": _Wording("gain", "the output is all zeros"),
    "one-constant": _Wording("gain", "the output is one constant"),
    "factor": _Wording("gain", "every result is off by a constant factor", "of {factor:.6g}"),
    "offset": _Wording("gain", "every result is off by a constant offset", "of {offset:.4g}"),
    "gradient-averaged": _Wording("gain", "the gradient is averaged where it should be summed"),
    "unwritten": _Wording("unwritten", "unwritten output", "{count:,} of {size:,} elements are NaN"),
    "unwritten-and-misplaced": _Wording(
        "unwritten",
        "unwritten output",
        "{count:,} of {size:,} elements are NaN; others hold input values in the wrong place, as after a stride fault",
    ),
    "spread": _Wording("spread", "a NaN or an infinity spreads to outputs that do not read it"),
    "at-end-of-buffer": _Wording(
        "location", "the errors lie only at the end of the output buffer", "its last {count} elements"
    ),
    "in-last": _Wording("location", "the errors lie only in the last {unit}"),
    "in-first": _Wording("location", "the errors lie only in the first {unit}"),
    "in-last-few": _Wording("location", "the errors lie only in the last {unit}s", "from {unit} {first} on"),
    "in-first-few": _Wording("location", "the errors lie only in the first {unit}s", "up to {unit} {last}"),
    "in-one": _Wording("location", "the errors lie only in one {unit}", "{unit} {first}"),
    "at-steps": _Wording(
        "location", "the errors lie only in {unit}s at regular steps", "every {period}, from {unit} {first}"
    ),
    "in-last-lines": _Wording("location", "the errors lie only in the last row and column"),
    "in-first-lines": _Wording("location", "the errors lie only in the first row and column"),
    "at-edges": _Wording("location", "the errors lie only at the edges"),
    "gradient-ties": _Wording(
        "transpose", "the gradient is not the forward's transpose: at a tie the two choose different pixels"
    ),
    "not-transpose": _Wording("transpose", "the gradient is not the forward's transpose, and the forward is right"),
    "size-rounded-up": _Wording("size", "the size from a scale is rounded up, not down", "{message}"),
    "size-rounded-to-nearest": _Wording("size", "the size from a scale is rounded to nearest, not down", "{message}"),
    "size-transposed": _Wording(
        "size", "the output has the wrong shape: its height and width are exchanged", "{message}"
    ),
    "wrong-shape": _Wording("size", "the output has the wrong shape", "{message}"),
    "wrong-type": _Wording("type", "the result has the wrong type", "{message}"),
    "input-changed": _Wording("input", "the kernel writes to its input"),
}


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
        return "convention" if self.together_with else CHANGES[self.name].fault

    @property
    def title(self) -> str:
        """The text without what was measured, and so the same for equal changes."""
        title = CHANGES[self.name].title.format_map(dict(self.parameters))
        if self.only_along:
            title = f"along {self.only_along} only, {title}"
        return f"{title}, and {self.together_with.title}" if self.together_with else title

    @property
    def text(self) -> str:
        detail = CHANGES[self.name].detail.format_map({**dict(self.parameters), **self.measured})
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
