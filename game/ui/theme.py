"""The colours of the dark and light themes."""

from dataclasses import dataclass

Color = tuple[int, int, int]

CONTROL_RADIUS = 8
CARD_RADIUS = 12


def rgb(value: int) -> Color:
    return value >> 16, value >> 8 & 0xFF, value & 0xFF


def mix(base: Color, other: Color, amount: float) -> Color:
    if not amount:
        return base
    return (
        round(base[0] + (other[0] - base[0]) * amount),
        round(base[1] + (other[1] - base[1]) * amount),
        round(base[2] + (other[2] - base[2]) * amount),
    )


def ink_on(color: Color) -> Color:
    """Returns black or white, whichever is easier to read on the colour."""
    red, green, blue = (((part / 255 + 0.055) / 1.055) ** 2.4 for part in color)
    return BLACK if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else WHITE


BLACK, WHITE = rgb(0x000000), rgb(0xFFFFFF)
INK = rgb(0x0F1320)  # for text on the bright colours that both themes share
CANDY = tuple(map(rgb, (0xFF8A80, 0xFFD166, 0x5EDCAE, 0x6EA8FF, 0xB197FC, 0xFF9ED2, 0x66D9E8)))


@dataclass(frozen=True, eq=False)
class Theme:
    background: Color
    panel: Color
    raised: Color
    line: Color
    text: Color
    muted: Color
    accent: Color
    on_accent: Color
    good: Color
    warning: Color
    error: Color
    keyword: Color
    floor: Color
    wall: Color
    weight: Color
    path: Color
    frontier: Color
    first_leg: Color
    second_leg: Color
    long_visited: Color

    @property
    def selection(self) -> Color:
        return self.tint(self.accent)

    def tint(self, color: Color) -> Color:
        """Returns a faint background of the colour, for plain text or text in that colour."""
        return mix(self.panel, color, 0.15)


DARK = Theme(
    background=rgb(0x0F1320),
    panel=rgb(0x161B2D),
    raised=rgb(0x222942),
    line=rgb(0x2C3553),
    text=rgb(0xE8ECF8),
    muted=rgb(0x9AA4C4),
    accent=rgb(0x6EA8FF),
    on_accent=INK,
    good=rgb(0x4ADE9B),
    warning=rgb(0xFF9F5A),
    error=rgb(0xFF6B81),
    keyword=rgb(0xB197FC),
    floor=rgb(0x1E243A),
    wall=rgb(0x7C88B0),
    weight=rgb(0xB4763C),
    path=rgb(0xFFD166),
    frontier=rgb(0x7FF0E0),
    first_leg=rgb(0x22B8B0),
    second_leg=rgb(0xD646D0),
    long_visited=rgb(0x2446A0),
)

LIGHT = Theme(
    background=rgb(0xEDF0F8),
    panel=rgb(0xFFFFFF),
    raised=rgb(0xDFE4F2),
    line=rgb(0xC5CDE2),
    text=rgb(0x161B2D),
    muted=rgb(0x515B7B),
    accent=rgb(0x1F5BCC),
    on_accent=WHITE,
    good=rgb(0x09713F),
    warning=rgb(0xA34600),
    error=rgb(0xBD1F3E),
    keyword=rgb(0x6636D4),
    floor=rgb(0xEAEEF7),
    wall=rgb(0x454F73),
    weight=rgb(0xD9964E),
    path=rgb(0xCF420A),
    frontier=rgb(0x0A7C76),
    first_leg=rgb(0x2CC5B8),
    second_leg=rgb(0xE07BE0),
    long_visited=rgb(0x93B4F5),
)

THEMES = {"dark": DARK, "light": LIGHT}
