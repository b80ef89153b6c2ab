"""A resize kernel written apart from the reference, as an engineer would write one: floating point throughout.

Each step is a method, so that a planted fault can replace exactly one of them.
"""

from dataclasses import dataclass

import numpy as np

from tests.kernels import further_filters

SUPPORT = {"linear": 1, "cubic": 2, "lanczos3": 3, "lanczos4": 4, "lanczos5": 5, **further_filters.SUPPORT}


@dataclass
class Kernel:
    FEATURES = frozenset({"filters", "opset", "quantised", "int16", "strided", "giant"})

    real: type | None = None  # for coordinates and weights; by default float32, or float64 for float64 data
    reciprocal: bool = False  # multiply by the ratio instead of dividing by the scale
    lerp: bool = False
    last_axis_first: bool = False
    in_storage: bool = False  # 16-bit arithmetic, apart from long sums
    expanded_cubic: bool = False
    # Integers: fixed-point weights, halves rounded up after each axis, unsaturated, and a multiplier that rounds twice.
    rounds_passes: bool = False

    def real_type(self, case):
        return self.real or (np.float64 if case.dtype == "float64" else np.float32)

    def scale(self, case, axis, n, m):
        real = self.real_type(case)
        return real(case.scale[axis]) if case.scale else real(m) / real(n)

    def coordinates(self, case, axis, n, m, convention=None):
        real, convention = self.real_type(case), convention or case.coordinates
        i, scale = np.arange(m, dtype=real), self.scale(case, axis, n, m)

        def back(position):
            return position * (real(1) / scale) if self.reciprocal else position / scale

        if convention == "tf_crop_and_resize":
            low, high = real(case.roi[axis]), real(case.roi[axis + len(case.size)])
            if m == 1:
                return i + (low + high) * real(n - 1) / 2
            return low * real(n - 1) + i * ((high - low) * real(n - 1) / real(m - 1))
        if m == 1 and convention in ("align_corners", "pytorch_half_pixel"):
            return i
        if convention == "align_corners":
            return i * (real(n - 1) / real(m - 1)) if self.reciprocal else i * real(n - 1) / real(m - 1)
        if convention == "asymmetric":
            return back(i)
        if convention == "tf_half_pixel_for_nn":
            return back(i + 0.5)
        centred = back(i + 0.5) - 0.5
        if convention == "half_pixel_symmetric":
            return real(n) / 2 * (1 - real(m) / (scale * real(n))) + centred
        return centred

    def nearest(self, case, position):
        rule = {
            "floor": np.floor,
            "ceil": np.ceil,
            "round_prefer_floor": lambda c: np.ceil(c - 0.5),
            "round_prefer_ceil": lambda c: np.floor(c + 0.5),
        }
        return rule[case.rounding](position)

    def coefficient(self, case):
        return case.cubic_a

    def filter(self, case, d):
        if case.mode in further_filters.SUPPORT:
            return further_filters.height(case.mode, d)
        d, a = np.abs(d), d.dtype.type(self.coefficient(case))
        if case.mode == "linear":
            return np.maximum(1 - d, 0)
        if case.mode != "cubic":
            return np.sinc(d) * np.sinc(d / SUPPORT[case.mode]) * (d < SUPPORT[case.mode])
        if self.expanded_cubic:
            inner, outer = (a + 2) * d**3 - (a + 3) * d**2 + 1, a * d * d * d - 5 * a * d * d + 8 * a * d - 4 * a
        else:
            inner, outer = ((a + 2) * d - (a + 3)) * d * d + 1, ((a * d - 5 * a) * d + 8 * a) * d - 4 * a
        return np.where(d <= 1, inner, outer * (d < 2))

    def stretch(self, case, axis, n, m):
        return max(1 / self.scale(case, axis, n, m), 1) if case.antialias else 1

    def fraction(self, case, t):
        return t

    def edge(self, case, index, weight, n):
        if case.edges != "repeat":
            return further_filters.padded(case.edges, index, n), weight
        return np.clip(index, 0, n - 1), weight * ((index >= 0) & (index < n)) if case.exclude_outside else weight

    def normalise(self, case, weight):
        needed = case.antialias or case.exclude_outside or case.mode not in ("linear", "cubic")
        total = weight.sum(axis=1, keepdims=True)
        return weight / np.where(total == 0, 1, total) if needed else weight

    def box(self, case, n, m):
        real, i = self.real_type(case), np.arange(m)[:, None]
        if case.mode == "adaptive":
            first, end = i * n // m, -(-(i + 1) * n // m)
            index = first + np.arange((end - first).max())
            return np.minimum(index, n - 1), (index < end).astype(real) / (end - first).astype(real)
        step = real(n) / real(m)
        low, high = i.astype(real) * step, (i + 1).astype(real) * step
        index = np.floor(low).astype(int) + np.arange(int(step) + 2)
        overlap = np.minimum(high, (index + 1).astype(real)) - np.maximum(low, index.astype(real))
        return np.minimum(index, n - 1), np.maximum(overlap, 0) / step

    def taps(self, case, axis, n, m):
        """Indices and weights with a row per output, and which outputs lie inside a crop."""
        inside = np.ones(m, bool)
        if case.mode in ("area", "adaptive"):
            return *self.box(case, n, m), inside
        position = self.coordinates(case, axis, n, m)
        if case.roi:
            inside = (position >= 0) & (position <= n - 1)
        if case.mode == "nearest":
            index = np.clip(self.nearest(case, position), 0, n - 1).astype(int)[:, None]
            return index, np.ones((m, 1), position.dtype), inside
        stretch = position.dtype.type(self.stretch(case, axis, n, m))
        reach, base = int(np.ceil(SUPPORT[case.mode] * stretch)), np.floor(position)[:, None]
        offsets = np.arange(1 - reach, reach + 1)
        weight = self.filter(
            case, (offsets.astype(base.dtype) - self.fraction(case, position[:, None] - base)) / stretch
        )
        neighbour = base.astype(int) + offsets
        index, weight = self.edge(case, neighbour, weight, n)
        weight = self.normalise(case, weight)
        if case.edges == "zeros":
            weight = weight * (index == neighbour)
        if case.blur:
            index, weight = self.blurred(case, index, weight, n, (1 / self.scale(case, axis, n, m) - 1) / 2)
        return index, weight, inside

    def blurred(self, case, index, weight, n, sigma):
        return further_filters.blurred(case.edges, index, weight, n, sigma) if sigma > 0 else (index, weight)

    def work_type(self, case, array):
        return array.dtype if self.in_storage and "float" in case.dtype else np.dtype(self.real_type(case))

    def combine(self, case, rows, index, weight):
        """`rows` has the resized axis last."""
        if self.rounds_passes and "int" in case.dtype:
            return self.fixed_point(rows, index, weight, 6 + np.iinfo(case.dtype).bits)
        weight = weight.astype(rows.dtype)
        if self.lerp and case.mode == "linear" and index.shape[1] == 2 and not case.antialias and case.edges != "zeros":
            a, b = rows[..., index[:, 0]], rows[..., index[:, 1]]
            return a + (b - a) * weight[:, 1]
        terms = rows[..., index] * weight
        if terms.shape[-1] > 10:
            return terms.astype(np.float64 if rows.itemsize == 8 else np.float32).cumsum(-1)[..., -1].astype(rows.dtype)
        return sum(terms[..., k] for k in range(terms.shape[-1])).astype(rows.dtype)

    def fixed_point(self, rows, index, weight, bits=14):
        bits += int(np.log2(weight.shape[1]))  # the smaller weights of a wider filter leave room for more
        running = np.rint(weight.astype(np.float64).cumsum(axis=1) * 2**bits).astype(np.int64)
        total = (rows.astype(np.int64)[..., index] * np.diff(running, prepend=0)).sum(axis=-1)
        return ((total + 2 ** (bits - 1)) >> bits).astype(rows.dtype)

    def scatter(self, case, rows, index, weight, n):
        terms = (rows[..., None] * weight.astype(rows.dtype)).reshape(*rows.shape[:-1], -1)
        total = np.zeros((n, *rows.shape[:-1]), self.sum_type(case, rows, index))
        np.add.at(total, index.ravel(), np.moveaxis(terms, -1, 0).astype(total.dtype))
        return np.moveaxis(total, 0, -1).astype(rows.dtype)

    def sum_type(self, case, rows, index):
        return np.float32 if rows.itemsize == 2 and np.bincount(index.ravel()).max() > 10 else rows.dtype

    def load(self, case, array):
        return np.moveaxis(array, -1, 1) if case.layout == "NHWC" else array

    def dequantise(self, case, stored):
        real = self.real_type(case)
        centred = stored.astype(real) - real(case.input_zero_point)
        return centred if self.rounds_passes else centred * real(case.input_scale)

    def requantise(self, case, y):
        real = self.real_type(case)
        if self.rounds_passes:
            steps = self.multiply_in_fixed_point(y, case.input_scale / case.output_scale).astype(real)
        else:
            steps = y * (1 / real(case.output_scale)) if self.reciprocal else y / real(case.output_scale)
        return steps + real(case.output_zero_point)

    def multiply_in_fixed_point(self, y, factor):
        fraction, exponent = np.frexp(factor)
        product = np.floor(y.astype(np.float64) * fraction * 2.0 ** max(exponent, 0) + 0.5)
        return np.sign(product) * np.floor(np.abs(product) * 2.0 ** min(exponent, 0) + 0.5)

    def convert(self, case, result, dtype):
        if dtype.kind in "iu":
            result = np.clip(np.rint(result), np.iinfo(dtype).min, np.iinfo(dtype).max)
        return result.astype(dtype)

    def store(self, case, result):
        return np.moveaxis(result, 1, -1) if case.layout == "NHWC" else result

    def size(self, case):
        return case.size

    def axes(self, case):
        order = list(enumerate(zip(case.shape[2:], self.size(case), strict=True)))
        return order[::-1] if self.last_axis_first else order

    def reshape(self, case, x):
        copied = [x.shape[a] if n == 0 and not case.allow_zero else n for a, n in enumerate(case.target)]
        return x.reshape(copied)

    def forward(self, case, x):
        if case.op == "reshape":
            return self.reshape(case, x)
        y, beyond, extrapolation = self.load(case, x), [], case.extrapolation
        if case.input_scale:
            y, extrapolation = self.dequantise(case, y), extrapolation / case.output_scale + case.output_zero_point
        elif case.mode != "nearest":
            y = y.astype(self.work_type(case, x))
        for axis, (n, m) in self.axes(case):
            index, weight, inside = self.taps(case, axis, n, m)
            rows = np.moveaxis(y, 2 + axis, -1)
            rows = rows[..., index[:, 0]] if case.mode == "nearest" else self.combine(case, rows, index, weight)
            y = np.moveaxis(rows, -1, 2 + axis)
            beyond.append((2 + axis, ~inside))
        if case.input_scale:
            y = self.requantise(case, y)
        for axis, outside in beyond if case.roi else ():
            np.moveaxis(y, axis, 0)[outside] = self.convert(case, np.float64(extrapolation), y.dtype)
        return self.store(case, self.convert(case, y, x.dtype))

    def backward(self, case, x, dy):
        if case.op == "reshape":
            return dy.reshape(x.shape)
        dx = self.load(case, dy).astype(self.work_type(case, x))
        for axis, (n, m) in self.axes(case):
            index, weight, inside = self.taps(case, axis, n, m)
            rows = self.scatter(case, np.moveaxis(dx, 2 + axis, -1), index, weight * inside[:, None], n)
            dx = np.moveaxis(rows, -1, 2 + axis)
        return self.store(case, self.convert(case, dx, x.dtype))


CORRECT = {
    "weights, by division": Kernel(),
    "lerp, by a reciprocal": Kernel(lerp=True, reciprocal=True),
    "last axis first, expanded cubic": Kernel(last_axis_first=True, reciprocal=True, expanded_cubic=True),
    "weights in the storage type": Kernel(in_storage=True),
    "lerp in the storage type, last axis first": Kernel(in_storage=True, lerp=True, last_axis_first=True),
    "all in float64": Kernel(real=np.float64),
    "integers rounded after each axis": Kernel(rounds_passes=True),
}
