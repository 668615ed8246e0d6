"""Encounters in one SQLite file, which several processes may share."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import orjson

from tableref.encounters.stores.base import Commit, Mark, Missing, Snapshot, Store, Unavailable

T = TypeVar("T")

_log = logging.getLogger("tableref.store")

FILE_NAME = "encounters.sqlite3"
_POLL_SECONDS = 0.2
_SWEPT_AT_ONCE = 4

_TABLES = """
CREATE TABLE IF NOT EXISTS encounters (
    id TEXT PRIMARY KEY, version INTEGER NOT NULL, stamp TEXT NOT NULL, expires INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS by_expiry ON encounters (expires);
CREATE TABLE IF NOT EXISTS parts (
    id TEXT REFERENCES encounters ON DELETE CASCADE,
    name TEXT, version INTEGER NOT NULL, body BLOB, PRIMARY KEY (id, name)
);
CREATE INDEX IF NOT EXISTS by_version ON parts (id, version);
CREATE TABLE IF NOT EXISTS log (
    id TEXT REFERENCES encounters ON DELETE CASCADE,
    version INTEGER, stamp TEXT NOT NULL, entry BLOB NOT NULL, PRIMARY KEY (id, version)
);
CREATE TABLE IF NOT EXISTS receipts (
    id TEXT REFERENCES encounters ON DELETE CASCADE,
    key TEXT, receipt TEXT NOT NULL, PRIMARY KEY (id, key)
);
"""


class SqliteStore(Store):
    """The file is opened when it is first needed, so stateless calls need no writable folder."""

    name = "sqlite"

    def __init__(self, folder: Path, timeout: float) -> None:
        super().__init__()
        self._path = folder / FILE_NAME
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1, "sqlite")
        self._db: sqlite3.Connection | None = None
        self._working = True

    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> None:
        def write(db: sqlite3.Connection) -> None:
            # Each new encounter clears a few old ones away, so the file does not grow for ever.
            db.execute(
                "DELETE FROM encounters WHERE id IN"
                " (SELECT id FROM encounters WHERE expires <= ? LIMIT ?)",
                (_now(), _SWEPT_AT_ONCE),
            )
            db.execute("INSERT INTO encounters VALUES (?, ?, ?, ?)", (id, len(log), stamp, expires))
            _write_parts(db, id, len(log), parts)
            rows = ((id, version, stamp, entry) for version, entry in enumerate(log, 1))
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)

        await self._run(write, writes=True)

    async def load(self, id: str, known: Mark | None = None, key: str | None = None) -> Snapshot:
        return await self._run(lambda db: _snapshot(db, id, known, key))

    async def commit(self, id: str, commit: Commit) -> Snapshot | None:
        def write(db: sqlite3.Connection) -> Snapshot | None:
            found = _snapshot(db, id, commit.onto, commit.key)
            if found.receipt is not None or found.mark != commit.onto:
                return found
            version = commit.onto.version + 1
            db.execute(
                "UPDATE encounters SET version = ?, stamp = ?, expires = ? WHERE id = ?",
                (version, commit.stamp, commit.expires, id),
            )
            _write_parts(db, id, version, commit.parts)
            row = id, version, commit.stamp, commit.entry
            db.execute("INSERT INTO log VALUES (?, ?, ?, ?)", row)
            if commit.key:
                db.execute(
                    "INSERT INTO receipts VALUES (?, ?, ?)", (id, commit.key, commit.receipt)
                )
            return None

        refused = await self._run(write, writes=True)
        self.ring(id)
        return refused

    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        query = "SELECT entry FROM log WHERE id = ? AND version BETWEEN ? AND ? ORDER BY version"
        return await self._run(
            lambda db: [row[0] for row in db.execute(query, (id, after + 1, last))]
        )

    async def delete(self, id: str) -> None:
        query = "DELETE FROM encounters WHERE id = ?"
        await self._run(lambda db: db.execute(query, (id,)).rowcount, writes=True)
        self.ring(id)

    async def check(self) -> None:
        await self._run(lambda db: db.execute("SELECT 1 FROM encounters LIMIT 1").fetchall())

    async def close(self) -> None:
        await super().close()
        await asyncio.wrap_future(self._thread.submit(self._disconnect))

    async def _run(self, work: Callable[[sqlite3.Connection], T], *, writes: bool = False) -> T:
        """One transaction. A slow disk is waited for; another process's lock only so long."""
        deadline = time.monotonic() + self._timeout

        def transact() -> T:
            db = self._connection()
            if writes:
                left = max(50, int((deadline - time.monotonic()) * 1000))
                db.execute(f"PRAGMA busy_timeout = {left}")
            db.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            with db:
                return work(db)

        try:
            result = await asyncio.wrap_future(self._thread.submit(transact))
        except (sqlite3.DatabaseError, OSError) as error:
            if self._working:
                _log.warning("%s is unavailable: %s", self._path, error)
            self._working = False
            raise Unavailable from None
        self._working = True
        return result

    def _connection(self) -> sqlite3.Connection:
        if self._db is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = _opened(self._path, self._timeout)
        return self._db

    def _disconnect(self) -> None:
        if self._db:
            self._db.close()
            self._db = None

    async def _listen(self) -> None:
        seen: dict[str, int | None] = {}
        while self._bells:
            with suppress(Unavailable):
                now = await self._versions(list(self._bells))
                for id, version in now.items():
                    if seen.get(id, 0) != version:
                        self.ring(id)
                seen = now
            await asyncio.sleep(_POLL_SECONDS)

    async def _versions(self, ids: list[str]) -> dict[str, int | None]:
        query = (
            "SELECT value, version FROM json_each(?) LEFT JOIN encounters"
            " ON encounters.id = value AND expires > ?"
        )
        return await self._run(
            lambda db: dict(db.execute(query, (orjson.dumps(ids).decode(), _now())))
        )


def _opened(path: Path, timeout: float) -> sqlite3.Connection:
    """Of two processes that set a new file up at once, one is refused without any wait."""
    deadline = time.monotonic() + timeout
    while True:
        db = sqlite3.connect(path, timeout=timeout, isolation_level=None)
        try:
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;"
                + _TABLES
            )
        except sqlite3.DatabaseError as error:
            db.close()
            if error.sqlite_errorcode % 256 != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.02)
        else:
            return db


def _now() -> int:
    return time.time_ns() // 1_000_000


def _write_parts(
    db: sqlite3.Connection, id: str, version: int, parts: Mapping[str, bytes | None]
) -> None:
    rows = ((id, name, version, body) for name, body in parts.items())
    db.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", rows)


def _snapshot(db: sqlite3.Connection, id: str, known: Mark | None, key: str | None) -> Snapshot:
    def one(query: str, *values: object) -> tuple[str, ...] | None:
        row: tuple[str, ...] | None = db.execute(query, (id, *values)).fetchone()
        return row

    head = one("SELECT version, stamp FROM encounters WHERE id = ? AND expires > ?", _now())
    if head is None:
        raise Missing
    receipt = one("SELECT receipt FROM receipts WHERE id = ? AND key = ?", key) if key else None
    query = "SELECT stamp FROM log WHERE id = ? AND version = ?"
    since = known.version if known and one(query, known.version) == (known.stamp,) else 0
    rows = db.execute("SELECT name, body FROM parts WHERE id = ? AND version > ?", (id, since))
    parts = {name: body for name, body in rows if since or body is not None}
    return Snapshot(Mark(int(head[0]), head[1]), parts, not since, receipt[0] if receipt else None)
