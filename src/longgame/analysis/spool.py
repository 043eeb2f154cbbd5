"""A list that lives in a temporary file, so that a thousand matches take no more memory than ten."""

import pickle
import weakref
from collections.abc import Sequence
from os import SEEK_END
from tempfile import SpooledTemporaryFile
from typing import TypeVar, overload

_T = TypeVar("_T")

_IN_MEMORY = 4 << 20


class Spool(Sequence[_T]):
    """Each look gives a fresh copy. The file has no name and holds only what this process put there."""

    def __init__(self) -> None:
        self._file = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._offsets: list[int] = []
        weakref.finalize(self, self._file.close)

    def append(self, item: _T) -> None:
        self._offsets.append(self._store(item))

    def __setitem__(self, index: int, item: _T) -> None:
        self._offsets[index] = self._store(item)

    @overload
    def __getitem__(self, index: int) -> _T: ...
    @overload
    def __getitem__(self, index: slice) -> list[_T]: ...
    def __getitem__(self, index: int | slice) -> _T | list[_T]:
        if isinstance(index, slice):
            return [self[place] for place in range(len(self))[index]]
        self._file.seek(self._offsets[index])
        item: _T = pickle.load(self._file)
        return item

    def __len__(self) -> int:
        return len(self._offsets)

    def _store(self, item: _T) -> int:
        offset = self._file.seek(0, SEEK_END)
        self._file.write(pickle.dumps(item))
        return offset
