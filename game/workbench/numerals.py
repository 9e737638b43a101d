"""Writes very large numbers and lengths of time so that they are easy to read."""

from game.core.i18n import _, grouped, local, ngettext

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MINUTE, _HOUR, _DAY, _YEAR = 60, 3600, 86_400, 31_557_600


def brief(count: int, exact_below: int = 10**7) -> str:
    if count < exact_below:
        return grouped(count)
    mantissa, exponent = f"{count:.2e}".split("e+")
    return f"{local(mantissa)}×10{str(int(exponent)).translate(_SUPERSCRIPTS)}"


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return (
        f"{minutes}:{seconds:02}"
        if minutes < 60
        else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    )


def duration(seconds: float) -> str:
    seconds = min(seconds, 1e300)
    if (count := max(1, round(seconds))) < 2 * _MINUTE:
        text = ngettext("{count} second", "{count} seconds", count)
    elif (count := round(seconds / _MINUTE)) < 120:
        text = ngettext("{count} minute", "{count} minutes", count)
    elif (count := round(seconds / _HOUR)) < 48:
        text = ngettext("{count} hour", "{count} hours", count)
    elif (count := round(seconds / _DAY)) < 730:
        text = ngettext("{count} day", "{count} days", count)
    elif 10**9 <= (count := round(seconds / _YEAR)) < 10**12:
        text, count = _("{count} billion years"), round(count / 10**9)
    else:
        text = ngettext("{count} year", "{count} years", count)
    return text.format(count=brief(count))
