"""The protocol of a game that another program runs."""

from abc import abstractmethod
from collections.abc import Callable
from threading import Event
from typing import ClassVar

from longgame.core.game import Data, Game, SettingsT, ViewT


class ExternalGame(Game[SettingsT, ViewT]):
    """It does I/O, so its calls cannot be replayed: its record verifies by the chain alone, and cannot be forked.

    It touches nothing outside before `connect`, and until then only its roles, tools and rules may be asked for.
    `connect` and `run_on` block, in a thread of their own, and nothing but where the game stands is read meanwhile.
    """

    external: ClassVar[bool] = True

    given_start = b""
    """What `starting_point` gave on another machine. A study sets it before `connect`."""

    @abstractmethod
    def starting_point(self) -> bytes:
        """What a machine without our files needs to begin this match. Raises `BadInput` if it cannot begin twice."""

    @abstractmethod
    def recall(self, event: str, data: Data) -> None:
        """Take in the next event of the record that is being resumed. There is no snapshot to start from."""

    @abstractmethod
    def connect(self, notice: Callable[[str], None], halt: Event) -> None:
        """Reach the other program. Raises `BadInput` for a new match and `Paused` for a resumed one.

        `notice` tells whoever runs the match. Once `halt` is set, any wait ends with `Paused`.
        """

    @property
    @abstractmethod
    def is_busy(self) -> bool:
        """Whether `run_on` must come before the next decision."""

    @abstractmethod
    def run_on(self) -> None:
        """Return once a seat must decide or the game is over. Raises `Paused`, and keeps its events, if neither."""

    @abstractmethod
    def close(self) -> None: ...
