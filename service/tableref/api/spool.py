"""Gathers a body of many megabytes in no more memory than its size.

A buffer that grows is copied from one gap in the heap to the next, and the old copies stay in
memory. Blocks that are mapped on their own go back to the system as each is closed.
"""

from collections import deque
from io import BufferedReader, RawIOBase
from mmap import mmap
from typing import Any

_BLOCK_BYTES = 1024 * 1024


class Spool(RawIOBase):
    """What is read from it is gone."""

    def __init__(self) -> None:
        self._blocks: deque[mmap] = deque()
        self._newest = bytearray()
        self.size = 0

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._newest += chunk
        if len(self._newest) >= _BLOCK_BYTES:
            self._set_aside()

    def whole(self) -> bytes:
        if not self._blocks:
            return bytes(self._newest)
        if self._newest:
            self._set_aside()
        return BufferedReader(self).read(self.size)

    def readable(self) -> bool:
        return True

    def readinto(self, target: Any) -> int:
        while self._blocks:
            if piece := self._blocks[0].read(len(target)):
                target[: len(piece)] = piece
                return len(piece)
            self._blocks.popleft().close()
        return 0

    def close(self) -> None:
        self._blocks.clear()
        self._newest.clear()
        super().close()

    def _set_aside(self) -> None:
        block = mmap(-1, len(self._newest))
        block[:] = self._newest
        self._blocks.append(block)
        self._newest.clear()
