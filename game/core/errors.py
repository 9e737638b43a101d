"""The exceptions that are meant for users to read."""

from game.core.i18n import _


class InputError(Exception):
    """Something that the user gave can't be used. The message names the cause and the fix."""


class MismatchError(InputError):
    """The input can't give the result that was published for it."""


class UnexpectedError(Exception):
    """A bug in Stepwell closed the window. The message says what was saved, and where."""


class RunError(Exception):
    """A run cannot continue. Its steps so far are kept, and the message says why it stopped."""


def invalid(text: str, wanted: str) -> InputError:
    message = _("{text!r} is not valid. Give {wanted}.")
    return InputError(message.format(text=text[:40], wanted=wanted))
