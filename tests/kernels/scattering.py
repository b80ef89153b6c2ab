"""What the grid_sample and the roi_align kernels share: types, layouts and sums."""

from dataclasses import dataclass

import numpy as np

SHORT_SUM = 10  # terms. A longer sum of 16-bit numbers is kept in float32


@dataclass
class ScatteringKernel:
    """Its arrays have their channels last."""

    real: type | None = None  # for positions; by default float32, or float64 for float64 data
    in_storage: bool = False  # 16-bit weights, products and short sums
    reciprocal: bool = False  # multiply by a reciprocal wherever another kernel divides
    lerp: bool = False  # a + (b - a) × t, one axis after the other

    def real_type(self, case):
        return self.real or (np.float64 if case.dtype == "float64" else np.float32)

    def work_type(self, case, array):
        return array.dtype if self.in_storage else np.dtype(self.real_type(case))

    def sum_type(self, case, terms, count):
        return np.dtype(np.float32) if terms.itemsize == 2 and count > SHORT_SUM else terms.dtype

    def divide(self, numerator, denominator):
        real = numerator.dtype.type
        denominator = np.asarray(denominator).astype(real)
        return numerator * (real(1) / denominator) if self.reciprocal else numerator / denominator

    def load(self, case, array):
        array = array if case.layout == "NHWC" else np.moveaxis(array, 1, -1)
        return array.astype(self.work_type(case, array))

    def load_gradient(self, case, dy):
        return self.load(case, dy)

    def store(self, case, result, dtype):
        return np.ascontiguousarray(result if case.layout == "NHWC" else np.moveaxis(result, -1, 1), dtype)

    def total(self, case, terms):
        """Along the first axis, one term after another."""
        terms = terms.astype(self.sum_type(case, terms, len(terms)))
        if len(terms) > SHORT_SUM**2:
            return np.add.accumulate(terms)[-1]
        return sum(terms[1:], terms[0])

    def scatter(self, case, index, terms, pixels):
        """Pixels × C, from terms × C."""
        totals = np.zeros((pixels, terms.shape[-1]), self.sum_type(case, terms, np.bincount(index, minlength=1).max()))
        elements = index[:, None] * terms.shape[-1] + np.arange(terms.shape[-1])
        np.add.at(totals.reshape(-1), elements.ravel(), terms.astype(totals.dtype).ravel())
        return totals
