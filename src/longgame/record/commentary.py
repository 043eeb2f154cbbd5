"""The entries of a commentator model. No seat knows of them, and they alone may follow the end of a game."""

from longgame.record.base import Entry
from longgame.record.requests import Answered, Failed, Sent

COMMENTATOR = "commentator"


class Commentary(Entry):
    """A request of the commentator's, or its outcome. It is wrapped so that no reader takes it for a seat's."""

    request: Sent | Answered | Failed


class Headline(Entry):
    """Takes the place of the template's headline in the record's `frame`th frame, counted from 1."""

    frame: int
    text: str
