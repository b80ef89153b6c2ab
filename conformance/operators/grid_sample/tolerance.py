"""The bound of a grid_sample for any data, and for any grid of a stated kind."""

import math
from dataclasses import replace

import numpy as np

from conformance.cases.model import Case
from conformance.operators.grid_sample.case import BACKWARD_GRID
from conformance.operators.grid_sample.points import WILD_PATTERNS
from conformance.operators.scattered.tolerance import WEIGHTS, Curve, crowd_of, promise_from
from conformance.verdicts.promise import EXACT, NOISE_VARIANCE, NoPair, Promise, likely_peak, python_call
from reference.accuracy.any_data import over_axes
from reference.accuracy.grid_sample import FACTORS_OF_A_SLOPE, RHOS_OF_SLOPES, Sampling
from reference.names import FLOATS, HALVES, Array
from reference.operators.grid_sample import MARGIN

_SLOPES = {
    "linear": Curve(taps=3, magnitude=2, steepness=0, rho=RHOS_OF_SLOPES["linear"], squares=2),
    "cubic": Curve(taps=5, magnitude=3, steepness=14, rho=RHOS_OF_SLOPES["cubic"], squares=2),
}
_STEEPEST_TAP = {"nearest": 0, "linear": 1, "cubic": 1.35}
_REACH_STEP = 1 / 4  # the stated reach of a grid is a multiple of it
_MOST_SLACK = 1 / 8  # pixels


def _reach(sampling: Sampling) -> float | None:
    """The size of a grid's values up to which the pair holds, or None for any."""
    if sampling.method.padding == "reflection":
        return max(math.ceil(np.abs(sampling.points).max() / _REACH_STEP) * _REACH_STEP, 1)
    if (sampling.method.mode, sampling.method.padding) != ("cubic", "border"):
        return None
    if len(sampling.readings()) > 1:
        raise NoPair(
            "Its grid has points beyond −1 or 1, where the specifications of cubic with border allow two results.",
            "A grid that stays within them, such as points=inside, has a pair.",
        )
    return 1


def _largest_slack(sampling: Sampling, reach: float | None) -> Array:
    """Along each axis. Without reflection, the slack of a point that is clear of the input makes no difference."""
    furthest = np.full(len(sampling.extents), reach) if reach else 1 + MARGIN / np.maximum(sampling.scales, 1 / 2)
    slack: Array = replace(sampling, grid=furthest[::-1]).any_slack[0]
    if slack.max() > _MOST_SLACK:
        raise NoPair("Its points lie so far out that rounding may move them by a large part of a pixel.")
    return slack


def _require_no_jumps(sampling: Sampling) -> None:
    positions, slack = sampling.positions, sampling.slack
    if (np.floor(positions - slack) != np.floor(positions + slack)).any():
        raise NoPair(
            "It has ties: some points lie on a pixel's centre line, where the slope on either side is correct."
        )


def _of_the_grid(case: Case, sampling: Sampling, slack: Array, conditions: list[str]) -> Promise:
    weights, slopes, channels = WEIGHTS[case.mode], _SLOPES[case.mode], case.shape[1]
    if case.mode == "linear":
        _require_no_jumps(sampling)
        conditions.append(f"No point may lie within {slack.max():.1e} pixels of a pixel's centre line: that is a tie.")
    # The largest slack and scale stand for those of every axis.
    curves = [slopes, *[weights] * (len(slack) - 1)]
    worst = over_axes(curve.worst(float(slack.max()), case.dtype) for curve in curves)
    factor = channels * float(sampling.scales.max())
    if case.dtype in HALVES:  # dy may be flushed as well as x, and the later factors magnify an underflow
        storage = FLOATS[case.dtype]
        lost = worst.magnitude * storage.smallest_normal + 2 * worst.terms * storage.smallest
        worst = worst._replace(storage_error=worst.storage_error + lost)
    worst = worst.times(factor, worst.terms * channels + FACTORS_OF_A_SLOPE)
    variance = NOISE_VARIANCE**2 * math.prod(curve.squares for curve in curves) * factor**2 / channels
    peak = likely_peak(variance, len(sampling.points), worst.magnitude)
    return promise_from(worst, case.dtype, peak, conditions)


def _of_the_input(case: Case, sampling: Sampling, slack: Array, conditions: list[str]) -> Promise:
    curve = WEIGHTS[case.mode]
    if case.padding == "zeros":  # a point then has only one tap on a pixel
        curve = curve._replace(taps=1, magnitude=1, steepness=_STEEPEST_TAP[case.mode])
    of_a_point = over_axes(curve.worst(one, case.dtype) for one in slack.tolist())
    crowd = crowd_of(sampling.taps())
    conditions.append(
        f"No pixel may be read by more points than in this case's grid: {crowd.most_points:,}. "
        "The gradient and its error grow with that number."
    )
    worst = of_a_point.times(crowd.most_points, of_a_point.terms * crowd.most_points)
    return promise_from(worst, case.dtype, crowd.likely_peak(case.shape[1], 1), conditions)


def promise_of(case: Case, sampling: Sampling) -> Promise:
    if case.points in WILD_PATTERNS:
        raise NoPair("Its grid has huge, infinite or NaN points, whose results need not be defined.")
    reach = _reach(sampling)
    slack = _largest_slack(sampling, reach)
    conditions = [
        f"The grid may have any values from −{reach:g} to {reach:g}." if reach else "The grid must be finite."
    ]
    if case.direction == BACKWARD_GRID:
        if case.mode == "nearest":
            return EXACT._replace(conditions=conditions)
        return _of_the_grid(case, sampling, slack, conditions)

    if sampling.has_ties:
        raise NoPair("It has ties: some points lie halfway between two pixels, and either pixel is correct.")
    if case.mode == "nearest":
        conditions.append(f"No point may lie within {slack.max():.1e} pixels of halfway between two: that is a tie.")
    if case.backward:
        return _of_the_input(case, sampling, slack, conditions)
    if case.mode == "nearest":
        return EXACT._replace(conditions=conditions)

    curve = WEIGHTS[case.mode]
    worst = over_axes(curve.worst(one, case.dtype) for one in slack.tolist())
    variance = NOISE_VARIANCE * curve.squares ** len(slack)
    return promise_from(worst, case.dtype, likely_peak(variance, math.prod(case.output_shape), 1), conditions)


def reference_call(case: Case) -> str:
    keywords = {"mode": case.mode, "padding": case.padding, "coordinates": case.coordinates, "layout": case.layout}
    if not case.backward:
        return python_call("grid_sample", ["x", "grid"], keywords)
    gradients = python_call("grid_sample_gradients", ["x", "grid", "dy"], keywords)
    return f"{gradients}[{1 if case.direction == BACKWARD_GRID else 0}]"
