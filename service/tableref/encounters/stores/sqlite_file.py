"""A SQLite file on a disk that may fill up, turn read-only or be mounted anew."""

import errno
import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")

RESERVE_BYTES = 2 * 1024 * 1024
_LEAST_FREE_BYTES = 256 * 1024


class Access(Enum):
    READ = auto()
    WRITE = auto()
    URGENT = auto()
    """A write that may use up the reserve."""


class SqliteFile:
    """For one thread. Beside the file lies a reserve of disk space, which is given up so that
    revoking and deleting work on a full disk. Other writes wait until it has been made again."""

    def __init__(self, path: Path, tables: str, timeout: float) -> None:
        self.path = path
        self._reserve = path.with_suffix(".reserve")
        self._tables = tables
        self._timeout = timeout
        self._db: sqlite3.Connection | None = None
        self._identity: tuple[int, int] | None = None

    def transact(
        self, work: Callable[[sqlite3.Connection], T], access: Access, deadline: float
    ) -> T:
        """A slow disk is waited for; another process's lock only until the deadline."""
        try:
            return self._attempt(work, access, deadline)
        except (sqlite3.DatabaseError, OSError) as error:
            if access is Access.URGENT and is_full(error):
                self._reserve.unlink(missing_ok=True)
            elif _code(error) != sqlite3.SQLITE_READONLY:  # The disk may have been remounted.
                raise
        return self._attempt(work, access, deadline)

    def require_free(self, size: int) -> None:
        if shutil.disk_usage(self.path).free < size + _LEAST_FREE_BYTES:
            raise OSError(errno.ENOSPC, "The disk is full")

    def shrink(self) -> None:
        """Give free pages back to the disk, if the file was made able to."""
        with suppress(sqlite3.DatabaseError, OSError):
            self._connection().executescript("PRAGMA incremental_vacuum")

    def close(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    def _attempt(
        self, work: Callable[[sqlite3.Connection], T], access: Access, deadline: float
    ) -> T:
        try:
            db = self._connection()
            if access is not Access.READ:
                left = max(50, int((deadline - time.monotonic()) * 1000))
                db.execute(f"PRAGMA busy_timeout = {left}")
            if access is Access.WRITE and not os.access(self._reserve, os.F_OK):
                self._make_reserve(db)
            db.execute("BEGIN" if access is Access.READ else "BEGIN IMMEDIATE")
            with db:
                return work(db)
        except sqlite3.DatabaseError as error:
            # A connection that was opened on a read-only disk would stay read-only.
            if _code(error) not in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL):
                self.close()
            raise

    def _make_reserve(self, db: sqlite3.Connection) -> None:
        if db.execute("PRAGMA freelist_count").fetchone()[0]:
            self.shrink()
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.require_free(RESERVE_BYTES)
        draft = self._reserve.with_suffix(f".{os.getpid()}")
        try:
            draft.write_bytes(os.urandom(RESERVE_BYTES))  # Some disks would compress zeros.
            draft.replace(self._reserve)
        finally:
            draft.unlink(missing_ok=True)

    def _connection(self) -> sqlite3.Connection:
        # A file that has gone is waited for: a new one would be hidden when its disk came back.
        if self._identity and self._identity != _identity(self.path):
            self.close()
        if self._db is None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = self._opened()
            self._identity = _identity(self.path)
        return self._db

    def _opened(self) -> sqlite3.Connection:
        """Of two processes that set a new file up at once, one is refused without any wait."""
        deadline = time.monotonic() + self._timeout
        while True:
            db = sqlite3.connect(self.path, timeout=self._timeout, isolation_level=None)
            try:
                if not db.execute("PRAGMA page_count").fetchone()[0]:
                    db.execute("PRAGMA auto_vacuum = INCREMENTAL")
                db.executescript(_PRAGMAS + self._tables)
            except sqlite3.DatabaseError as error:
                db.close()
                if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
            else:
                return db


# Zeroing what is deleted would take as much disk as it frees, and so would a journal left large.
_PRAGMAS = """
PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;
PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 8388608;
"""


def is_full(error: Exception) -> bool:
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlite_errorname", "") in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


def _code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) % 256


def _identity(path: Path) -> tuple[int, int]:
    found = path.stat()
    return found.st_dev, found.st_ino
