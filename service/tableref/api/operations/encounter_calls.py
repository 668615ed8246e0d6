"""What each operation on an encounter does."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from itertools import count
from typing import Any

from tableref.api.caller import Call
from tableref.api.encounter_reader import EncounterReader
from tableref.api.graphql.files import set_aside
from tableref.core.action import ActionKind
from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.model import Model
from tableref.core.ruleset import Ruleset
from tableref.core.text import Lang, Text
from tableref.encounters import acting, editing, file_text, files, players, queries, views
from tableref.encounters.access import (
    Ticket,
    Viewer,
    hashed,
    player_token,
    ruleset_of,
)
from tableref.encounters.live import Stream
from tableref.encounters.origins import Origin
from tableref.encounters.repository import Command, Seen, Written
from tableref.encounters.stamps import stamped
from tableref.encounters.state import State, dumps
from tableref.encounters.steps import NewlyMade

BYTES_FOR_A_UNIT = 64 * 1024
"""Of what a call stores, for each unit of the rate limit that it costs beyond its price."""
_MOST_EXPORTED = 8 * 1024 * 1024
_EXPORT_BYTES = 2 * 1024 * 1024
"""What a download holds of the log while it waits for its reader."""


def of_ruleset(ruleset: Ruleset[Any, Any], run: Callable[[Call], Any]) -> Callable[[Call], Any]:
    """A GraphQL field has one ruleset's types, and cannot give an encounter of another."""

    def checked(call: Call) -> Any:
        _require_ruleset(ruleset, ruleset_of(call.arguments.id), "id")
        return run(call)

    return checked


async def create(ruleset: Ruleset[Any, Any], call: Call) -> Json:
    origin = _origin(call, lambda: call.request.model_dump_json(exclude_unset=True).encode())
    token = origin.gm_token()
    change = editing.creation(ruleset, call.request, token)
    empty = State.empty(origin.id(ruleset), ruleset)
    new = NewlyMade.of(empty, change, call.caller.services.settings)
    return await _begin(call, origin, token, new)


async def import_file(ruleset: Ruleset[Any, Any] | None, call: Call) -> Json:
    text = call.request if ruleset is None else call.request.file.encode(errors="replace")
    visit, most = call.caller.visit, call.caller.services.settings.max_log_entries
    pool = visit.shares.imports
    origin = await pool.run(visit, _origin, call, lambda: text)
    token = origin.gm_token()
    new = await pool.run(
        visit, files.opened, text, origin, token, most, visit.require_caller, refusable=False
    )
    if ruleset:
        _require_ruleset(ruleset, new.state.ruleset, "file")
    return await _begin(call, origin, token, new)


async def export_file(call: Call) -> tuple[State, AsyncIterator[bytes]]:
    state, pieces = await _exported(call)
    return _without_parts(state), _held(call, pieces)


async def export_text(call: Call) -> Json:
    if call.caller.exported > _MOST_EXPORTED:
        raise Refusal(Code.TOO_COMPLEX, _EXPORTED_ENOUGH, accepted=_ONE_EXPORT)
    state, pieces = await _exported(call)
    return {"file": await set_aside(call.caller, pieces), **views.versioned(state)}


async def show(call: Call) -> Json:
    return _shown(await _read(call), _lang(call))


async def show_info(call: Call) -> Json:
    return views.info(await _read(call), _lang(call))


async def delete(call: Call) -> Json:
    state = await _read_as_gm(call)
    await call.caller.services.encounters.delete(state)
    return {"id": state.id}


async def read_log(call: Call) -> Json:
    seen, after = await _read(call), call.arguments.after
    last = min(seen.state.version, after + call.arguments.limit)
    await EncounterReader(call.caller).before_log(seen.state.parts["head"]["weight"])
    entries = await call.caller.services.encounters.history.page(seen.state, after, last)
    reached = after + len(entries)
    if call.caller.connection.scope["path"] == "/graphql":  # A query may ask for many pages.
        call.caller.opened += len(dumps(entries))
    return {
        "entries": [stamped(views.log_entry(seen, entry, _lang(call)), None) for entry in entries],
        "next": reached if reached < seen.state.version else None,
        **views.versioned(seen.state),
    }


async def follow(call: Call) -> Stream:
    followers, given = call.caller.services.followers, call.arguments
    reader = EncounterReader(call.caller)
    return await followers.follow(reader, _ticket(call), given.after, given.stamp, _lang(call))


async def legal_actions(call: Call) -> Json:
    return queries.legal_actions(await _read(call), call.arguments.combatant_id, _lang(call))


async def odds(kind: ActionKind, call: Call) -> Json:
    seen = await _read(call)
    return await call.caller.heavy(queries.odds, seen, kind, call.request, call.caller.budget)


async def act(kind: ActionKind, call: Call) -> Json:
    written = await _write(call, _referee(call), acting.declare, kind, call.request)
    return views.resolution(written, _lang(call))


async def answer(call: Call) -> Json:
    written = await _write(call, _referee(call), acting.answer, call.request)
    return views.resolution(written, _lang(call))


async def cancel(call: Call) -> Json:
    return await _edit(call, acting.cancel)


async def configure(call: Call) -> Json:
    return await _edit(call, editing.configure, call.request)


async def undo(call: Call) -> Json:
    await EncounterReader(call.caller).before_log((await _read(call)).state.parts["head"]["weight"])
    return await _edit(call, editing.undo, call.caller.services.encounters.history, call.request)


async def add_combatant(call: Call) -> Json:
    return await _edit(call, editing.add_combatant, call.request)


async def edit_combatant(call: Call) -> Json:
    return await _edit(call, editing.edit_combatant, call.arguments.combatant_id, call.request)


async def remove_combatant(call: Call) -> Json:
    return await _edit(call, editing.remove_combatant, call.arguments.combatant_id)


async def add_player(call: Call) -> Json:
    gm_token = call.arguments.token
    player = views.player(await _write(call, players.add_player, call.request, gm_token))
    return player | {"token": player_token(gm_token, player["id"])}


async def edit_player(call: Call) -> Json:
    id = call.arguments.player_id
    return views.player(await _write(call, players.edit_player, id, call.request))


async def remove_player(call: Call) -> Json:
    return views.player(await _write(call, players.remove_player, call.arguments.player_id))


def _shown(seen: Seen, lang: Lang) -> Json:
    return stamped(views.encounter(seen, lang), seen.state.mark)


def _referee(call: Call) -> Callable[..., Any]:
    """A long ruling must not hold up the others."""
    return call.caller.heavy if call.caller.rules_slowly else call.caller.rule


def _without_parts(state: State) -> State:
    """A download may last for minutes, and must not keep the combatants."""
    return State(state.id, state.ruleset, state.mark, {})


async def _held(call: Call, pieces: AsyncIterator[bytes]) -> AsyncIterator[bytes]:
    with call.caller.visit.sending(_EXPORT_BYTES):
        async for piece in pieces:
            yield piece


def _lang(call: Call) -> Lang:
    worded: Any = call.request if isinstance(call.request, Model) else call.arguments
    lang: Lang = worded.lang
    return lang


def _ticket(call: Call) -> Ticket:
    given = call.arguments
    return Ticket.of(given.id, given.token, vars(given).get("idempotency_key"))


async def _read(call: Call) -> Seen:
    return await EncounterReader(call.caller).read(_ticket(call))


async def _read_as_gm(call: Call) -> State:
    seen = await _read(call)
    seen.viewer.require_gm()
    return seen.state


async def _exported(call: Call) -> tuple[State, AsyncIterator[bytes]]:
    state = await _read_as_gm(call)
    readable = await call.caller.heavy(files.readable, state)
    return state, file_text.pieces(readable, await _exported_log(call, state))


async def _exported_log(call: Call, state: State) -> AsyncIterator[bytes]:
    if call.arguments.log:
        return call.caller.services.encounters.history.packed(
            _without_parts(state), 0, state.version
        )
    entry = await call.caller.heavy(files.afresh, state)

    async def only() -> AsyncIterator[bytes]:
        yield entry

    return only()


def _origin(call: Call, sent: Callable[[], bytes]) -> Origin:
    connection, key, place = call.caller.connection, call.arguments.idempotency_key_, 0
    if key is None and connection.scope["type"] == "http":
        # One header stands for every mutation of a GraphQL request.
        key = connection.headers.get("idempotency-key")
        place = next(connection.scope.setdefault("tableref.beginnings", count()))
    client = call.caller.visit.client
    return Origin.keyed(client, key, place, sent()) if key else Origin(client)


async def _begin(call: Call, origin: Origin, token: str, new: NewlyMade) -> Json:
    repository, pay = call.caller.services.encounters, partial(_pay, call)
    while not (made := await origin.earlier(repository, new.state.id)):
        marked, resendable = origin.marked(new), origin.key is not None
        if state := await repository.create(marked, origin.client, pay, resendable=resendable):
            return _new(state, token, _lang(call))
    return _new(*made, _lang(call))


async def _pay(call: Call, size: int) -> None:
    visit = call.caller.visit
    if size >= BYTES_FOR_A_UNIT:
        # Half the quota at most, or under a small one it could never be paid with the price.
        price = visit.price(2 * (size // BYTES_FOR_A_UNIT)) // 2
        await visit.prepay(visit.credit + price)
        visit.credit -= price


async def _write(call: Call, command: Callable[..., Any], *given: object) -> Written:
    ticket, fingerprint = _ticket(call), ""
    if ticket.key:
        sent = [m.model_dump_json(warnings=False) for m in (call.arguments, call.request) if m]
        what = type(call.request).__name__ if call.request else command.__name__
        fingerprint = hashed(f"{what} {sent}")[:32]
    bound: Command = partial(command, *given)
    expected = (call.request or call.arguments).expected_version
    repository = call.caller.services.encounters
    reader = EncounterReader(call.caller)
    await reader.before_state(ticket.id)
    with reader.giving_up_together():
        written = await repository.write(ticket, bound, expected, fingerprint, partial(_pay, call))
    call.caller.opened += written.state.size
    return written


async def _edit(call: Call, command: Callable[..., Any], *given: object) -> Json:
    return _shown(await _write(call, command, *given), _lang(call))


def _new(state: State, gm_token: str, lang: Lang) -> Json:
    tokens = [{"player": p["id"], "token": player_token(gm_token, p["id"])} for p in state.players]
    shown = _shown(Seen(state, Viewer(None)), lang)
    return {"gmToken": gm_token, "playerTokens": tokens, **shown}


def _require_ruleset(wanted: Ruleset[Any, Any], found: Ruleset[Any, Any], field: str) -> None:
    if found is not wanted:
        words = _OTHER_RULESET(found=found.id, wanted=wanted.id)
        raise Refusal(Code.INVALID_VALUE, words, field=field)


_EXPORTED_ENOUGH = Text(
    "This query's answer holds over 8 MB of files already.",
    "В ответе на этот запрос уже больше 8 МБ файлов.",
)
_ONE_EXPORT = Text("this export in a query of its own", "этот экспорт отдельным запросом")
_OTHER_RULESET = Text(
    "This is a {found} encounter, and the field is for {wanted}.",
    "Это сцена системы {found}, а поле относится к системе {wanted}.",
)
