"""Scripts that write real models into the current folder, each in a process of its own."""
