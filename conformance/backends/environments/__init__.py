"""The environments that `conformance install` sets up in the user's cache."""
