"""A standalone script that shows a failure, and exits with a non-zero status while the fault is there."""
