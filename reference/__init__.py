"""What resize and reshape mean. NumPy only; the submodules are private.

operators/  the specification: start here
accuracy/   how far rounding may take a correct kernel from it
compute/    the specification made fast, by caches and matrix products
"""

from reference.api import resize, resize_gradient
from reference.operators.reshape import reshape

__all__ = ["reshape", "resize", "resize_gradient"]
