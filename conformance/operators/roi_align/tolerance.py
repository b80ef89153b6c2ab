"""The bound of a roi_align for any data, and for any boxes of a stated kind."""

import math
from dataclasses import replace

import numpy as np

from conformance.cases.model import Case
from conformance.operators.scattered.tolerance import WEIGHTS, crowd_of, promise_from
from conformance.verdicts.promise import NOISE_VARIANCE, AtolRtol, NoPair, Promise, likely_peak, python_call
from reference.accuracy.any_data import Worst
from reference.accuracy.roi_align import DIVISION_ROUNDINGS, Pooling
from reference.operators.roi_align import corners_of, samples_per_bin

_LINEAR = WEIGHTS["linear"]
_MOST_SLACK = 1 / 8  # pixels


def _reach(pooling: Pooling) -> int:
    """In pixels: the most that a corner lies from the origin, or from the other. The whole image is within it."""
    starts, ends = corners_of(pooling.rois, pooling.method._replace(coordinates="output_half_pixel"))
    return math.ceil(max(*pooling.shape[2:], np.abs([starts, ends]).max(), (ends - starts).max()))


def _largest_slack(pooling: Pooling, reach: int) -> float:
    """That of a box which is as wide and as far out as any, on the side to which the convention shifts it."""
    widest = np.array([[-reach, -reach, 0, 0]]) / pooling.method.spatial_scale
    slack = max(span.slack for span in replace(pooling, rois=widest, batch_indices=np.zeros(1, int)).boxes[0].spans)
    if slack > _MOST_SLACK:
        raise NoPair("Its boxes lie so far out that rounding may move a sample by a large part of a pixel.")
    return slack


def _conditions(case: Case, reach: int, slack: float) -> list[str]:
    conditions = [
        f"The boxes' corners, once scaled, may lie anywhere within {reach:,} pixels of the origin and of each other.",
        f"No sample may lie within {slack:.1e} pixels of −1 or of the image's extent, beyond which it is 0: "
        "that is a tie.",
    ]
    if not case.sampling_ratio:
        conditions.append("So is a bin whose width or height is within rounding of a whole number of pixels.")
    return conditions


def _of_a_maximum(pair: AtolRtol, loose: AtolRtol) -> AtolRtol:
    """The sample that a kernel takes for the largest may lie below it by the errors of both."""
    atol, rtol = pair
    return atol + rtol * 2 * sum(loose), rtol


def _of_the_gradient(case: Case, pooling: Pooling, of_a_sample: Worst, conditions: list[str]) -> Promise:
    crowd, fewest = crowd_of(pooling.taps()), int(pooling.samples.per_bin.min())
    conditions.append(
        f"No pixel may be read by more samples than with this case's boxes: {crowd.most_points:,}. "
        "The gradient and its error grow with that number."
    )
    if not case.sampling_ratio and fewest > 1:
        conditions.append(f"No bin may have fewer than {fewest:,} samples.")
    worst = of_a_sample.times(crowd.most_points / fewest, of_a_sample.terms * crowd.most_points + DIVISION_ROUNDINGS)
    peak = crowd.likely_peak(case.shape[1], 1 / int(pooling.samples.per_bin.max()))
    return promise_from(worst, case.dtype, peak, conditions, in_runs=True)


def promise_of(case: Case, pooling: Pooling) -> Promise:
    if case.pooling == "max" and case.backward:
        raise NoPair("Where two samples of a bin are nearly equal, a correct kernel may give all of its dy to either.")
    if pooling.has_ties:
        raise NoPair("It has ties: rounding decides how many samples a bin has, or whether one lies outside the image.")
    reach = _reach(pooling)
    slack = _largest_slack(pooling, reach)
    conditions = _conditions(case, reach, slack)
    along_an_axis = _LINEAR.worst(slack, case.dtype)
    of_a_sample = along_an_axis.then(along_an_axis)
    if case.backward:
        return _of_the_gradient(case, pooling, of_a_sample, conditions)

    variance, elements = NOISE_VARIANCE * _LINEAR.squares**2, math.prod(case.output_shape)
    if case.pooling == "max":
        promise = promise_from(of_a_sample, case.dtype, likely_peak(variance, elements, 1), conditions)
        tight, loose = (_of_a_maximum(pair, promise.loose) for pair in (promise.tight, promise.loose))
        return promise._replace(tight=tight, loose=loose)
    most_samples = int(samples_per_bin(np.full((1, 2), reach), pooling.method).prod())
    worst = of_a_sample._replace(terms=of_a_sample.terms * most_samples + DIVISION_ROUNDINGS)
    variance /= float(np.median(pooling.samples.per_bin))
    return promise_from(worst, case.dtype, likely_peak(variance, elements, 1), conditions)


def reference_call(case: Case) -> str:
    keywords = {name: getattr(case, name) for name in ("pooling", "sampling_ratio", "spatial_scale", "coordinates")}
    keywords["layout"] = case.layout
    if case.backward:
        return python_call("roi_align_gradient", ["x", "rois", "batch_indices", "dy"], keywords)
    return python_call("roi_align", ["x", "rois", "batch_indices"], {"size": list(case.size), **keywords})
