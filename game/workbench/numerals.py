"""Writes numbers and lengths of time so that they are easy to read."""

from game.core.i18n import _, grouped, local, ngettext

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_MINUTE, _HOUR, _DAY, _YEAR = 60, 3600, 86_400, 31_557_600


def number(value: float | None, decimals: int = 2) -> str:
    if value is None:
        return "–"
    if 0 < value < 1000 and value % 1 == 0:  # the usual case, and far faster
        return str(int(value))
    if value >= 1e7:
        return local(f"{value:.{max(2, decimals)}e}".replace("e+0", "e").replace("e+", "e"))
    written = f"{value:,.{decimals}f}"
    return local(written.rstrip("0").rstrip(".") if decimals else written)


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
