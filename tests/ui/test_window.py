"""The window's own code, on the real SDL with a driver that shows nothing."""

import ctypes
import os
import shutil
import struct
from types import SimpleNamespace
from unittest.mock import patch

import pygame
import pytest

from game.core.files.data_folder import DataFolder
from game.core.files.settings import Settings
from game.platform.desktop import framebuffers, sdl
from game.platform.desktop import window as placement
from game.platform.desktop.window import Window, open_window
from game.ui.events import Key, Press, Scroll
from game.ui.geometry import Rect
from game.ui.screen import WindowState
from game.workbench.shell.preferences import last_window
from game.workbench.shell.top_bar import window_icon
from tests.driver import Driver, ScriptedScreen
from tests.files.test_saved import STORED

SCALINGS = [1, 1.25, 1.5, 2]


@pytest.fixture
def window():
    with patch.dict(
        os.environ, SDL_VIDEODRIVER="dummy", SDL_RENDER_DRIVER="software", XMODIFIERS="@im=fcitx"
    ):
        window = open_window((400, 400), WindowState(), window_icon(8))
        window.pygame_events()
        yield window
        if hasattr(pygame, "Window"):
            window._handle.destroy()
        pygame.display.quit()


def push(layout, *fields):
    """Sends SDL an event as a driver does, so that any filter sees it."""
    sdl._library().SDL_PushEvent(ctypes.create_string_buffer(struct.pack(layout, *fields), 56))


def scaled(scaling, pointer_in_pixels):
    """A 1280×800 window. Only X11 gives its size and its pointer in pixels."""
    pixels = round(1280 * scaling), round(800 * scaling)
    handle = SimpleNamespace(size=pixels if pointer_in_pixels else (1280, 800))
    framebuffer = SimpleNamespace(window=handle, surface=pygame.Surface(pixels))
    return Window(framebuffer, scaling if pointer_in_pixels else 1)


@pytest.mark.parametrize("in_pixels", [False, True])
@pytest.mark.parametrize("scaling", SCALINGS)
def test_at_any_scaling_the_pointer_is_exact_and_every_pixel_is_used(window, scaling, in_pixels):
    screen, unit = scaled(scaling, in_pixels), scaling if in_pixels else 1
    pygame.event.post(
        pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(900 * unit, 450 * unit), button=1)
    )
    (press,) = (event for event in screen.events(0) if isinstance(event, Press))
    assert (press.at, screen.scale, screen.zoom) == ((900, 450), scaling, 1)


@pytest.mark.parametrize(("driver", "x"), [("windows", 150), ("cocoa", 100), ("x11", 150)])
def test_the_caret_is_given_in_the_units_that_each_system_wants(window, driver, x):
    with (
        patch("pygame.display.get_driver", lambda: driver),
        patch("pygame.key.set_text_input_rect") as told,
    ):
        scaled(1.5, driver == "x11").accept_text_at(Rect(100, 200, 2, 20))
    assert told.call_args.args[0].topleft == (x, 2 * x)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize("pixels", [(1366, 768), (1920, 1080), (2880, 1800)])
def test_the_window_and_its_title_bar_fit_above_the_taskbar(pixels, scaling):
    desktop = Rect(0, 0, pixels[0] / scaling, pixels[1] / scaling - 48)
    place = placement.centred(placement.fitted((1280, 800), desktop), desktop)
    assert 0 <= place.x < place.right <= desktop.right
    assert 31 <= place.y < place.bottom <= desktop.bottom
    assert place.width >= min(1280, desktop.width - 20)
    assert place.height >= min(800, desktop.height - 50)


def test_tenths_of_a_notch_all_arrive(window):
    for tenth in range(1, 101):
        push("4I2iI2f", pygame.MOUSEWHEEL, 0, 0, 0, 0, tenth % 10 == 0, 0, 0.05, 0.1)
    scrolls = [event for event in window.events(0) if isinstance(event, Scroll)]
    distance = sum(each.right for each in scrolls), sum(each.down for each in scrolls)
    assert distance == pytest.approx((-5, 10))


def test_a_key_is_named_by_the_character_that_its_layout_gives(window):
    sdl.enable_text_events()
    push(
        "3I4B2iH", pygame.KEYDOWN, 0, 0, 1, 0, 0, 0, pygame.KSCAN_1, pygame.K_1, pygame.KMOD_LSHIFT
    )
    push("3I2s", pygame.TEXTINPUT, 0, 0, b"+")  # as on a Swiss keyboard
    assert Key("+", False) in window.events(0)


def test_keys_reach_the_input_method_only_in_a_field(window):
    states = []
    for caret in None, Rect(10, 10, 2, 20), None:
        window.accept_text_at(caret)
        states.append(bool(sdl._library().SDL_IsTextInputActive()))
    assert states == [False, True, False]


def test_the_clipboard_keeps_any_unicode(window):
    assert window.copy(text := "José 学生 █ Tiếng Việt 🐦")
    assert window.paste() == text


@pytest.mark.skipif(hasattr(pygame, "Window"), reason="pygame-ce needs no texture")
def test_a_streamed_frame_follows_the_windows_size_and_is_shown_whole(window):
    framebuffer = framebuffers._StreamedTexture(pygame.Rect(0, 0, 64, 48))
    for size in (64, 48), (100, 70):
        framebuffer.window.size = size
        pygame.event.pump()
        framebuffer.surface.fill("red")
        framebuffer.surface.set_at((size[0] - 1, size[1] - 1), "blue")
        framebuffer.present([framebuffer.surface.get_rect()])
        shown = framebuffer._renderer.to_surface()
        assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(
            framebuffer.surface, "RGB"
        )
        assert shown.get_size() == size
    assert sdl.window_flags(framebuffer.window.id) & sdl.HIGH_DPI
    framebuffer.close()


def test_only_a_size_that_the_user_chose_is_remembered(tmp_path):
    def after(*states):
        with patch.object(ScriptedScreen, "state", WindowState((900, 700))):
            app = Driver("--window", "400x400", data_folder=tmp_path)
            for state, seconds in states:
                ScriptedScreen.state = state
                app.frame().wait(seconds)
            app.shell.close()
        return last_window(Settings(DataFolder(tmp_path)))

    assert after() == ((1280, 800), False)
    assert after((WindowState((1000, 640)), 0)) == ((1000, 640), False)
    on_the_way, maximized = WindowState((1920, 1040)), WindowState((1920, 1040), True)
    assert after((on_the_way, 0), (maximized, 1), (None, 1)) == ((1000, 640), True)
    assert after() == ((1000, 640), True)


@pytest.mark.parametrize("stored", [7, {"width": "wide"}, {"width": -1, "height": 5}])
def test_a_remembered_size_that_makes_no_sense_is_ignored(stored):
    (settings := Settings(DataFolder(None))).set("window", stored)
    assert last_window(settings) == ((1280, 800), False)


def test_a_stored_window_opens(tmp_path):
    shutil.copy(STORED / "settings-1-window.json", tmp_path / "settings.json")
    assert last_window(Settings(DataFolder(tmp_path))) == ((1000, 640), True)


def test_changed_areas_go_to_sdl_uncropped(monkeypatch):
    """At 150% on Windows, a third of the pixels lie beyond the window's size in points."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_VIDEO_WINDOW_POS", "0,0")
    pygame.display.init()
    framebuffer = framebuffers.open_framebuffer(pygame.Rect(0, 0, 64, 48), pygame.Surface((8, 8)))
    areas = [pygame.Rect(70, 50, 20, 20)]
    with patch.object(framebuffers.sdl, "update_window") as update:
        framebuffer.present(areas)
    assert update.call_args.args == (framebuffer.window.id, areas)
