"""The maintainers' scripts, which are no part of the wheel."""
