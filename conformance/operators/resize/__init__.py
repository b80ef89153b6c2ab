"""All that knows resize. `definition.py` puts the parts together."""
