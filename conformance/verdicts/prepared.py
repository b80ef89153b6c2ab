"""The cases of a batch, each with its call and with all that shows whether the output is a clear pass."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from conformance.cases.inputs import numpy_type
from conformance.cases.model import Case, inputs_of
from conformance.hosts.base import Call
from conformance.hosts.far.calling import Output
from conformance.operators.registry import operator_named
from conformance.verdicts.forecast import MAGNIFICATION, Forecast, has_the_bits_of
from conformance.verdicts.measures import AT_A_TIME, Largest, Scales, largest_errors, scales_of
from conformance.verdicts.sharing import SharedForecasts
from reference.names import Array, channels_first, shape_in_layout

_NO_ERROR = Largest()


class Prepared(NamedTuple):
    call: Call
    dtype: np.dtype[Any]
    shape: tuple[int, ...]  # of the output, in its layout
    forecast: Forecast
    scales: Scales | None  # of a small output that need not be bit-exact

    def errors_of_clear_pass(self, output: Output) -> Largest | None:
        """The caller silences NumPy's warnings."""
        call, dtype, shape, forecast, scales = self
        array = output.array
        if array is None or any(output[1:]) or array.shape != shape or array.dtype != dtype:
            return None
        seen = channels_first(array, call.result_layout)
        values, tight = forecast
        if tight is None:
            return _NO_ERROR if has_the_bits_of(forecast, seen) else None

        error: Array = seen.astype(np.float64, "C").ravel()
        error *= MAGNIFICATION
        error -= values
        np.abs(error, error)
        absolute = error.item(error.argmax())
        if not absolute < math.inf:  # nor is a NaN
            return None
        if scales:
            largest = scales.largest(error, absolute)
        else:
            largest = largest_errors(error, values, tight, call.case.dtype, MAGNIFICATION)
        return largest if largest.share < 1 else None


@np.errstate(all="ignore")
def prepare(cases: Sequence[Case], shared: SharedForecasts | None) -> dict[str, Prepared]:
    """By id, those for which their oracle has a forecast."""
    forecasts = _shared_forecasts(cases, shared) if shared else _fresh_forecasts(cases)
    cases = [case for case in cases if case.id in forecasts]
    scales = dict(_scales(cases, forecasts))
    batch = {}
    for case in cases:
        shape = shape_in_layout(case.result_shape, case.result_layout)
        call = Call(case, inputs_of(case))
        batch[case.id] = Prepared(call, numpy_type(case.dtype), shape, forecasts[case.id], scales.get(case.id))
    return batch


def _fresh_forecasts(cases: Sequence[Case]) -> dict[str, Forecast]:
    by_operator: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        by_operator[case.op].append(case)
    forecasts: dict[str, Forecast] = {}
    for op, its_cases in by_operator.items():
        forecasts |= operator_named(op).oracle.forecasts(its_cases)
    return forecasts


def _shared_forecasts(cases: Sequence[Case], shared: SharedForecasts) -> dict[str, Forecast]:
    keys = {case.id: case.operator.oracle.forecast_key(case) for case in cases}
    found = shared.find(keys.values())
    lacking: dict[Hashable, Case] = {keys[case.id]: case for case in cases if keys[case.id] not in found}
    fresh = {keys[case_id]: forecast for case_id, forecast in _fresh_forecasts(list(lacking.values())).items()}
    shared.add(fresh)
    found |= fresh
    return {case_id: found[key] for case_id, key in keys.items() if key in found}


def _scales(cases: Sequence[Case], forecasts: Mapping[str, Forecast]) -> Iterator[tuple[str, Scales]]:
    by_type: dict[str, dict[str, Forecast]] = defaultdict(dict)
    for case in cases:
        forecast = forecasts[case.id]
        if forecast.tight is not None and len(forecast.values) <= AT_A_TIME:
            by_type[case.dtype][case.id] = forecast
    for dtype, by_id in by_type.items():
        values, tight = zip(*by_id.values(), strict=True)
        together = scales_of(np.concatenate(values), np.concatenate(tight), dtype, MAGNIFICATION)
        yield from zip(by_id, together.split(list(map(len, values))), strict=True)
