"""Porting a resize call from one framework to the others. The steps, by their main modules:

1. `reading` parses the text, and finds its function in `libraries/`, which gives the call's `Meaning`.
2. `question` turns that into cases, at the user's shape and at those of `sweep`.
3. `source` runs the user's own call on them, as `own_call` rebuilds it.
4. `answers` compares each target's outputs with those, and `gaps` measures its calls on the `sample`.
5. `telling` and `picture` show the result.

`checking` starts the processes for 3 and 4.
"""
