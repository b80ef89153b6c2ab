"""Each framework's take, in a file of its name."""
