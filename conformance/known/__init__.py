"""Known failures: entries that excuse a failure in the exit status and nowhere else."""
