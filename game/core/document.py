"""A scene's content, in the form in which it is opened, saved and passed between modules."""

from typing import Generic, NamedTuple, TypeVar

Content = TypeVar("Content")


class Document(NamedTuple, Generic[Content]):
    scene: str
    content: Content  # a Hanoi game, or another scene's Setup
    step: int = 0
