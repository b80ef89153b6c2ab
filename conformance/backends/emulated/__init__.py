"""Five Paddle device kernels, emulated with their faults. No arithmetic here comes from `reference`."""
