"""The changes that may explain a wrong grid_sample."""
