"""Runs Stepwell from a checkout. The installed `stepwell` command is the same program."""

import sys

from game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
