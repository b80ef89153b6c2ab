"""The generators of the resizes in the shipped suites, aimed at where kernels break.

A suite is a list of parts. A part combines geometries with methods, types and data into groups of cases. A group holds
fields, and a field whose value is a list stands for one case with each item.
"""
