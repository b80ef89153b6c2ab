"""Faults that sample at other coordinates than the call asks for."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction

from conformance.operators.resize.faults.computation import Computation
from conformance.operators.resize.faults.sampling import Sampling

_CENTRE_AT_RATIO_0 = Fraction(-1, 2)  # (i + ½) × 0 − ½


def _by_sizes(sampling: Sampling) -> Sampling:
    return sampling._replace(scale=None)


def _copied(sampling: Sampling) -> Sampling:
    method = sampling.method._replace(coordinates="asymmetric")
    return Sampling(method, sampling.n, sampling.m, scale=None, roi=None)


def _on_some_axes(
    computation: Computation, applies: Callable[[Sampling], bool], change: Callable[[Sampling], Sampling]
) -> Iterator[Computation]:
    """A shortcut may be in the code for one axis and not in that for another."""
    choices = [(change(axis), axis) if applies(axis) else (axis,) for axis in computation.samplings]
    distinct_combinations = dict.fromkeys(itertools.product(*choices))
    for samplings in distinct_combinations:
        if samplings != computation.samplings:
            yield replace(computation, samplings=samplings)


def ratio_from_sizes(computation: Computation) -> Iterator[Computation]:
    if computation.case.scale:
        yield computation.with_samplings(_by_sizes)


def copy_if_shape_unchanged(computation: Computation) -> Iterator[Computation]:
    if all(axis.n == axis.m for axis in computation.samplings):
        yield computation.with_samplings(_copied)


def copy_unchanged_axes(computation: Computation) -> Iterator[Computation]:
    return _on_some_axes(computation, lambda axis: axis.n == axis.m, _copied)


def nearest_shortcuts(computation: Computation) -> Iterator[Computation]:
    """An extent that stays the same or doubles goes by the sizes."""
    return _on_some_axes(computation, lambda axis: axis.m in (axis.n, 2 * axis.n), _by_sizes)


def asymmetric_coordinates(computation: Computation) -> Iterator[Computation]:
    yield computation.with_samplings(lambda axis: axis.with_method(coordinates="asymmetric"))


def half_pixel_coordinates(computation: Computation) -> Iterator[Computation]:
    """For nearest, the pixel that holds the centre."""
    yield computation.with_samplings(
        lambda axis: axis.with_method(coordinates="half_pixel", rounding="round_prefer_ceil")
    )


def _centred_at_aligned_ratio(sampling: Sampling) -> Sampling:
    centred = sampling.with_method(coordinates="half_pixel")
    if sampling.n == 1 or sampling.m == 1:
        return centred._replace(scale=Fraction(1), stuck_at=_CENTRE_AT_RATIO_0)
    return centred._replace(scale=Fraction(sampling.m - 1, sampling.n - 1))


def half_pixel_at_aligned_ratio(computation: Computation) -> Iterator[Computation]:
    """The ratio is (n − 1)/(m − 1), and the coordinates are half_pixel's all the same."""
    yield computation.with_samplings(_centred_at_aligned_ratio)


def _stuck_if_one_output(sampling: Sampling) -> Sampling:
    return sampling._replace(stuck_at=_CENTRE_AT_RATIO_0) if sampling.m == 1 else sampling


def ratio_0_at_extent_1(computation: Computation) -> Iterator[Computation]:
    yield computation.with_samplings(_stuck_if_one_output)


def no_antialias(computation: Computation) -> Iterator[Computation]:
    yield computation.with_samplings(lambda axis: axis.with_method(antialias=False))


def coefficient_minus_half(computation: Computation) -> Iterator[Computation]:
    yield computation.with_samplings(lambda axis: axis.with_method(cubic_a=-0.5))


def lower_neighbour(computation: Computation) -> Iterator[Computation]:
    yield computation.with_samplings(lambda axis: axis.with_method(mode="nearest", rounding="floor"))
