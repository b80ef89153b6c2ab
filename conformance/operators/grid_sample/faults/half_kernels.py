"""A simulation of torch's CPU kernels on 16-bit data, which they also compute in. Its arrays are in that type."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial, reduce
from typing import Self

import numpy as np

from conformance.cases.inputs import to_type
from conformance.cases.model import Case, input_of
from conformance.hosts.far.views import dense, placement_of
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
    strides: tuple[int, ...] = ()  # of x in memory, in elements. Its gradient is always dense and channels-first
    is_gradient: bool = False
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
        kernel = (self.method, formula, fold, self._is_plane, self.is_gradient)
        faults = (self.indices_wrap, self.limit_is_rounded)
        axes = zip(half_positions.axes_of(self), self.points.T, strict=True)
        return [HalfSteps(axis, *kernel, *faults).taps_at(points) for axis, points in axes]

    def _corners(self) -> list[Corner]:
        """In the order of the kernel's sums, where x changes fastest. In a cubic gradient, y does."""
        taps = [axis.taps for axis in self._axes]
        if self.method.mode == "cubic":
            return [corner[::-1] for corner in itertools.product(*taps[::-1])]
        return list(itertools.product(*taps))

    # Memory

    def _addresses(self, corner: Corner, strides: Sequence[int]) -> tuple[Array, Array]:
        """Points × channels, and which of them the kernel uses."""
        offset = _sum(tap.pixel * strides[axis] for axis, tap in enumerate(corner, 2))
        offset = in_int16(offset) if self.indices_wrap else offset
        addresses = (self.images * strides[0] + offset)[:, None] + strides[1] * np.arange(self.shape[1])
        counts = np.logical_and.reduce([tap.counts for tap in corner])
        return addresses, np.broadcast_to(counts[:, None], addresses.shape)

    @cached_property
    def _addresses_of_x(self) -> Array:
        indices = np.indices(self.shape, sparse=True)
        return _sum(index * stride for index, stride in zip(indices, self.strides, strict=True))

    def _reader(self, x: Array) -> Reader:
        pixels = to_type(x, self.dtype)
        memory = np.zeros(self._addresses_of_x.max() + 1, pixels.dtype)
        memory[self._addresses_of_x] = pixels

        def read(corner: Corner) -> Array:
            addresses, counts = self._addresses(corner, self.strides)
            return np.where(counts, memory.take(addresses, mode="clip"), np.zeros((), memory.dtype))

        return read

    def _strays(self) -> Array:
        """Points × channels: those that read memory outside x, or in the gaps of a view."""
        of_corners = (self._addresses(corner, self.strides) for corner in self._corners())
        strays = [counts & ~np.isin(addresses, self._addresses_of_x) for addresses, counts in of_corners]
        return np.asarray(np.logical_or.reduce(strays))

    # Directions

    def _weighed(self, values: Array, corner: Corner) -> Array:
        factors = [tap.weight[:, None] for tap in corner[::-1]]
        if self.method.mode == "cubic":
            return _product([values, *factors])
        return self._unless_skipped(values * _product(factors), corner)

    def _unless_skipped(self, terms: Array, corner: Corner) -> Array:
        """A volume's kernel skips a corner that lies outside. A plane's takes it times zero, which may be a NaN."""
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
        may_be_nan = np.broadcast_to(np.isinf(self.points).any(1, keepdims=True), y.shape)  # as in the reference
        allowed = simulated(y, undefined=undefined)._replace(may_be_nan=may_be_nan)
        return allowed.each(partial(from_rows, shape=self.output_shape))

    def backward(self, dy: Array) -> Allowed:
        rows = to_type(as_rows(dy), self.dtype)
        return self._spread(rows) if self.x is None else self._slopes_times(rows, self.x)

    def _turns(self, corners: int) -> Array:
        """Corners × points × channels: when each term is added. Each vector of points goes channel by channel."""
        points_of_an_image = math.prod(self.grid.shape[1:-1])
        point = np.arange(len(self.images))
        vector_start = point - point % points_of_an_image % (_LANES if self._is_plane else 1)
        turns = vector_start[:, None] * self.shape[1] + np.arange(self.shape[1])
        return np.broadcast_to(turns, (corners, *turns.shape))

    def _spread(self, dy: Array) -> Allowed:
        corners = self._corners()
        terms = np.stack([self._weighed(dy, corner) for corner in corners])
        of_corners = (self._addresses(corner, dense(self.shape).strides) for corner in corners)
        addresses, counts = map(np.stack, zip(*of_corners, strict=True))
        dx = np.zeros(math.prod(self.shape), dy.dtype)
        lands = counts & (addresses >= 0) & (addresses < dx.size)
        order = np.argsort(self._turns(len(corners))[lands], kind="stable")
        np.add.at(dx, addresses[lands][order], terms[lands][order])
        peak = np.abs(dx[np.isfinite(dx)].astype(np.float64)).max(initial=0)
        allowance = _REORDERING_ROUNDINGS * FLOATS[self.dtype].roundoff * peak
        undefined = np.zeros(self.shape, bool)
        undefined[self.images[~np.isfinite(self.points).all(1)]] = True  # as in the reference
        return simulated(dx.reshape(self.shape), allowance, undefined)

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
            yield self._unless_skipped(_product([read(corner), *factors]), corner)

    def _slopes_times(self, dy: Array, x: Array) -> Allowed:
        read, columns = self._reader(x), []
        for axis in reversed(range(len(self.extents))):
            terms = list(self._slope_terms(axis, dy, read))
            total = _sum(term[:, channel] for channel in range(self.shape[1]) for term in terms)
            columns.append(total * self._axes[axis].pixels_per_unit)
        undefined = np.asarray(self._strays().any(1) | ~np.isfinite(self.points).all(1))
        allowed = simulated(np.stack(columns, 1), undefined=undefined[:, None])
        return allowed.each(partial(from_rows, shape=self.grid_as_image))


def _strides_of_x(case: Case) -> tuple[int, ...]:
    """With the channels second."""
    x = input_of(case)
    strides = (placement_of("x", x, case.view) or dense(x.shape)).strides
    return strides if case.layout == "NCHW" else (strides[0], strides[-1], *strides[1:-1])


def _as_half_kernel(computation: Computation[Sampling], **faults: bool) -> Iterator[Computation[Sampling]]:
    sampling = computation.meaning
    if sampling.dtype not in HALVES:
        return
    trial = computation.trial
    yield computation.computed_by(HalfKernel, strides=_strides_of_x(trial.case), is_gradient=trial.backward, **faults)


def every_step_in_16_bits(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Has its positions, its weights, the cubic's polynomial and its sums in the data's 16-bit type."""
    return _as_half_kernel(computation)


def offsets_in_int16(computation: Computation[Sampling]) -> Iterator[Computation[Sampling]]:
    """Computes in the data's 16-bit type, and has each index, extent and offset into an image in an int16."""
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
        yield computation.meaning_with(strides=dense(kernel.shape[::-1]).strides[::-1])
