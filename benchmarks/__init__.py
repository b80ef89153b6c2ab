"""Measurements behind docs/performance.md and docs/bound.md."""
