"""A scene's work, as it is opened, saved and handed about."""

from typing import Generic, NamedTuple, TypeVar

Content = TypeVar("Content")


class Document(NamedTuple, Generic[Content]):
    scene: str
    content: Content  # a Hanoi game, or another scene's Setup
    step: int = 0
