"""The current language. Text is translated as it is shown, so a change takes effect at once."""

from gettext import NullTranslations

_current = NullTranslations()


def use(translations: NullTranslations) -> None:
    global _current
    _current = translations


def _(message: str) -> str:
    return _current.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _current.ngettext(singular, plural, count)


def N_(message: str) -> str:  # noqa: N802 (gettext's tools know this name)
    """Marks text in a table for extraction. Whoever shows it passes it through `_`."""
    return message
