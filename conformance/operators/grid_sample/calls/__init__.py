"""Each framework's call, in a module of its name."""
