"""Runs: many cases on many backends, isolated from each other, into a folder."""
