"""grid_sample."""
