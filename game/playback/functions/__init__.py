"""Runs of any function, recorded in a child process."""
