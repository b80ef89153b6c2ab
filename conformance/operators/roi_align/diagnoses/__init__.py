"""The changes that may explain a wrong roi_align."""
