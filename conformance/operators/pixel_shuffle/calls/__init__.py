"""Each framework's two shuffles, in a file of its name. `recipe` makes the call, from the fields in `CONSUMED`."""
