import pytest

from game.core.errors import InputError
from game.core.files.atomic import replacing


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path):
    path = tmp_path / "picture.png"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="No space"), replacing(path) as file:
        file.write(b"half")
        raise OSError(28, "No space left on device")
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [b"old"]
