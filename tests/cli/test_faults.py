"""A window that ends badly."""

import errno
import os

import pygame
import pytest

from game.cli import display
from game.cli.main import main
from game.subjects.calls.view.fibonacci_controller import FibonacciController
from tests.driver import Driver, ScriptedScreen


@pytest.fixture
def run(monkeypatch, tmp_path):
    """The real entry point and loop, given some keys and then closed."""
    monkeypatch.setenv("STEPWELL_HOME", str(tmp_path))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("gc.freeze", lambda: None)

    def run(keys=""):
        script = Driver.__new__(Driver)
        script.screen = ScriptedScreen((800, 600))
        for key in keys.split():
            script.key_down(key).key_up()
        script.post(pygame.QUIT)
        monkeypatch.setattr(display, "open_window", lambda size, last, icon: script.screen)
        return main(["fibonacci"])

    return run


def failing_at_9(monkeypatch, error):
    sentence = FibonacciController.sentence

    def fails(scene):
        if scene.setup.n == 9:
            raise error
        return sentence(scene)

    monkeypatch.setattr(FibonacciController, "sentence", fails)


def test_an_error_autosaves_and_names_its_log_and_does_not_recur_for_ever(
    run, monkeypatch, tmp_path, capsys
):
    failing_at_9(monkeypatch, ZeroDivisionError("a fault of ours"))
    assert run("+ +") == 70
    said, log = capsys.readouterr().err, tmp_path / "stepwell-error.log"
    assert str(log) in said and "Traceback" not in said
    assert "a fault of ours" in log.read_text()
    assert '"n": 9' in (tmp_path / "autosave" / "fibonacci.json").read_text()

    assert (run(), run()) == (70, 0)
    (aside,) = (tmp_path / "autosave").iterdir()
    assert '"n": 9' in aside.read_text() and aside.name in capsys.readouterr().err


def test_ctrl_c_saves_and_ends_quietly(run, monkeypatch, tmp_path, capsys):
    failing_at_9(monkeypatch, KeyboardInterrupt())
    assert (run("+ +"), capsys.readouterr().err) == (130, "")
    assert '"n": 9' in (tmp_path / "autosave" / "fibonacci.json").read_text()


def test_a_full_disk_leaves_the_last_autosave_whole(run, monkeypatch, tmp_path, capsys):
    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    run("+")
    monkeypatch.setattr(os, "fsync", full)
    assert run("+") == 0
    failing_at_9(monkeypatch, ZeroDivisionError())
    assert run("+") == 70
    assert "couldn’t be saved" in capsys.readouterr().err
    (file,) = (tmp_path / "autosave").iterdir()
    assert '"n": 8' in file.read_text()
