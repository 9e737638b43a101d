"""What a lesson's page can hide, as well as its cards."""

STEPS = "steps"  # the counter in the playback bar
SENTENCE = "sentence"
NUMBERS = "numbers"  # in a board's cells
