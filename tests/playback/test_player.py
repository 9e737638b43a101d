import pytest

from game.core.player import BACKWARDS, FORWARDS, Pace, Player, Preset
from game.core.timeline import END, Moment, Timeline

PACE = Pace(1, 4, 10)


class Counting(Timeline):
    length = 0

    def __init__(self, length, complete=True):
        self.length, self.complete = length, complete

    def state(self, position):
        return position

    step = state


def run(player, seconds):
    for _ in range(round(seconds * 128)):
        player.tick(1 / 128)


@pytest.fixture
def player():
    return Player(Counting(20), lambda: PACE)


def test_speed_scales_the_steps_in_a_tick(player):
    player.play()
    run(player, 1)
    player.speed = 2.5
    run(player, 1)
    assert player.moment == (6, 0.5)


def test_playing_from_the_end_starts_again(player):
    player.seek(END)
    assert player.position == 20
    player.play()
    assert player.at_start


@pytest.mark.parametrize(("direction", "position"), [(FORWARDS, 4), (BACKWARDS, 3)])
def test_a_step_from_mid_move_goes_to_the_nearest_whole_one_that_way(player, direction, position):
    player.seek(3, 0.5)
    player.step(direction)
    run(player, 1)
    assert player.moment == (position, 0)


def test_hurried_steps_add_up_and_catch_up(player):
    player.speed = Preset.SLOW
    for _ in range(12):
        player.step(FORWARDS)
    player.step(BACKWARDS)
    run(player, 1)
    assert player.moment == (11, 0)


def test_positions_stay_exact_past_a_float():
    player = Player(Counting(2**64 - 1), lambda: PACE)
    player.seek(2**64 - 10)
    player.play()
    run(player, 1)
    assert player.position == 2**64 - 6


def test_it_waits_at_the_computed_end_and_follows_a_seek_beyond_it():
    timeline = Counting(3, complete=False)
    player = Player(timeline, lambda: PACE)
    player.play()
    run(player, 2)
    assert (player.position, player.playing, player.at_end) == (3, True, False)
    player.jump(8)
    for timeline.length, expected in (5, 5), (50, 8):
        player.catch_up()
        assert player.position == expected


def test_the_finale_takes_its_time_at_any_speed():
    player = Player(Counting(20), lambda: PACE._replace(finale=2))
    player.speed = 1e6
    player.play()
    run(player, 1)
    assert player.moment == (19, pytest.approx(0.5, abs=0.01))


def test_drawing_falls_between_the_last_two_ticks(player):
    player.seek(2, 0.75)
    player.play()
    player.tick(1 / 8)
    assert [player.shown(blend) for blend in (0, 0.25, 0.75)] == [(2, 0.75), (2, 0.875), (3, 0.125)]


def test_a_phase_never_reaches_one():
    assert Moment(3).shifted(-1e-20) == (3, 0)


@pytest.mark.parametrize("length", [7, 1023, 2**64])
def test_faster_goes_on_until_any_run_takes_seconds_and_slower_comes_back(length):
    speeds = [Preset.SLOW]
    while faster := PACE.faster(speeds[-1], length):
        speeds.append(faster)
    assert speeds[:3] == list(Preset)
    assert length / PACE.rate(speeds[-1]) < 2
    assert [PACE.slower(speed, length) for speed in speeds[1:]] == speeds[:-1]
