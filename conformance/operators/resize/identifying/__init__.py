"""What a black box really computes, found by probing it. `calls.py` is the place to start."""
