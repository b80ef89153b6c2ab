"""The generators of the resizes in the shipped suites, aimed at where kernels break."""
