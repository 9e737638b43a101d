"""The subjects. Each is one folder, whose `subject.py` has its record."""

from importlib import import_module

from game.workbench.subject import register

for _folder in "hanoi", "calls", "grid", "graph":
    register(import_module(f"{__name__}.{_folder}.subject").SUBJECT)
