"""Each framework's resize, in a file of its name. `recipe` makes the call, from the fields in `CONSUMED`.

`PORTED_INPUT`, if it is set, tells the reader of `port` what the printed call takes.
"""
