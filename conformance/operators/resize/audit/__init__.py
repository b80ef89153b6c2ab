"""Resizes in a model."""
