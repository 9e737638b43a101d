"""What a person does in a real window, on any system and at any scaling."""

import json

import numpy as np
import pygame

from game.ui.theme import CANDY, DARK
from game.workbench.shell.top_bar import TopBar
from tests.window.desktop import eventually

SOLUTION = [(0, 2), (0, 1), (2, 1), (0, 2), (1, 0), (1, 2), (0, 2)]
NAME = "学生的迷宫 José █"


def face_of(layout, disk, peg, level):
    x, y = layout.slot(peg, level)
    return CANDY[disk - 1], (x + layout.disk_width(disk) / 4, y)


def check_it_fits_and_is_sharp(window):
    assert window.rect.kept_in(window.desktop.rect) == window.rect
    window.point_at((2, 2))
    rows, columns = (round(side * window.scale) for side in (TopBar.HEIGHT, 500))
    wanted = pygame.surfarray.array3d(window.twin().screen.surface).swapaxes(0, 1)[:rows, :columns]
    # Enlarged from 100%, or one pixel out of place, the name and the tabs differ by over 1.
    eventually(
        lambda: np.abs(np.array(window.picture(), int)[:rows, :columns] - wanted).mean() < 0.3
    )


def win_by_dragging(window):
    twin = window.twin()
    window.drag(twin.control("Play").rect.centre)
    layout, stacks = twin.click("Play").wait(1).controller.hand.layout, [[3, 2, 1], [], []]
    for source, target in SOLUTION:
        disk = stacks[source].pop()
        color, grip = face_of(layout, disk, source, len(stacks[source]))
        window.wait_for(color, grip)
        window.drag(grip, layout.above(source), layout.above(target))
        window.wait_for(*face_of(layout, disk, target, len(stacks[target])))
        stacks[target].append(disk)
    check_it_is_won(window)


def check_it_is_won(window):
    won = window.twin("hanoi").keys("a c a b c b a c b a b c a c").wait(1)
    offer = won.control("Next puzzle").rect
    window.wait_for(DARK.accent, (offer.x + 5, offer.centre_y))


def draw_in_the_far_corner_and_save(window, folder):
    """The chooser must start in this folder."""
    twin = window.twin("grid")
    window.drag(twin.control("Pathfinding").rect.centre)
    corner = twin.controller.stage.tilings[0].centre(40, 22)
    pixel = [round(part * window.scale) for part in corner]
    window.wait_for(twin.screen.surface.get_at(pixel), corner)
    window.drag(corner)
    window.wait_for(twin.click(corner).wait(1).screen.surface.get_at(pixel), corner)

    window.xdotool("key", "ctrl+c")
    eventually(lambda: window.desktop.clipboard().split()[-1:], ["." * 40 + "#"])
    window.desktop.copy(NAME)
    window.xdotool("key", "ctrl+s")
    save = twin.keys("Ctrl+S").wait(1).control("Save").rect
    window.wait_for(DARK.accent, (save.x + 5, save.centre_y))
    window.xdotool("key", "ctrl+v")
    window.drag(save.centre)
    eventually((file := folder / f"{NAME}.json").exists)
    assert "".join(json.loads(file.read_text())["rows"]) == "." * (41 * 23 - 1) + "#"
