"""Verdicts: one backend on one case, judged against the reference."""
