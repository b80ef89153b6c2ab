"""What is said of each change. The names are stored in result rows, so they never change."""

from conformance.verdicts.changes import Wording

WORDINGS = {
    "input-copied": Wording("copy", "the input is copied"),
    "input-copied-despite-scale": Wording("copy", "the input is copied, and the scale is ignored"),
    "scale-ignored": Wording("scale", "the scale is ignored: the sizes drive the coordinates"),
    "antialias-ignored": Wording("antialias", "antialias is ignored"),
    "antialias-unasked": Wording("antialias", "antialias is applied unasked"),
    "ratio-of-other-axis": Wording("coordinates", "the coordinates along {axis} use the ratio of {other}"),
    "ratios-exchanged": Wording("coordinates", "the coordinates along {axis} and {other} use each other's ratio"),
    "axis-shifted": Wording("coordinates", "the coordinates along {axis} are off by {shift:+g}"),
    "half-to-even": Wording("rounding", "rounding half to even in place of {asked}"),
    "floor-plus-one": Wording("rounding", "rounding by floor plus one in place of ceil"),
    "ceil-minus-one": Wording(
        "rounding", "a whole coordinate picks the pixel before it, as with ceil minus one in place of floor"
    ),
    "edge-repeated": Wording("edge", "`edges` is ignored: the edge pixel is repeated"),
    "blur-ignored": Wording("antialias", "the blur is left out"),
    "exclude-outside-ignored": Wording("edge", "exclude_outside is ignored: the edge pixel is repeated"),
    "exclude-outside-unasked": Wording("edge", "taps beyond the edge are left out, as with exclude_outside"),
    "edge-zeros": Wording("edge", "beyond the edge it reads zeros"),
    "edge-reflected": Wording("edge", "beyond the edge it reads a reflection about the last pixel"),
    "edge-mirrored": Wording("edge", "beyond the edge it reads a mirror image"),
    "edge-wrapped": Wording("edge", "beyond the edge it reads the other end of the axis"),
    "coordinate-clamped-at-0": Wording("edge", "at the edge the coordinate is clamped at 0"),
    "coordinate-clamped-to-input": Wording("edge", "at the edge the coordinate is clamped to the input"),
    "edge-extrapolated": Wording("edge", "at the first edge it extrapolates: a negative coordinate is not clamped"),
    "extrapolation-wrong": Wording("edge", "outside the crop it does not give the extrapolation value"),
    "coordinates-summed": Wording("narrow-coordinates", "the coordinate drifts: it is summed step by step in float32"),
    "fixed-point-ratio": Wording(
        "narrow-coordinates", "the ratio behind the coordinates is cut to {bits} fractional bits"
    ),
    "whole-ratio": Wording("narrow-coordinates", "the ratio behind the coordinates is cut to a whole number"),
    "tf32": Wording("narrow-arithmetic", "only 10 of the input's 23 bits count, at any magnitude, as in TF32"),
    "narrow-weights": Wording("quantised", "quantised weights: they are rounded to {dtype}"),
    "integer-sums-wrap": Wording("accumulation", "an integer sum is too narrow: it wraps around on large inputs"),
    "halo-missing": Wording("tiling", "a missing halo: a tile reads no pixel beyond its own", "tiles of {tile}"),
    "seams": Wording("tiling", "seams: the errors recur at a fixed period, as where tiles meet", "every {tile}"),
    "last-block-skipped": Wording("tiling", "the last, partial block of {unit}s is skipped", "from {unit} {first} on"),
    "axis-reversed": Wording("layout", "a layout mix-up: the output is reversed along {axis}"),
    "index-wraps": Wording("layout", "a pixel index wraps at {bits} bits"),
    "wrong-channel": Wording("layout", "a stride or offset fault: outputs come from the wrong channel"),
    "wrong-plane": Wording("layout", "a stride or offset fault: outputs come from the wrong channel or image"),
    "integers-wrap": Wording("range", "integers wrap around where they should saturate"),
    "wraps-below": Wording("range", "integers saturate at the top of their range, and wrap around at the bottom"),
    "wraps-above": Wording("range", "integers saturate at the bottom of their range, and wrap around at the top"),
    "other-signedness": Wording("range", "{dtype} is read with the wrong signedness"),
    "saturated-between-axes": Wording("range", "the result of each axis is rounded and saturated to the type"),
    "saturates-early": Wording(
        "range", "{dtype} saturates short of the type's end", "it stays between {low} and {high}"
    ),
    "rounded-down": Wording("truncation", "integer results are truncated: rounded down, not to nearest"),
    "rounded-toward-zero": Wording("truncation", "integer results are truncated: rounded toward zero, not to nearest"),
    "rounded-toward-zero-point": Wording(
        "truncation", "integer results are truncated: rounded toward the zero point, not to nearest"
    ),
    "rounded-up": Wording("truncation", "integer results are rounded up, not to nearest"),
    "rounding-biased": Wording("truncation", "the rounding is biased {way}ward", "by {bias:+.2f} steps on average"),
    "not-requantised": Wording("requantisation", "it does not requantise: the stored values are resized as they are"),
    "zero-points-ignored": Wording("requantisation", "both zero points are ignored"),
    "input-zero-point-ignored": Wording("requantisation", "the input's zero point is ignored"),
    "output-zero-point-ignored": Wording("requantisation", "the output's zero point is ignored"),
    "input-zero-point-negated": Wording("requantisation", "the input's zero point is added, not subtracted"),
    "output-zero-point-negated": Wording("requantisation", "the output's zero point is subtracted, not added"),
    "input-zero-point-twice": Wording("requantisation", "the input's zero point is used for the output too"),
    "output-zero-point-twice": Wording("requantisation", "the output's zero point is used for the input too"),
    "zero-points-exchanged": Wording("requantisation", "the two zero points are exchanged"),
    "quantisation-scales-ignored": Wording("requantisation", "input_scale and output_scale are ignored"),
    "quantisation-scales-exchanged": Wording("requantisation", "input_scale and output_scale are exchanged"),
    "other-input-zero-point": Wording("requantisation", "the input's zero point is wrong", "it acts as {used}"),
    "other-output-zero-point": Wording("requantisation", "the output's zero point is wrong", "it acts as {used}"),
    "other-quantisation-scale": Wording(
        "requantisation", "a scale is wrong", "input_scale / output_scale is {given:.6g}, and acts as {used:.6g}"
    ),
    "gradient-averaged": Wording("gain", "the gradient is averaged where it should be summed"),
    "in-last-lines": Wording("location", "the errors lie only in the last row and column"),
    "in-first-lines": Wording("location", "the errors lie only in the first row and column"),
    "at-edges": Wording("location", "the errors lie only at the edges"),
    "size-rounded-up": Wording("size", "the size from a scale is rounded up, not down", "{message}"),
    "size-rounded-to-nearest": Wording("size", "the size from a scale is rounded to nearest, not down", "{message}"),
    "size-transposed": Wording(
        "size", "the output has the wrong shape: its height and width are exchanged", "{message}"
    ),
}
