"""Asks the user for a file, and remembers where the last ones were."""

from collections.abc import Callable
from pathlib import Path

from game.core.files.settings import Settings
from game.core.i18n import N_
from game.ui.services import Services
from game.workbench.filing import folders
from game.workbench.filing.chooser import FileChooser, FileRequest, Refuse


class FilePicker:
    def __init__(self, services: Services, settings: Settings) -> None:
        self._services, self._settings = services, settings
        self.folder: Path | None = None  # where the next chooser starts

    def remember(self, file: Path) -> None:
        self.folder = file.absolute().parent
        if not self._services.screen.page:  # which can't open a file again by its name
            self._settings.add_recent_file(file)

    def pick(self, title: str, act: Callable[[Path, Refuse], None]) -> None:
        if page := self._services.screen.page:
            page.pick_file(lambda file: act(file, self._services.refuse))
        else:
            self.choose(FileRequest(title, N_("Open"), act))

    def choose(self, request: FileRequest) -> FileChooser:
        recent = () if request.suffixes else self._settings.recent_files
        chooser = FileChooser(request, self._services, self._starting_folder(), recent)
        self._services.host.open(chooser)
        return chooser

    def _starting_folder(self) -> Path:
        if self._services.screen.page:
            return Path()
        known = [self.folder, *(file.parent for file in self._settings.recent_files)]
        there = (folder for folder in known if folder and folders.is_folder(folder))
        return next(there, None) or folders.working_folder()
