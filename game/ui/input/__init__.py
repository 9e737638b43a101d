"""Turns pygame’s input events into the events of `game.ui.events`."""
