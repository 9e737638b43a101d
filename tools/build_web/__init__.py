"""Builds the static site: `python -m tools.build_web FOLDER [--serve [PORT]]`."""
