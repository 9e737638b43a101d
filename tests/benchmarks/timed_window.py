"""Runs `stepwell` from the current folder, and prints the processor time of each frame of a run.

It uses only what every release has, so that it can time an older checkout too.
"""

import json
import sys
import time

sys.path.insert(0, ".")

from game.app import App
from game.cli.main import main

SECONDS = 9
milliseconds = []
frame = App.frame


def timed_frame(app):
    began = time.process_time()
    frame(app)
    milliseconds.append(1000 * (time.process_time() - began))
    app.running = app.shell.scenes.current.player.playing and app.shell.motion.now < SECONDS


App.frame = timed_frame
main(sys.argv[1:])
print(json.dumps(milliseconds[1:]))  # the first frame belongs to the launch
