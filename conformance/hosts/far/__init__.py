"""The far side of a host. Another interpreter loads this folder alone, as a package of another name.

So it is written for Python 3.7 and NumPy 1.x, and imports nothing else of the suite.
"""
