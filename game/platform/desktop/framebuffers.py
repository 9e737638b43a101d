"""Gives a window a surface at full resolution. All that differs in pygame-ce is here."""

import atexit
import os
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Protocol

import pygame

from game.platform.desktop import sdl

_TITLE = "Stepwell"


class Framebuffer(Protocol):
    window: Any  # pygame and pygame-ce have different classes, with the same methods

    @property
    def surface(self) -> pygame.Surface: ...

    def present(self, areas: Sequence[pygame.Rect]) -> None: ...


def open_framebuffer(place: pygame.Rect, icon: pygame.Surface) -> Framebuffer:
    framebuffer: Framebuffer
    if hasattr(pygame, "Window"):
        framebuffer = _WindowSurface(place)
    elif pygame.display.get_driver() in ("cocoa", "wayland"):
        framebuffer = _StreamedTexture(place)
    else:
        framebuffer = _DisplaySurface(place)
    framebuffer.window.set_icon(icon)
    # Under X11 the window manager moves it down by a title bar, and again as it gets its surface.
    if framebuffer.surface and pygame.display.get_driver() == "x11":
        framebuffer.window.position = place.topleft
    return framebuffer


class _WindowSurface:
    """Draws directly on pygame-ce's window, which has full resolution on a high-DPI display."""

    def __init__(self, place: pygame.Rect) -> None:
        self.window = vars(pygame)["Window"](
            _TITLE, place.size, place.topleft, resizable=True, allow_high_dpi=True
        )

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self.window.get_surface()
        return surface

    def present(self, areas: Sequence[pygame.Rect]) -> None:
        if not sdl.update_window(self.window.id, areas):
            self.window.flip()


class _DisplaySurface:
    """Draws on pygame's display surface, which has full resolution on Windows and under X11."""

    def __init__(self, place: pygame.Rect) -> None:
        os.environ.setdefault("SDL_VIDEO_WINDOW_POS", f"{place.x},{place.y}")
        pygame.display.set_caption(_TITLE)
        pygame.display.set_mode(place.size, pygame.RESIZABLE)
        self.window = import_module("pygame._sdl2.video").Window.from_display_module()

    @property
    def surface(self) -> pygame.Surface:
        return pygame.display.get_surface()

    def present(self, areas: Sequence[pygame.Rect]) -> None:
        # pygame's `update` crops to the window's size in points, which on Windows can be smaller.
        if not sdl.update_window(self.window.id, areas):
            pygame.display.flip()


class _StreamedTexture:
    """Copies each frame to a texture, where pygame's display surface would be enlarged and blur."""

    def __init__(self, place: pygame.Rect) -> None:
        self._video = video = import_module("pygame._sdl2.video")
        video.Window._kwarg_to_flag["allow_highdpi"] = sdl.HIGH_DPI  # pygame 2.6.1 has it as 0
        self.window = video.Window(
            _TITLE, place.size, place.topleft, resizable=True, allow_highdpi=True
        )
        self._renderer = video.Renderer(self.window)
        self._surface = pygame.Surface((0, 0))
        self._texture: Any = None
        atexit.register(self.close)

    def close(self) -> None:
        """Frees the renderer, which would crash if it were freed after pygame has quit."""
        self._texture = self._renderer = None

    @property
    def surface(self) -> pygame.Surface:
        if (size := self._renderer.get_viewport().size) != self._surface.get_size():
            self._surface = pygame.Surface(size, depth=32)
            self._texture = self._video.Texture(self._renderer, size, streaming=True)
        return self._surface

    def present(self, areas: Sequence[pygame.Rect]) -> None:
        area = areas[0].unionall(areas)
        self._texture.update(self._surface.subsurface(area), area)
        self._texture.draw()
        self._renderer.present()
