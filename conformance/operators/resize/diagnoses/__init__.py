"""The changes that may explain a wrong resize. `explainer.py` says in which order they are tried."""
