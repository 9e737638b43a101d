"""The program as a process, in a real X window, with a real pointer."""

import json
import shutil

import pytest

from tests.window import visit
from tests.window.desktop import RealWindow, desktop, eventually

FCITX_PROFILE = """
[Groups/0]
Name=Default
Default Layout=us
DefaultIM={method}
[Groups/0/Items/0]
Name=keyboard-us
[Groups/0/Items/1]
Name={method}
[GroupOrder]
0=Default
"""


@pytest.fixture
def launch(spawn):
    def launch(screen, *argv, scaling=1, **environment):
        screen.set_scaling(scaling)
        plain = {"SDL_FRAMEBUFFER_ACCELERATION": "0", "XMODIFIERS": ""}
        process = spawn(*argv, DISPLAY=screen.display, **plain | environment)
        return process, RealWindow(screen, scaling)

    return launch


@pytest.mark.parametrize(("size", "scaling"), [((1366, 768), 1), ((1920, 1080), 1.5)])
def test_a_game_is_won_and_a_board_is_drawn_and_saved(launch, size, scaling, tmp_path):
    with desktop(*size) as screen:
        _process, window = launch(screen, scaling=scaling)
        visit.check_it_fits_and_is_sharp(window)
        visit.win_by_dragging(window)
        visit.draw_in_the_far_corner_and_save(window, tmp_path)


def test_a_game_survives_a_resize_and_the_next_window_has_that_size(launch, tmp_path):
    with desktop(1400, 900) as screen:
        process, window = launch(screen, "hanoi")
        assert window.rect[2:] == (1280, 800)
        window.xdotool("key", *"acabcbacbabcac")
        window.xdotool("windowsize", window.id, 900, 700)
        visit.check_it_is_won(window)
        process.terminate()
        assert process.wait(60) == 0
        assert launch(screen)[1].rect[2:] == (900, 700)


@pytest.mark.skipif(not shutil.which("fcitx5"), reason="needs fcitx5, with Pinyin and Unikey")
@pytest.mark.parametrize(
    ("method", "keys", "name"), [("pinyin", "migong ", "迷宫"), ("unikey", "ddaay ", "đây")]
)
def test_an_input_method_writes_in_a_field_and_leaves_other_keys_alone(
    launch, tmp_path, method, keys, name
):
    (config := tmp_path / "fcitx5").mkdir()
    (config / "profile").write_text(FCITX_PROFILE.format(method=method))
    (config / "config").write_text("[Behavior]\nActiveByDefault=True\n")
    with desktop(1400, 900) as screen:
        bus = screen.start("dbus-daemon", "--session", "--print-address").stdout.readline().strip()
        own = {"DBUS_SESSION_BUS_ADDRESS": bus, "XMODIFIERS": "@im=fcitx"}
        screen.start("fcitx5", XDG_CONFIG_HOME=str(tmp_path), XDG_DATA_HOME=str(tmp_path), **own)
        names = ["dbus-send", "--print-reply", "--dest=org.freedesktop.DBus", "/"]
        eventually(
            lambda: "portal.Fcitx" in screen.run(*names, "org.freedesktop.DBus.ListNames", **own)
        )
        _process, window = launch(screen, "hanoi", **own)
        window.xdotool("key", *"acab", "ctrl+s")
        save = window.twin("hanoi").keys("Ctrl+S").wait(1).control("Save").rect
        window.wait_for(visit.DARK.accent, (save.x + 5, save.centre_y))
        window.xdotool("type", "--delay", 100, keys)
        window.xdotool("key", "Return")
        eventually((file := tmp_path / f"{name}.json").exists)
        assert json.loads(file.read_text())["moves"] == ["AC", "AB"]
