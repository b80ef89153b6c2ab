"""All that knows reshape. `definition.py` puts the parts together."""
