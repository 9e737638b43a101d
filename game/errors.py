"""The one exception that is meant for users to read."""


class InputError(Exception):
    """Something that the user gave can't be used. The message names the cause and the fix."""
