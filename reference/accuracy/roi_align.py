"""What a correct roi_align may give: the slack of a sample, the ties, and the bounds of both directions."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple, Self

import numpy as np

from reference.accuracy.scattered import AxisTaps, Moved, Points, Sums, weighted_sums, window_taps
from reference.accuracy.scattered_bound import Allowed, allowed_by
from reference.accuracy.weights import RHOS
from reference.compute.scattered import as_rows, from_rows
from reference.names import Array, arithmetic
from reference.operators.curves import CURVES
from reference.operators.roi_align import Method, corners_of, sample_positions, samples_per_bin

# As large as a corner: its scaling, its shift and two sums. As large as the box: its extent, a bin, and two steps.
_POSITION_ROUNDINGS = 4
DIVISION_ROUNDINGS = 2  # a kernel may multiply by a reciprocal
_TAPS_PER_SAMPLE = 9  # with those that a moved sample reaches
_GOLDEN_RATIO = 0.6180339887498949


class Span(NamedTuple):
    """One box along one axis, in pixels."""

    start: float
    extent: float
    samples: int  # in each bin
    slack: float
    # A sample outside these is 0.
    first: float
    last: float


class Box(NamedTuple):
    image: int
    spans: tuple[Span, ...]  # down, then across

    @property
    def has_samples(self) -> bool:
        return all(span.samples > 0 for span in self.spans)


class Samples(NamedTuple):
    """Those of all boxes, bin after bin. A bin without any has one that does not count."""

    images: Array
    positions: Array  # samples × 2
    slack: Array
    counts: Array  # it is near enough to the image
    per_bin: Array  # how many each bin has


def _fits_float32(*values: Array) -> Array:
    with np.errstate(over="ignore"):
        return np.asarray(np.logical_and.reduce([value.astype(np.float32) == value for value in values]))


def _triangle(offsets: Array) -> Array:
    return CURVES["linear"].height(np.abs(offsets), 0)


@dataclass(frozen=True, eq=False)
class Pooling:
    """One call, apart from its data."""

    shape: tuple[int, ...]
    dtype: str
    method: Method
    rois: Array  # the stored values, as float64
    batch_indices: Array
    x: Array | None = None  # only for the gradient of max
    given_boxes: tuple[Box, ...] | None = None  # in place of the exact ones: a kernel's choices at ties, or a fault's
    positions_of: Callable[[float, float, int, int], Array] = sample_positions  # or a fault's
    doubts: Sequence[tuple[int, Sequence[Box]]] = ()  # boxes whose forward would fit these other outcomes too

    @property
    def output_shape(self) -> tuple[int, ...]:
        return (len(self.boxes), self.shape[1], *self.method.size)

    # Boxes

    @cached_property
    def _corners(self) -> tuple[Array, Array]:
        return corners_of(self.rois, self.method)

    @cached_property
    def _extents(self) -> Array:
        starts, ends = self._corners
        return np.asarray(np.maximum(ends - starts, self.method.least_extent))

    @cached_property
    def _slack(self) -> Array:
        largest_corner = np.abs(self._corners).max(0) + 1
        return np.asarray(_POSITION_ROUNDINGS * arithmetic(self.dtype).roundoff * (largest_corner + self._extents))

    @cached_property
    def boxes(self) -> tuple[Box, ...]:
        if self.given_boxes is not None:
            return self.given_boxes
        of_each = (self._corners[0], self._extents, samples_per_bin(self._extents, self.method), self._slack)
        by_box = zip(self.batch_indices.tolist(), *(part.tolist() for part in of_each), strict=True)
        return tuple(Box(image, tuple(map(Span, *parts, (-1, -1), self.shape[2:]))) for image, *parts in by_box)

    # Ties

    def readings(self) -> Sequence[Self]:
        return (self,)

    def _sample_counts(self) -> Array:
        """Boxes × axes × the fewest and the most samples a bin that rounding can bring about."""
        starts, ends = self._corners
        scaled = (starts + self.method.shift, ends + self.method.shift)
        stored = (self.rois[:, [1, 0]], self.rois[:, [3, 2]])  # a wider one's product may have been rounded to fit
        slack = np.where(_fits_float32(*stored, *scaled, starts, ends, ends - starts), 0, self._slack)
        is_inexact = np.array([bins.bit_count() > 1 for bins in self.method.size])
        division = DIVISION_ROUNDINGS * arithmetic(self.dtype).roundoff * is_inexact
        counts = []
        for side in (-1, 1):
            extents = np.maximum(ends - starts + side * slack, self.method.least_extent)
            counts.append(samples_per_bin(extents * (1 + side * division), self.method))
        return np.stack(counts, -1)

    def _outcomes_along(self, exact: Span, bins: int, counts: Sequence[int]) -> Iterator[Span]:
        """The exact one first. No text says which side a sample at the cut is on, so that is a tie even if exact."""
        for samples in dict.fromkeys((exact.samples, *counts)):
            span = exact._replace(samples=samples)
            positions = self.positions_of(span.start, span.extent, bins, max(samples, 1))
            cuts = []
            for cut in (span.first, span.last):
                is_tied = samples and (np.abs(positions - cut) <= span.slack).any()
                cuts.append((cut, cut - 2 * span.slack, cut + 2 * span.slack) if is_tied else (cut,))
            yield from (span._replace(first=first, last=last) for first, last in itertools.product(*cuts))

    @cached_property
    def _outcomes(self) -> dict[int, list[Box]]:
        """Of each box that has several, by its number."""
        outcomes = {}
        for number, (box, counts) in enumerate(zip(self.boxes, self._sample_counts().tolist(), strict=True)):
            along_axes = map(self._outcomes_along, box.spans, self.method.size, counts)
            outcomes[number] = [Box(box.image, spans) for spans in itertools.product(*along_axes)]
        return {number: boxes for number, boxes in outcomes.items() if len(boxes) > 1}

    @property
    def has_ties(self) -> bool:
        return self.given_boxes is None and bool(self._outcomes)

    @property
    def tied_boxes(self) -> list[int]:
        return list(self._outcomes)

    def probe(self) -> Array:
        """An input of both signs with no pattern, on which other samples give another result."""
        if self.method.pooling == "max" and self.x is not None:
            return self.x  # only the largest samples show, and on another input those are others
        places = np.arange(np.prod(self.shape), dtype=np.float64).reshape(self.shape) % 2**16
        return np.asarray(places**2 * _GOLDEN_RATIO % 1 * 2 - 1)

    def _misfits(self, x: Array, y: Array) -> dict[int, dict[Box, float]]:
        """Of each outcome of each tied box."""
        return {
            number: {box: replace(self, given_boxes=(box,)).forward(x).misfit(y[number]) for box in outcomes}
            for number, outcomes in self._outcomes.items()
        }

    def following(self, x: Array, y: Array) -> Iterator[Self]:
        """With the outcome for each box that comes nearest to `y`, in all of its bins and channels.

        Where other outcomes fit too, a second follows, whose gradient may be that of any of them.
        """
        boxes, doubts = list(self.boxes), []
        for number, misfits in self._misfits(x, y).items():
            boxes[number] = min(misfits, key=misfits.__getitem__)
            rivals = [box for box, misfit in misfits.items() if misfit <= 1 and box != boxes[number]]
            if rivals:
                doubts.append((number, rivals))
        yield self if tuple(boxes) == self.boxes else replace(self, given_boxes=tuple(boxes))
        if doubts:
            yield replace(self, given_boxes=tuple(boxes), doubts=doubts)

    # Samples

    def _samples_of(self, box: Box) -> Samples:
        has_samples = box.has_samples
        down, across = (
            self.positions_of(span.start, span.extent, bins, span.samples if has_samples else 1)
            for span, bins in zip(box.spans, self.method.size, strict=True)
        )
        positions = np.stack(np.broadcast_arrays(down[:, None, :, None], across[None, :, None, :]), -1).reshape(-1, 2)
        _, _, _, slack, first, last = np.array(box.spans).T
        return Samples(
            images=np.full(len(positions), box.image),
            positions=positions,
            slack=np.broadcast_to(slack, positions.shape),
            counts=((positions >= first) & (positions <= last)).all(1) & has_samples,
            per_bin=np.full(len(down) * len(across), down.shape[1] * across.shape[1]),
        )

    @cached_property
    def samples(self) -> Samples:
        return Samples(*map(np.concatenate, zip(*map(self._samples_of, self.boxes), strict=True)))

    def _taps_along(self, piece: slice, axis: int) -> AxisTaps:
        samples, last_pixel = self.samples, self.shape[2 + axis] - 1
        counts = samples.counts[piece]
        onto_the_image = partial(np.clip, a_min=0, a_max=last_pixel)
        moved = Moved.by(samples.slack[piece, axis] * counts, samples.positions[piece, axis], onto_the_image)
        taps = window_taps(moved, 1, _triangle, RHOS["linear"])
        index = onto_the_image(taps.pixel).astype(np.int64)
        return taps._replace(pixel=index).counting(counts[:, None])

    def taps(self) -> Points:
        def taps_of(piece: slice) -> list[AxisTaps]:
            return [self._taps_along(piece, axis) for axis in (0, 1)]

        return Points(self.shape, self.samples.images, _TAPS_PER_SAMPLE, taps_of)

    def by_bin(self, pool: np.ufunc, of_samples: Array) -> Array:
        per_bin = self.samples.per_bin
        return np.asarray(pool.reduceat(of_samples, np.cumsum(per_bin) - per_bin))

    def _by_sample(self, of_bins: Array) -> Array:
        return np.repeat(of_bins, self.samples.per_bin, 0)

    # Results

    def forward(self, x: Array) -> Allowed:
        samples = weighted_sums(self.taps(), as_rows(x), self.dtype)
        allowed = self._averages(samples) if self.method.pooling == "avg" else self._maxima(samples)
        return allowed.each(partial(from_rows, shape=self.output_shape))

    def _averages(self, samples: Sums) -> Allowed:
        means = samples.each(lambda part: self.by_bin(np.add, part) / self.samples.per_bin[:, None])
        terms = self.by_bin(np.add, samples.terms) + DIVISION_ROUNDINGS
        return allowed_by(means._replace(terms=terms), self.dtype)

    def _maxima(self, samples: Sums) -> Allowed:
        """A maximum is off by no more than the samples that may be it. Kernels differ on one among NaNs."""
        each = allowed_by(samples, self.dtype)
        contends = self._may_be_largest(each)
        return Allowed(
            values=self.by_bin(np.maximum, each.values),
            tight=self.by_bin(np.maximum, each.tight * contends),
            loose=self.by_bin(np.maximum, each.loose * contends),
            undefined=None if each.may_be_nan is None else self.by_bin(np.logical_or, each.may_be_nan),
        )

    def _may_be_largest(self, each: Allowed) -> Array:
        least_maximum = self.by_bin(np.maximum, each.values - each.loose)
        return np.asarray(each.values + each.loose >= self._by_sample(least_maximum))

    def _spread(self, of_samples: Array) -> Sums:
        sums = weighted_sums(self.taps(), of_samples, self.dtype, transposed=True)
        return sums._replace(terms=sums.terms + DIVISION_ROUNDINGS)

    def backward(self, dy: Array) -> Allowed:
        if self.method.pooling == "avg":
            shares = as_rows(dy) / self.samples.per_bin[:, None]
            allowed = allowed_by(self._spread(self._by_sample(shares)), self.dtype, in_runs=True)
        else:
            allowed = self._gradient_of_maxima(self._by_sample(as_rows(dy)))
        allowed = allowed.each(partial(from_rows, shape=self.shape))
        return self._with_doubts(allowed, dy) if self.doubts else allowed

    def _with_doubts(self, allowed: Allowed, dy: Array) -> Allowed:
        """Where a forward does not show a box's choice, its gradient may be that of any outcome that fits."""
        low, high = (end.copy() for end in allowed.ends)
        tight, loose = allowed.tight.copy(), allowed.loose.copy()
        least, most = allowed.least_total, allowed.most_total
        for number, rivals in self.doubts:
            alone = (replace(self, given_boxes=(box,), doubts=()) for box in (self.boxes[number], *rivals))
            outcomes = [pooling.backward(dy[number : number + 1]) for pooling in alone]
            lows, highs = zip(*(outcome.ends for outcome in outcomes), strict=True)
            low += np.min(lows, 0) - lows[0]
            high += np.max(highs, 0) - highs[0]
            tight += np.max([outcome.tight for outcome in outcomes], 0) - outcomes[0].tight
            loose += np.max([outcome.loose for outcome in outcomes], 0) - outcomes[0].loose
            if least is not None and most is not None:
                leasts, mosts = np.array([(outcome.least_total, outcome.most_total) for outcome in outcomes]).swapaxes(
                    0, 1
                )
                least, most = least + leasts.min(0) - leasts[0], most + mosts.max(0) - mosts[0]
        return allowed._replace(tight=tight, loose=loose, low=low, high=high, least_total=least, most_total=most)

    def _gradient_of_maxima(self, dy: Array) -> Allowed:
        """Where rounding may make another sample the largest, dy may go to either, or be shared between them."""
        assert self.x is not None
        each = allowed_by(weighted_sums(self.taps(), as_rows(self.x), self.dtype), self.dtype)
        numbers = np.arange(len(dy))[:, None]
        is_largest = each.values == self._by_sample(self.by_bin(np.maximum, each.values))
        winner = self._by_sample(self.by_bin(np.minimum, np.where(is_largest, numbers, len(dy))))

        # Samples that are moved to one place at the edge, or that are both 0 beyond it, are no rivals.
        samples = self.samples
        places = np.where(samples.counts[:, None], np.clip(samples.positions, 0, np.subtract(self.shape[2:], 1)), -1)
        is_rival = self._may_be_largest(each) & (places[:, None] != places[winner]).any(-1)
        is_contested = self._by_sample(self.by_bin(np.logical_or, is_rival))
        wins = numbers == winner

        values = self._spread(dy * wins).values
        certain = self._spread(dy * (wins & ~is_contested)).values
        open_shares = dy * (is_contested & (wins | is_rival))
        of_all_contenders = self._spread(dy * (wins | is_rival))
        allowed = allowed_by(of_all_contenders._replace(values=of_all_contenders.magnitude), self.dtype)
        least_total, most_total = self._totals(dy * wins, wins | is_rival)
        return allowed._replace(
            values=values,
            least_total=least_total,
            most_total=most_total,
            low=certain + self._spread(np.minimum(open_shares, 0)).values,
            high=certain + self._spread(np.maximum(open_shares, 0)).values,
        )

    def _totals(self, dy_of_winners: Array, contends: Array) -> list[Array]:
        """All of a bin's dy arrives in the image, unless a sample beyond the cut may take it."""
        counts = self.samples.counts[:, None]
        may_arrive, may_be_lost = (
            self._by_sample(self.by_bin(np.logical_or, contends & which)) for which in (counts, ~counts)
        )
        outcomes = (dy_of_winners * may_arrive, dy_of_winners * ~may_be_lost)
        totals = []
        for of_samples in (np.minimum(*outcomes), np.maximum(*outcomes)):
            of_images = np.zeros(self.shape[:2])
            np.add.at(of_images, self.samples.images, of_samples)
            totals.append(np.repeat(of_images, self.shape[2] * self.shape[3], 0))
        return totals
