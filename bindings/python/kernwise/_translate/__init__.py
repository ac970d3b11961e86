"""Translates a subset of Python to the kernel language.

The translator runs through a function as Python would. What is known before the launch stays a
Python object: closed-over constants, tuples, and the variables of short loops, which are unrolled.
What is known only in a cell is a `Number`, which holds its C text.

From the bottom up: source, values, operators, functions, expressions, statements, unit.
"""
