from game.core.history import History, uncompressed_packer


def test_an_edit_after_an_undo_drops_the_redo():
    history = History(uncompressed_packer(len))
    history.record("a")
    assert history.undo("b") == "a"
    assert history.redo("a") == "b"
    history.undo("b")
    history.record("a")
    assert not history.can_redo


def test_the_oldest_snapshots_go_when_it_is_full():
    history = History(uncompressed_packer(len), capacity=6)
    for snapshot in "aaaa", "bbbb", "cccc":
        history.record(snapshot)
    assert [history.undo("now"), history.undo("then")] == ["cccc", "bbbb"]
    assert not history.can_undo
