"""A simulation of torch's CPU kernels on 16-bit data, which they also compute in. Its arrays are in that type."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Self

import numpy as np

from conformance.cases.inputs import to_type
from conformance.operators.grid_sample.faults import half_positions
from conformance.operators.grid_sample.faults.half_taps import HalfSteps, HalfTap, HalfTaps, in_int16
from conformance.operators.scattered.faults import Computation
from conformance.operators.scattered.simulations import simulated
from reference.accuracy.grid_sample import Sampling
from reference.accuracy.scattered_bound import Allowed
from reference.compute.scattered import as_rows, from_rows
from reference.names import FLOATS, HALVES, Array

_LANES = 16  # points in one vector of the kernel for two axes
# With other vectors, or a grid that is not dense, a gradient's terms come in another order.
_REORDERING_ROUNDINGS = 4

Corner = Sequence[HalfTap]  # one tap on each axis
Reader = Callable[[Corner], Array]  # gives points × channels of x


def _sum(terms: Iterable[Array]) -> Array:
    return reduce(np.add, terms)


def _product(factors: Iterable[Array]) -> Array:
    return reduce(np.multiply, factors)


@dataclass(frozen=True, eq=False)
class HalfKernel(Sampling):
    order: tuple[int, ...] = ()  # of the axes of x in memory, the slowest first. Its gradient is always channels-first
    indices_wrap: bool = False
    limit_is_rounded: bool = False

    def readings(self) -> Sequence[Self]:
        return (self,)

    @cached_property
    def has_ties(self) -> bool:
        return False

    @property
    def _is_plane(self) -> bool:
        return len(self.extents) == 2

    @cached_property
    def _axes(self) -> list[HalfTaps]:
        if self._is_plane:
            formula, fold = half_positions.from_the_start, half_positions.folded_by_periods
        else:
            formula, fold = half_positions.halved_last, half_positions.folded_by_spans
        options = (self.method, formula, fold, self._is_plane, self.indices_wrap, self.limit_is_rounded)
        axes = zip(half_positions.axes_of(self), self.points.T, strict=True)
        return [HalfSteps(axis, *options).taps_at(points) for axis, points in axes]

    def _corners(self) -> list[Corner]:
        """In the order of the kernel's sums, where x changes fastest. In a cubic gradient, y does."""
        taps = [axis.taps for axis in self._axes]
        if self.method.mode == "cubic":
            return [corner[::-1] for corner in itertools.product(*taps[::-1])]
        return list(itertools.product(*taps))

    # Memory

    def _addresses(self, corner: Corner, order: Sequence[int]) -> tuple[Array, Array]:
        """Points × channels, and which of them the kernel uses."""
        steps = {axis: math.prod(self.shape[later] for later in order[place + 1 :]) for place, axis in enumerate(order)}
        offset = _sum(tap.pixel * steps[axis] for axis, tap in enumerate(corner, 2))
        offset = in_int16(offset) if self.indices_wrap else offset
        addresses = (self.images * steps[0] + offset)[:, None] + steps[1] * np.arange(self.shape[1])
        counts = np.logical_and.reduce([tap.counts for tap in corner])
        return addresses, np.broadcast_to(counts[:, None], addresses.shape)

    def _lie_inside(self, addresses: Array) -> Array:
        return np.asarray((addresses >= 0) & (addresses < math.prod(self.shape)))

    def _reader(self, x: Array) -> Reader:
        memory = to_type(x.transpose(self.order), self.dtype).ravel()

        def read(corner: Corner) -> Array:
            addresses, counts = self._addresses(corner, self.order)
            return np.where(counts, memory.take(addresses, mode="clip"), np.zeros((), memory.dtype))

        return read

    def _strays(self) -> Array:
        """Points × channels: those that read memory outside x."""
        of_corners = (self._addresses(corner, self.order) for corner in self._corners())
        return np.asarray(np.logical_or.reduce([counts & ~self._lie_inside(at) for at, counts in of_corners]))

    # Directions

    def _weighed(self, values: Array, corner: Corner) -> Array:
        factors = [tap.weight[:, None] for tap in corner[::-1]]
        if self.method.mode == "cubic":
            return _product([values, *factors])
        terms = values * _product(factors)
        is_skipped = ~np.logical_and.reduce([tap.counts for tap in corner]) & (not self._is_plane)
        return np.where(is_skipped[:, None], np.zeros_like(terms), terms)

    def forward(self, x: Array) -> Allowed:
        read = self._reader(x)
        if self.method.mode == "cubic":
            down, across = (axis.taps for axis in self._axes)
            rows = (_sum(read((row, tap)) * tap.weight[:, None] for tap in across) for row in down)
            y = _sum(values * row.weight[:, None] for values, row in zip(rows, down, strict=True))
        else:
            y = _sum(self._weighed(read(corner), corner) for corner in self._corners())
        undefined = self._strays() | np.isnan(self.points).any(1, keepdims=True)
        return simulated(y, undefined=undefined).each(partial(from_rows, shape=self.output_shape))

    def backward(self, dy: Array) -> Allowed:
        rows = to_type(as_rows(dy), self.dtype)
        return self._spread(rows) if self.x is None else self._slopes_times(rows, self.x)

    def _spread(self, dy: Array) -> Allowed:
        corners = self._corners()
        terms = np.concatenate([self._weighed(dy, corner) for corner in corners])
        of_corners = (self._addresses(corner, range(len(self.shape))) for corner in corners)
        addresses, counts = map(np.concatenate, zip(*of_corners, strict=True))
        # Each vector of points adds its first taps, then its second, and so on.
        in_its_image = np.arange(len(dy)) % math.prod(self.grid.shape[1:-1])
        vector = in_its_image // (_LANES if self._is_plane else 1)
        order = np.argsort(np.tile(vector, len(corners)), kind="stable")
        lands = (counts & self._lie_inside(addresses))[order]
        dx = np.zeros(math.prod(self.shape), dy.dtype)
        np.add.at(dx, addresses[order][lands], terms[order][lands])
        peak = np.abs(dx[np.isfinite(dx)].astype(np.float64)).max(initial=0)
        return simulated(dx.reshape(self.shape), _REORDERING_ROUNDINGS * FLOATS[self.dtype].roundoff * peak)

    def _slope_terms(self, axis: int, dy: Array, read: Reader) -> Iterator[Array]:
        """Those of one channel in turn, each as points × channels."""
        if self._is_plane and self.method.mode == "linear":
            order = slice(None, None, -1 if axis else 1)
            low, high = self._axes[axis].taps
            rises = (
                (read([high, tap][order]) - read([low, tap][order])) * tap.weight[:, None]
                for tap in self._axes[1 - axis].taps
            )
            yield _sum(rises) * dy
            return
        for corner in self._corners():
            others = [tap.weight[:, None] for tap in corner[::-1] if tap is not corner[axis]]
            slope = corner[axis].slope[:, None]
            factors = [dy, slope, *others] if self._is_plane else [slope, *others, dy]
            yield _product([read(corner), *factors])

    def _slopes_times(self, dy: Array, x: Array) -> Allowed:
        read, columns = self._reader(x), []
        for axis in reversed(range(len(self.extents))):
            terms = list(self._slope_terms(axis, dy, read))
            total = _sum(term[:, channel] for channel in range(self.shape[1]) for term in terms)
            columns.append(total * self._axes[axis].pixels_per_unit)
        undefined = np.asarray(self._strays().any(1) | ~np.isfinite(self.points).all(1))
        allowed = simulated(np.stack(columns, 1), undefined=undefined[:, None])
        return allowed.each(partial(from_rows, shape=self.grid_as_image))


def _as_half_kernel(computation: Computation[Sampling], **faults: bool) -> Iterator[Computation[Sampling]]:
    sampling = computation.meaning
    if sampling.dtype not in HALVES:
        return
    spatial_axes = range(2, len(sampling.shape))
    order = (0, 1, *spatial_axes) if computation.trial.case.layout == "NCHW" else (0, *spatial_axes, 1)
    yield computation.computed_by(HalfKernel, order=order, **faults)


def every_step_in_16_bits(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Has its positions, its weights, the cubic's polynomial and its sums in the data's 16-bit type."""
    return _as_half_kernel(computation)


def offsets_in_int16(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Computes in the data's 16-bit type, and has each index, and each offset into an image, in an int16."""
    if len(computation.meaning.extents) == 2:
        yield from _as_half_kernel(computation, indices_wrap=True)


def last_index_rounded_up(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Computes in the data's 16-bit type, and reads at the last index even where that type rounds it up."""
    if len(computation.meaning.extents) == 2:
        yield from _as_half_kernel(computation, limit_is_rounded=True)


def input_in_reverse_order(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Beside a fault of its indices: has the input's axes in reverse order in memory, as after a transpose."""
    kernel = computation.meaning
    if isinstance(kernel, HalfKernel):
        yield computation.meaning_with(order=tuple(reversed(range(len(kernel.shape)))))
