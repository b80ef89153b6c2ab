"""The commands that are about resize alone."""
