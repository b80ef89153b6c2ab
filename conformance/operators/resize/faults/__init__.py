"""Models of the faults that real resize kernels have. `models.py` lists them."""
