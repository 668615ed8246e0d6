"""`tableref store`: what the operator can see and do with no token."""

import json
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from tableref.cli.asking import aligned, write

if TYPE_CHECKING:
    from tableref.encounters.inventory import Item
    from tableref.encounters.stores.base import Store
    from tableref.settings import Settings

_NO_CLIENT = "none"
_CLIENTS_SHOWN = 20


def declare(add_command: Callable[..., ArgumentParser]) -> None:
    command = add_command(
        "store",
        help="list, measure or purge the stored encounters",
        description="Uses the store that the TABLEREF_ variables name. The service may be running.",
    )
    add = command.add_argument
    add("verb", choices=("list", "measure", "purge"))
    add("ids", nargs="*", metavar="ID", help="only these encounters")
    add("--client", help=f"only those that it created; `{_NO_CLIENT}` for those of no known client")
    add("--unplayed", action="store_true", help="only those not changed since they were created")
    add("--idle-days", type=_amount, metavar="N", help="only those not changed for so long")
    add("--over-mb", type=_amount, metavar="N", help="only those that are larger")
    add("--all", action="store_true", help="let purge take every encounter")
    add("--remains", action="store_true", help="let purge take what expired or was never finished")
    add("--yes", action="store_true", help="purge for good; without it, only show what would go")
    add("--json", action="store_true", help="print JSON")
    command.set_defaults(run=_run)


def _amount(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal():
        raise ArgumentTypeError("expected a number, 0 or more")
    return float(text)


def _run(options: Namespace) -> int:
    # Imported here, so that the other commands start without them.
    import asyncio

    from tableref.encounters.stores.base import Unavailable
    from tableref.encounters.stores.sqlite import FILE_NAME
    from tableref.settings import BadSetting, load_settings

    if options.verb == "purge" and not (_narrows(options) or options.all or options.remains):
        return _fail("Say what to purge: ids, a filter such as --client, --remains or --all.", 2)
    try:
        settings = load_settings()
    except BadSetting as error:
        return _fail(str(error), 2)
    if not settings.redis_url and not (settings.data_dir / FILE_NAME).exists():
        where = "Set TABLEREF_DATA_DIR or TABLEREF_REDIS_URL as the service has it."
        return _fail(f"There is no store in {settings.data_dir}. {where}", 1)
    try:
        return asyncio.run(_on_store(options, settings))
    except Unavailable:
        return _fail("The store failed. The command can safely be run again.", 1)


async def _on_store(options: Namespace, settings: "Settings") -> int:
    from tableref.encounters.inventory import inventory
    from tableref.encounters.room import Room
    from tableref.encounters.stores.opening import store_for
    from tableref.redis_client import connect

    settings = settings.model_copy(update={"store_timeout": max(settings.store_timeout, 10)})
    redis = connect(settings)
    store = store_for(settings, redis)
    try:
        items, remains = await inventory(store)
        if unknown := set(options.ids) - {item.id for item in items}:
            return _fail(f"There is no encounter {', '.join(sorted(unknown))}.", 1)
        chosen = [item for item in items if _matches(item, options)]
        if options.verb == "measure":
            _show_measures(await _measures(store, settings, chosen), options)
        elif options.verb == "list":
            _show_items(chosen, options)
        else:
            chosen = chosen if _narrows(options) or options.all else []
            remains = remains if options.remains else set()
            if options.yes:
                room = Room(store, settings)
                for id in (*(item.id for item in chosen), *remains):
                    await room.delete(id)
            _show_items(chosen, options)
            size = _megabytes(sum(item.size for item in chosen))
            what = f"encounters: {len(chosen)} ({size}); remains: {len(remains)}"
            done = f"Purged {what}." if options.yes else f"Add --yes to purge {what}."
            print(done, file=sys.stderr)
        return 0
    finally:
        await store.close()
        if redis:
            await redis.aclose()


def _narrows(options: Namespace) -> bool:
    given = options.client, options.idle_days, options.over_mb
    return bool(options.ids or options.unplayed) or any(value is not None for value in given)


def _matches(item: "Item", options: Namespace) -> bool:
    from tableref.encounters.room import DAY
    from tableref.encounters.stores.base import now

    return (
        (not options.ids or item.id in options.ids)
        and options.client in (None, item.client or _NO_CLIENT)
        and (not options.unplayed or item.version == 1)
        and (options.idle_days is None or now() - item.changed >= options.idle_days * DAY)
        and (options.over_mb is None or item.size > options.over_mb * 2**20)
    )


async def _measures(store: "Store", settings: "Settings", items: list["Item"]) -> dict[str, Any]:
    from tableref.encounters.room import Limits

    space, sizes = await store.space(), Counter[str]()
    limits, counts = Limits.of(settings, space), Counter(item.client for item in items)
    for item in items:
        sizes[item.client] += item.size
    return {
        "store": store.name,
        "encounters": len(items),
        "bytes": sizes.total(),
        "bookedBytes": await store.booked(),
        "mostBytes": limits.store,
        "mostClientBytes": limits.client,
        "usedBytes": space.used,
        "clients": [
            {"client": client or None, "encounters": counts[client], "bytes": size}
            for client, size in sizes.most_common()
        ],
    }


def _show_measures(found: dict[str, Any], options: Namespace) -> None:
    if options.json:
        return _print_json(found)
    sizes = {name: _megabytes(size) for name, size in found.items() if name.endswith("ytes")}
    print(f"Encounters: {found['encounters']}, {sizes['bytes']}")
    print(f"Booked: {sizes['bookedBytes']} of {sizes['mostBytes']}")
    print(f"One client may have: {sizes['mostClientBytes']}")
    print(f"In use in {found['store']}: {sizes['usedBytes']}\n", flush=True)
    rows = [
        (one["client"] or _NO_CLIENT, one["encounters"], _megabytes(one["bytes"]))
        for one in found["clients"][:_CLIENTS_SHOWN]
    ]
    return _print_table(("CLIENT", "ENCOUNTERS", "SIZE"), rows)


def _show_items(items: list["Item"], options: Namespace) -> None:
    from tableref.encounters.views import moment

    if options.json:
        names = "id", "client", "version", "bytes", "changedAt", "expiresAt"
        found = [
            (i.id, i.client or None, i.version, i.size, moment(i.changed), moment(i.expires))
            for i in items
        ]
        return _print_json([dict(zip(names, row, strict=True)) for row in found])
    rows = [
        (
            i.id,
            i.client or _NO_CLIENT,
            i.version,
            _megabytes(i.size),
            *(moment(time)[:16] for time in (i.changed, i.expires)),
        )
        for i in items
    ]
    return _print_table(("ID", "CLIENT", "VERSION", "SIZE", "CHANGED (UTC)", "EXPIRES"), rows)


def _print_table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    write("\n".join(aligned([list(row) for row in (heads, *rows)])))


def _print_json(value: object) -> None:
    write(json.dumps(value, indent=2))


def _megabytes(size: int) -> str:
    return f"{size / 2**20:.2f} MB"


def _fail(message: str, status: int) -> int:
    print(message, file=sys.stderr)
    return status
