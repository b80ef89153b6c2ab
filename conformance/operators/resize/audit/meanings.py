"""Whether two models' resizes mean the same, from their exact taps, and how far apart they are if not."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from conformance.cases.ids import spell
from conformance.cases.model import Case, changed, input_of
from conformance.errors import InputError
from conformance.models.auditor import Change, Meanings, Node, case_of
from conformance.operators.resize.case import axes_of, describe_method, has_size_tie
from conformance.operators.resize.oracle.choices import choose
from conformance.operators.resize.oracle.trial import ResizeTrial
from conformance.operators.resize.porting.answers import code_for, why_no_call
from conformance.verdicts.trial import Trial
from reference.accuracy.bound import Expected
from reference.accuracy.ties import tie_options
from reference.compute.taps import Taps
from reference.names import FLOATS, Array

_ROUNDOFF = FLOATS["float32"].roundoff
_NOISE_ELEMENTS = 2**14  # at least, so that the largest gap does not rest on a few outputs
_CHANNELS_KEPT = 2  # of a real output
_SLIGHT = 1e-3  # a runtime that lies closer than this to a meaning has that meaning, and at most a fault of precision
_NEWEST_OPSET = 19  # the last that changed Resize


def _size_of(node: Node) -> tuple[int, ...]:
    """At a tie, the one that the model's own library gives."""
    case, shape = case_of(node), node.output_shape or ()
    own = shape[2:] if case.layout == "NCHW" else shape[1:-1]
    is_allowed = len(own) == len(case.size) and all(m in sizes for m, sizes in zip(own, case.size_options, strict=True))
    return tuple(own if is_allowed else case.size)


def _real_axes(node: Node) -> list[int]:
    """A converter may add an axis of one pixel, to have an image."""
    pairs = zip(case_of(node).shape[2:], _size_of(node), strict=True)
    return [axis for axis, pair in enumerate(pairs) if pair != (1, 1)] or [0]


def _options(node: Node) -> list[tuple[Taps, ...]]:
    axes = axes_of(case_of(node), _size_of(node))
    return [tie_options(axes[axis], _ROUNDOFF) for axis in _real_axes(node)]


def _expected(node: Node, x: Array) -> Expected:
    return Expected([options[0] for options in _options(node)], x, "float32", False, case_of(node).extrapolation)


def _noise_for(node: Node) -> Array:
    extents = [case_of(node).shape[2 + axis] for axis in _real_axes(node)]
    planes = math.ceil(_NOISE_ELEMENTS / max(math.prod(extents), math.prod(_size_of(node))))
    return input_of(Case(op="resize", mode="nearest", shape=(1, planes, *extents), scale=1))


def _taps_that_give(real: Trial, node: Node) -> list[Taps] | None:
    """With the choices at ties by which the node's meaning gives that real output, if it does."""
    case = changed(case_of(node), dtype="float32")
    return choose(ResizeTrial(case, real.source, real.seen, backward=False), _options(node))


def _gap_to(real: Trial, node: Node) -> Array | None:
    """None where the real output is that of the node's meaning."""
    gap: Array = np.abs(_expected(node, real.source).values - real.seen)
    return None if gap.max() < _SLIGHT or _taps_that_give(real, node) else gap


def _change_by(gap: Array, differing: Array, picks: bool) -> Change:
    largest, mean, share = float(gap.max()), float(gap.mean()), float(differing.mean())
    words = f"on noise in [-1, 1] it differs by up to {largest:.2g}, and by {mean:.2g} on average"
    if picks:
        words = f"it picks other pixels at {100 * share:.3g}% of the outputs; {words}"
    return Change(words, {"largest": largest, "mean": mean, "share_differing": share})


def _differ_at_ties_alone(source: Node, node: Node) -> bool:
    """For one method. A scale that was rounded to float32 moves a pick only where any kernel may."""
    for theirs, ours in zip(_options(source), _options(node), strict=True):
        agreeing = [(one.index == other.index) & (one.inside == other.inside) for one in theirs for other in ours]
        if not np.any(agreeing, axis=0).all():
            return False
    return bool(case_of(source).extrapolation == case_of(node).extrapolation)


class ResizeMeanings(Meanings):
    def shapes(self, node: Node) -> tuple[tuple[int, ...], tuple[int, ...]]:
        case, size, axes = case_of(node), _size_of(node), _real_axes(node)
        return (case.shape[1], *(case.shape[2 + axis] for axis in axes)), tuple(size[axis] for axis in axes)

    def in_words(self, node: Node) -> str:
        case = case_of(node)
        extents, scales = case.shape[2:], case.exact_scale or ()
        scale_matters = any(n * scale != m for n, scale, m in zip(extents, scales, _size_of(node), strict=False))
        words = [describe_method(case.method)]
        if scale_matters:
            words.append(f"by the scale {' × '.join(f'{float(scale):.6g}' for scale in scales)}")
        if case.roi:
            words.append(f"roi {spell(case.exact_roi)}")
        return ", ".join(words)

    def change(self, source: Node, node: Node) -> Change | None:
        (_, their_size), (_, size) = self.shapes(source), self.shapes(node)
        if size != their_size:
            return Change(f"it gives the size {spell(size)}, and the source {spell(their_size)}")
        methods = case_of(source).method, case_of(node).method
        picks = methods[0].mode == methods[1].mode == "nearest"
        if source.real and source.departs:
            real_gap = _gap_to(source.real, node)
            return None if real_gap is None else _change_by(real_gap, real_gap > (0 if picks else _SLIGHT), picks)

        noise = _noise_for(source)
        theirs, ours = _expected(source, noise), _expected(node, noise)
        gap = np.abs(ours.values - theirs.values)
        differing = gap > (0 if picks else ours.tight + theirs.tight)
        if not differing.any() or (picks and methods[0] == methods[1] and _differ_at_ties_alone(source, node)):
            return None
        return _change_by(gap, differing, picks)

    def probe(self, node: Node) -> Case:
        return changed(case_of(node), dtype="float32")

    def as_run(self, node: Node, trial: Trial) -> Node:
        if trial.seen.shape[2:] != _size_of(node):
            return node

        def on_real_axes(array: Array) -> Array:
            kept = array[:1, :_CHANNELS_KEPT]
            return kept.reshape(*kept.shape[:2], *(array.shape[2 + axis] for axis in _real_axes(node)))

        real = replace(trial, source=on_real_axes(trial.source), seen=on_real_axes(trial.seen))
        return node._replace(real=real, departs=_gap_to(real, node) is not None)

    def ran_alike(self, source: Node, node: Node) -> bool:
        theirs, ours = source.real, node.real
        if not (theirs and ours) or theirs.seen.shape != ours.seen.shape:
            return False
        return np.array_equal(theirs.source, ours.source) and bool(np.abs(theirs.seen - ours.seen).max() < _SLIGHT)

    def has_ties(self, node: Node) -> bool:
        return any(len(options) > 1 for options in _options(node))

    def change_at_ties(self, source: Node, node: Node) -> Change | None:
        taps = node.real and _taps_that_give(node.real, node)
        if not (taps and source.real):  # a wrong output is among the node's own problems
            return None
        ours = Expected(taps, source.real.source, "float32", False, case_of(node).extrapolation)
        gap = np.abs(ours.values - source.real.seen)
        return _change_by(gap, gap > _SLIGHT, case_of(node).mode == "nearest") if gap.max() > _SLIGHT else None

    def does_nothing(self, node: Node) -> bool:
        noise = _noise_for(node)
        expected = _expected(node, noise)
        return noise.shape == expected.values.shape and bool((np.abs(expected.values - noise) <= expected.tight).all())

    def restatements(self, source: Node, node: Node) -> Iterator[Case]:
        theirs, ours = case_of(source), case_of(node)
        real = dict(zip(_real_axes(node), _real_axes(source), strict=False))

        def on_our_axes(values: tuple[object, ...]) -> list[object]:
            return [values[real[axis]] if axis in real else 1 for axis in range(len(ours.size))]

        unchanged = {"op": "resize", "shape": ours.shape, "layout": ours.layout, **theirs.method._asdict()}
        if theirs.roi:
            unchanged |= {"roi": theirs.exact_roi, "extrapolation": theirs.extrapolation}
        sizings = [{"size": on_our_axes(_size_of(source))}]
        if theirs.sizing_scale and not has_size_tie(theirs):
            sizings.insert(0, {"scale": on_our_axes(theirs.sizing_scale)})
        for sizing in sizings:
            with contextlib.suppress(InputError):
                restated = Node("", "", Case(**unchanged, **sizing))
                if self.shapes(restated) == self.shapes(source) and not self.change(source, restated):
                    yield case_of(restated)

    def code(self, framework: str, case: Case) -> str:
        return code_for(framework, case)

    def at_first_opset(self, case: Case, lowest: int) -> tuple[Case, int]:
        for opset in range(lowest, _NEWEST_OPSET + 1):
            with contextlib.suppress(InputError):
                at_opset = changed(case, opset=opset)
                if why_no_call("onnxruntime", at_opset) is None:
                    return at_opset, opset
        return case, lowest
