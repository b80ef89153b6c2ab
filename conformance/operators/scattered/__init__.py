"""No operator, but what those share whose outputs read the input at scattered points: grid_sample and roi_align."""
