"""Reads and writes boards.

A format gives a sheet of symbols. A legend says what each means, and evidence chooses the legend.
"""
