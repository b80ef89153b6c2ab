"""What resize and reshape mean. NumPy only; the submodules are private."""

from reference.operators import reshape, resize, resize_gradient

__all__ = ["reshape", "resize", "resize_gradient"]
