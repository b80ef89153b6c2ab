"""Builds the taps that `operators.resize` specifies, keeps them, and applies them quickly."""
