"""Runs the user's own call, and checks the meaning that was read against its output."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import numpy as np

from conformance.backends.frameworks.recipe import step
from conformance.backends.frameworks.running import FrameworkElsewhere, as_data
from conformance.backends.registry import find_backend
from conformance.backends.starting import start_isolated
from conformance.cases.model import Case
from conformance.hosts.answers import NoResult, Status
from conformance.operators.resize.oracle.choices import choose
from conformance.operators.resize.oracle.comparison import compare
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import Output
from conformance.operators.resize.porting.own_call import OwnCall, Rebuilt
from conformance.operators.resize.porting.question import Question
from conformance.operators.resize.porting.signatures import Meaning
from conformance.operators.resize.porting.spatial_axes import in_input_axes
from reference.accuracy.ties import tie_options
from reference.compute.axes import resolve_axes
from reference.names import INTEGERS, Array

_SLIGHT = 0.01  # on inputs in [-1, 1]


def on_each(runner: Callable[..., Any], call: Callable[..., Any], arrays: list[np.ndarray]) -> list[np.ndarray]:
    return [runner(call, array) for array in arrays]


def rebuilt_at(own: OwnCall, question: Question, case: Case) -> Rebuilt:
    """With the case's size in place of the user's, unless theirs is for this very input."""
    meaning, first = question.meaning, question.cases[0]
    size, scale = case.size[::-1] if meaning.width_first else case.size, meaning.scale_for(len(case.size))
    if meaning.every_axis:
        size = in_input_axes(case.shape[0], case.shape[1], size, meaning.input_axes)
        scale = scale and in_input_axes(1, 1, scale, meaning.input_axes)
    is_as_written = question.given.size and (case.shape, case.size) == (first.shape, first.size)
    has_size = not (meaning.scale or meaning.size_rule)
    sizing = {"scales": list(scale)} if scale else {"sizes": list(size)}
    return own.rebuilt(size if has_size and not is_as_written else None, sizing)


def _pieces(x: Array, input_axes: str) -> list[Array]:
    """The arrays that the call takes: the batch, each image, or each plane."""
    if "C" not in input_axes:
        return [plane for image in x for plane in image]
    batch = np.moveaxis(x, 1, -1) if input_axes.endswith("C") else x
    return [batch] if "N" in input_axes else list(batch)


def _joined(pieces: list[Array], input_axes: str, like: Array) -> Array:
    if "C" not in input_axes:
        return np.stack(pieces).reshape(*like.shape[:2], *pieces[0].shape)
    batch = pieces[0] if "N" in input_axes else np.stack(pieces)
    return np.moveaxis(batch, -1, 1) if input_axes.endswith("C") else batch


class RunningSource:
    def __init__(self, own: OwnCall, question: Question, host: FrameworkElsewhere) -> None:
        self._own, self._question, self._host = own, question, host

    def result(self, case: Case, x: Array) -> Array:
        """Both arrays have their channels first, and the result is on the input's scale. Raises `NoResult`."""
        meaning = self._question.meaning
        runner = step(meaning.runner or self._own.library.runner)
        call = rebuilt_at(self._own, self._question, case).call
        try:
            pieces = self._host.value_of(step(on_each), as_data(runner), as_data(call), _pieces(x, meaning.input_axes))
        except Exception as error:
            raise NoResult.of(error) from None
        y = _joined(pieces, meaning.input_axes, x)
        if y.ndim != x.ndim or y.shape[:2] != x.shape[:2] or not y.size:
            raise NoResult(Status.ERROR, f"it returns the shape {list(y.shape)}")
        return y * INTEGERS["uint8"][1] if meaning.to_unit_range and x.dtype == np.uint8 else y

    def output(self, case: Case, x: Array) -> Output:
        try:
            return ResizeTrial(case, x, self.result(case, x).astype(np.float32), backward=False)
        except NoResult as failure:
            return failure


@contextmanager
def running_source(own: OwnCall, question: Question, *limits: float | None) -> Iterator[RunningSource]:
    spec = find_backend(own.library.framework)
    with start_isolated(replace(spec, interpreter=spec.interpreter or sys.executable), *limits) as host:
        assert isinstance(host, FrameworkElsewhere)
        yield RunningSource(own, question, host)


def _unclipped(trial: ResizeTrial, exact: Array, input_axes: str) -> ResizeTrial:
    """With the exact value wherever that lies beyond the input's range, and the output at the range's end."""
    within_a_piece = tuple(range(0 if "N" in input_axes else 1 if "C" in input_axes else 2, exact.ndim))
    lowest = trial.source.min(within_a_piece, keepdims=True)
    highest = trial.source.max(within_a_piece, keepdims=True)
    clipped = ((trial.seen == lowest) & (exact < lowest)) | ((trial.seen == highest) & (exact > highest))
    return replace(trial, seen=np.where(clipped, exact, trial.seen).astype(np.float32))


def departure(meaning: Meaning, trial: ResizeTrial) -> str | None:
    """How the call's real output lies beyond the bound around its meaning, if it does."""
    case = trial.case
    extents = case.shape[2:]
    sizes = [(m,) for m in meaning.size_at(extents)] if meaning.size_rule else case.size_options
    if any(m not in allowed for m, allowed in zip(trial.size, sizes, strict=True)):
        return "it gives another size"

    axes = resolve_axes(meaning.method, extents, trial.size, case.exact_scale)
    options = [tie_options(axis, trial.roundoff) for axis in axes]
    exact_taps = [sides[0] for sides in options]
    if meaning.clips:
        trial = _unclipped(trial, trial.expected_with(exact_taps).values, meaning.input_axes)
    if choose(trial, options):
        return None
    if trial.copies:
        return "it picks other pixels"
    is_slight = compare(trial, exact_taps).error.max() < _SLIGHT
    return "by less than 1% of the input's range" if is_slight else "by more than 1% of the input's range"
