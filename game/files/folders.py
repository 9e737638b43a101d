"""Where the user's own data is kept."""

import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """It may not exist yet."""
    return Path(os.environ.get("STEPWELL_HOME") or user_data_path("stepwell", appauthor=False))
