"""Builds an app that needs no Python: `python -m tools.build_app`."""
