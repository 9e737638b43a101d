"""The stars that a finished puzzle earns."""

from fractions import Fraction

MOST_STARS = 3
# How far over par still earns two stars. A route's cost grows more slowly with each mistake.
HANOI_SLACK, ROUTE_SLACK = Fraction(1, 2), Fraction(1, 4)


def stars_for(score: float, par: float, slack: Fraction) -> int:
    return 1 + (score <= par) + (score <= Fraction(par) * (1 + slack))
