"""Where new models are registered."""

from conformance.operators.resize.faults import narrow_fractions, overflowing_products
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {}
MIDDLE: dict[str, Model] = {"nearest-by-16-bit-fraction": narrow_fractions.nearest_by_16_bit_fraction}
LAST: dict[str, Model] = {"four-products-overflow": overflowing_products.four_products_overflow}
