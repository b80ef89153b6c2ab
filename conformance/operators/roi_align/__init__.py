"""roi_align."""
