"""Where new models are registered."""

from conformance.operators.resize.faults import edge_windows, half_arithmetic
from conformance.operators.resize.faults.computation import Model

FIRST: dict[str, Model] = {}
MIDDLE: dict[str, Model] = {
    "coordinates-in-float16": half_arithmetic.coordinates_in_float16,
    "coordinates-overflow-float16": half_arithmetic.coordinates_overflow_float16,
    "cubic-polynomial-in-float16": half_arithmetic.cubic_polynomial_in_float16,
    "cubic-window-moved-inside": edge_windows.cubic_window_moved_inside,
}
LAST: dict[str, Model] = {}
