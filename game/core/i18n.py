"""The current language. Text is translated as it is shown, so a change takes effect at once."""

import io
import re
from functools import cache, lru_cache
from gettext import GNUTranslations, NullTranslations
from string import Formatter

from game.core.platform import platform
from game.core.resources import ASSETS

ENGLISH = "en"
# Every language except English has a catalogue in assets/translations.
LANGUAGES = {ENGLISH: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文", "vi": "Tiếng Việt"}
_DECIMAL_COMMA = {"vi"}  # these languages write 1.234,5
_SWAPPED_MARKS = str.maketrans(",.", ".,")

_language, _current = ENGLISH, NullTranslations()


def language() -> str:
    return _language


def set_language(code: str, translations: NullTranslations | None = None) -> None:
    global _language, _current
    _language, _current = code, translations or _catalogue(code)


def _(message: str) -> str:
    return message and _translated(_current, message)


@lru_cache(maxsize=2048)
def _translated(translations: NullTranslations, message: str) -> str:
    return _with_local_numbers(translations.gettext(message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _with_local_numbers(_current.ngettext(singular, plural, count))


def local(number: str) -> str:
    """Takes a number as English writes it, such as 1,234.5, and gives this language's form.

    Doing it twice gives the English form again.
    """
    return number.translate(_SWAPPED_MARKS) if _language in _DECIMAL_COMMA else number


def grouped(count: int) -> str:
    return local(f"{count:,}")


class _LocalFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        text = format(value, format_spec)
        return local(text) if isinstance(value, int | float) else text


class _Message(str):
    """A translated message that writes the numbers put into it in the language's own form."""

    def format(self, *args: object, **fields: object) -> str:
        return _LocalFormatter().vformat(self, args, fields)


def _with_local_numbers(text: str) -> str:
    return _Message(text) if _language in _DECIMAL_COMMA and "{" in text else text


def N_(message: str) -> str:  # noqa: N802 (gettext's tools know this name)
    """Marks text in a table for extraction. The code that shows it must pass it to `_`."""
    return message


def system_language() -> str:
    """Returns the first of the user's languages that Stepwell has, or else English."""
    return next(filter(None, map(_language_for_locale, platform().locales())), ENGLISH)


def _language_for_locale(name: str) -> str | None:
    base, *rest = re.split(r"[-_.@]", name.lower())
    if base == "zh":
        traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"} & set(rest)
        return "zh-Hant" if traditional else "zh-Hans"
    return base if base in LANGUAGES else None


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    import polib  # imported here, because English does not need it

    catalogue = polib.pofile(str(ASSETS / "translations" / f"{code}.po"), encoding="utf-8")
    return GNUTranslations(io.BytesIO(catalogue.to_binary()))
