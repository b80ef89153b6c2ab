"""Where new models are registered."""

from conformance.operators.resize.faults import indexing
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {"rows-not-resampled": indexing.rows_not_resampled}
MIDDLE: dict[str, Model] = {"index-product-wraps": indexing.index_product_wraps}
LAST: dict[str, Model] = {}
