"""Encounters in one SQLite file, which several processes may share."""

import asyncio
import shutil
import sqlite3
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import orjson

from tableref.encounters.stores.base import (
    BATCH_BYTES,
    Booking,
    Commit,
    Full,
    Mark,
    Missing,
    Shortage,
    Snapshot,
    Space,
    Store,
    Summary,
    Unavailable,
    now,
)
from tableref.encounters.stores.sqlite_file import Access, SqliteFile, is_full

T = TypeVar("T")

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
CREATE TABLE IF NOT EXISTS bookings (
    id TEXT PRIMARY KEY, client TEXT NOT NULL, size INTEGER NOT NULL, due INTEGER NOT NULL
);
CREATE INDEX IF NOT EXISTS by_client ON bookings (client, size);
CREATE INDEX IF NOT EXISTS by_due ON bookings (due);
"""


class SqliteStore(Store):
    """The file is opened when it is first needed, so stateless calls need no writable folder."""

    name = "sqlite"

    def __init__(self, folder: Path, timeout: float) -> None:
        super().__init__()
        self._file = SqliteFile(folder / FILE_NAME, _TABLES, timeout)
        self._timeout = timeout
        self._thread = ThreadPoolExecutor(1, "sqlite")

    async def create(
        self, id: str, stamp: str, parts: Mapping[str, bytes], log: Sequence[bytes], expires: int
    ) -> bool:
        def write(db: sqlite3.Connection) -> bool:
            _drop_if_expired(db, id)
            if db.execute("SELECT 1 FROM encounters WHERE id = ?", (id,)).fetchone():
                return False
            # Each new encounter clears a few old ones away, so the file does not grow for ever.
            db.execute(
                "DELETE FROM encounters WHERE id IN"
                " (SELECT id FROM encounters WHERE expires <= ? LIMIT ?)",
                (now(), _SWEPT_AT_ONCE),
            )
            db.execute("INSERT INTO encounters VALUES (?, ?, ?, ?)", (id, len(log), stamp, expires))
            _write_parts(db, id, len(log), parts)
            rows = ((id, version, stamp, entry) for version, entry in enumerate(log, 1))
            db.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)
            return True

        return await self._run(write, Access.WRITE)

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

        refused = await self._run(write, Access.URGENT if commit.urgent else Access.WRITE)
        self.ring(id)
        return refused

    async def entries(self, id: str, after: int, last: int) -> list[bytes]:
        query = "SELECT entry FROM log WHERE id = ? AND version BETWEEN ? AND ? ORDER BY version"

        def read(db: sqlite3.Connection) -> list[bytes]:
            found, size = [], 0
            for (entry,) in db.execute(query, (id, after + 1, last)):
                found.append(entry)
                if (size := size + len(entry)) >= BATCH_BYTES:
                    break
            return found

        return await self._run(read)

    async def stamps(self, id: str, after: int, last: int) -> list[str]:
        query = "SELECT version, stamp FROM log WHERE id = ? AND version BETWEEN ? AND ?"
        found = dict(await self._rows(query, id, after + 1, last))
        return [found.get(version, "") for version in range(after + 1, last + 1)]

    async def delete(self, id: str) -> None:
        # The first write is small enough for any disk, and after it the encounter is gone.
        await self._rows("UPDATE encounters SET expires = 0 WHERE id = ?", id, access=Access.URGENT)
        self.ring(id)
        with suppress(Unavailable):
            await self._run(lambda db: _drop_if_expired(db, id), Access.URGENT)
            await asyncio.wrap_future(self._thread.submit(self._file.shrink))

    async def check(self) -> None:
        def write(db: sqlite3.Connection) -> None:
            # This small write could fit in the journal's old space where no real one does.
            self._file.require_free(0)
            db.execute("PRAGMA user_version = 0")

        await self._run(write, Access.WRITE)

    async def ids(self) -> AsyncIterator[str]:
        for (id,) in await self._rows("SELECT id FROM encounters"):
            yield id

    async def summary(self, id: str) -> Summary | None:
        query = (
            "SELECT encounters.version, body, (SELECT SUM(length(body)) FROM parts WHERE id = ?1)"
            " FROM encounters JOIN parts USING (id)"
            " WHERE id = ?1 AND name = 'head' AND expires > ?2"
        )
        return next((Summary(*row) for row in await self._rows(query, id, now())), None)

    async def space(self, id: str = "") -> Space:
        def read(db: sqlite3.Connection) -> Space:
            size, pages, free = (
                db.execute(f"PRAGMA {name}").fetchone()[0]
                for name in ("page_size", "page_count", "freelist_count")
            )
            most = pages * size + shutil.disk_usage(self._file.path).free
            return Space((pages - free) * size, most)

        return await self._run(read)

    async def book(
        self, booking: Booking, due: int, most: int, most_for_client: int
    ) -> Shortage | None:
        def write(db: sqlite3.Connection) -> Shortage | None:
            found = db.execute("SELECT client, size FROM bookings WHERE id = ?", (booking.id,))
            client, size = found.fetchone() or (booking.client, 0)
            if (growth := booking.size - size) > 0:
                own = db.execute(f"{_SUM} WHERE client = ?", (client,)).fetchone()[0]
                if client and own + growth > most_for_client:
                    return "client"
                if db.execute(_SUM).fetchone()[0] + growth > most:
                    return "store"
            row = booking.id, client, max(size, booking.size), due
            db.execute("INSERT OR REPLACE INTO bookings VALUES (?, ?, ?, ?)", row)
            return None

        return await self._run(write, Access.WRITE)

    async def release(self, id: str) -> None:
        def write(db: sqlite3.Connection) -> None:
            _drop_if_expired(db, id)
            db.execute("DELETE FROM bookings WHERE id = ?", (id,))

        await self._run(write, Access.URGENT)

    async def due(self, most: int) -> list[str]:
        query = "SELECT id FROM bookings WHERE due <= ? ORDER BY due LIMIT ?"
        return [id for (id,) in await self._rows(query, now(), most)]

    async def booked(self) -> int:
        return int((await self._rows(_SUM))[0][0])

    async def bookings(self) -> AsyncIterator[Booking]:
        for row in await self._rows("SELECT id, client, size FROM bookings"):
            yield Booking(*row)

    async def close(self) -> None:
        await super().close()
        await asyncio.wrap_future(self._thread.submit(self._file.close))

    async def _rows(self, query: str, *values: object, access: Access = Access.READ) -> list[Any]:
        return await self._run(lambda db: db.execute(query, values).fetchall(), access)

    async def _run(
        self, work: Callable[[sqlite3.Connection], T], access: Access = Access.READ
    ) -> T:
        """One transaction."""
        deadline = time.monotonic() + self._timeout
        try:
            job = self._thread.submit(self._file.transact, work, access, deadline)
            return await asyncio.wrap_future(job)
        except (sqlite3.DatabaseError, OSError) as error:
            self._warn(f"{self._file.path} is unavailable: {error}")
            raise Full() if is_full(error) else Unavailable() from None

    async def _listen(self) -> None:
        seen: dict[str, int | None] = {}
        while self._bells:
            with suppress(Unavailable):
                versions = await self._versions(list(self._bells))
                for id, version in versions.items():
                    if seen.get(id, 0) != version:
                        self.ring(id)
                seen = versions
            await asyncio.sleep(_POLL_SECONDS)

    async def _versions(self, ids: list[str]) -> dict[str, int | None]:
        query = (
            "SELECT value, version FROM json_each(?) LEFT JOIN encounters"
            " ON encounters.id = value AND expires > ?"
        )
        return dict(await self._rows(query, orjson.dumps(ids).decode(), now()))


_SUM = "SELECT COALESCE(SUM(size), 0) FROM bookings"


def _drop_if_expired(db: sqlite3.Connection, id: str) -> None:
    db.execute("DELETE FROM encounters WHERE id = ? AND expires <= ?", (id, now()))


def _write_parts(
    db: sqlite3.Connection, id: str, version: int, parts: Mapping[str, bytes | None]
) -> None:
    rows = ((id, name, version, body) for name, body in parts.items())
    db.executemany("INSERT OR REPLACE INTO parts VALUES (?, ?, ?, ?)", rows)


def _snapshot(db: sqlite3.Connection, id: str, known: Mark | None, key: str | None) -> Snapshot:
    def one(query: str, *values: object) -> tuple[str, ...] | None:
        row: tuple[str, ...] | None = db.execute(query, (id, *values)).fetchone()
        return row

    head = one("SELECT version, stamp FROM encounters WHERE id = ? AND expires > ?", now())
    if head is None:
        raise Missing
    receipt = one("SELECT receipt FROM receipts WHERE id = ? AND key = ?", key) if key else None
    query = "SELECT stamp FROM log WHERE id = ? AND version = ?"
    since = known.version if known and one(query, known.version) == (known.stamp,) else 0
    rows = db.execute("SELECT name, body FROM parts WHERE id = ? AND version > ?", (id, since))
    parts = {name: body for name, body in rows if since or body is not None}
    return Snapshot(Mark(int(head[0]), head[1]), parts, not since, receipt[0] if receipt else None)
