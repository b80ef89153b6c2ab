"""All that knows depth_to_space and space_to_depth. `definition.py` puts the parts together."""
