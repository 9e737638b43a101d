"""The browser's storage when it is full, with a dictionary in the place of the page's script."""

import base64
import json
import zlib
from random import Random

import pytest

from game.core.files.atomic import replacing
from game.platform.web.storage import Storage

AUTOSAVE, COPY, NEXT_COPY = "autosave/grid.json", "earlier/grid-1.json", "earlier/grid-2.json"


class Page(dict):
    room = 4000  # for 2,900 bytes or so

    def changes(self):
        return json.dumps(self)

    def put(self, name, text):
        if fits := sum(map(len, (self | {name: text}).values())) <= self.room:
            self[name] = text
        return fits

    def remove(self, name):
        del self[name]

    def files(self):
        return {name: zlib.decompress(base64.b64decode(text)) for name, text in self.items()}


def work(size):
    return Random(size).randbytes(size)


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def push(page, tmp_path):
    storage = Storage(page, tmp_path)

    def push(files):
        for name, data in files.items():
            (file := tmp_path / name).parent.mkdir(exist_ok=True)
            if data is None:
                file.unlink()
                continue
            with replacing(file) as draft:
                draft.write(data)
        storage.push()
        return storage.is_refused

    return push


def test_an_autosave_stays_until_its_refused_copy_is_stored(page, push):
    assert not push({AUTOSAVE: work(2000)})
    assert push({COPY: work(2000)})
    push({AUTOSAVE: work(10), NEXT_COPY: work(11), "autosave/hanoi.json": work(12)})
    assert page.files() == {
        AUTOSAVE: work(2000),
        NEXT_COPY: work(11),
        "autosave/hanoi.json": work(12),
    }
    page.room *= 2
    push({AUTOSAVE: work(13)})
    assert (page.files()[AUTOSAVE], page.files()[COPY]) == (work(13), work(2000))


def test_an_autosave_does_not_push_out_the_copy_of_the_work_that_it_replaces(page, push):
    assert not push({AUTOSAVE: work(1000), COPY: work(1000)})
    assert push({AUTOSAVE: work(2500)})
    assert page.files() == {AUTOSAVE: work(1000), COPY: work(1000)}


def test_a_file_gives_way_to_its_next_version_only_if_that_is_stored(page, push):
    push({COPY: work(2000)})
    assert not push({COPY: None, NEXT_COPY: work(2100)})
    assert push({NEXT_COPY: None, "earlier/grid-3.json": work(3500)})
    assert page.files() == {NEXT_COPY: work(2100)}


def test_the_largest_earlier_work_gives_way(page, push):
    push({"earlier/hanoi-1.json": work(500), "earlier/hanoi-2.json": work(2000)})
    assert push({AUTOSAVE: work(1000)})
    assert page.files() == {"earlier/hanoi-1.json": work(500), AUTOSAVE: work(1000)}
