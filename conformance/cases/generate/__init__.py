"""The generators that write the shipped suites, aimed at where kernels break."""
