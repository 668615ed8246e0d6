"""Issuing, changing and revoking players' tokens."""

import secrets
from collections.abc import Sequence

from tableref.core.errors import Code, Unknown
from tableref.core.events import Json
from tableref.core.text import Text
from tableref.encounters.access import Viewer, hashed, player_token
from tableref.encounters.limits import MOST_PLAYERS, limit_reached
from tableref.encounters.log import Change, EntryType
from tableref.encounters.requests import AddPlayerRequest, EditPlayerRequest
from tableref.encounters.state import Part, State

_NOT_OF_THE_PLAYER = {"lang", "expected_version"}


def add_player(request: AddPlayerRequest, gm_token: str, state: State, viewer: Viewer) -> Change:
    viewer.require_gm()
    if len(state.players) >= MOST_PLAYERS:
        raise limit_reached(_FULL(most=MOST_PLAYERS))
    player = {
        "id": secrets.token_hex(8),
        **request.model_dump(mode="json", exclude=_NOT_OF_THE_PLAYER),
        "combatants": _present(state, request.combatants),
    }
    token = {hashed(player_token(gm_token, player["id"])): player["id"]}
    tokens = state.parts["secrets"]["tokens"] | token
    return _change(EntryType.PLAYER_ADDED, state, player, [*state.players, player], tokens)


def edit_player(id: str, request: EditPlayerRequest, state: State, viewer: Viewer) -> Change:
    given = request.model_dump(mode="json", exclude=_NOT_OF_THE_PLAYER, exclude_none=True)
    if viewer.id != id:
        viewer.require_gm("playerId")
    for field in given.keys() - {"prompts"}:
        viewer.require_gm(field)
    if request.combatants is not None:
        given["combatants"] = _present(state, request.combatants)
    player = _find(state, id) | given
    players = [player if other["id"] == id else other for other in state.players]
    return _change(EntryType.PLAYER_EDITED, state, player, players)


def remove_player(id: str, state: State, viewer: Viewer) -> Change:
    viewer.require_gm()
    player = _find(state, id)
    tokens = {hash: who for hash, who in state.parts["secrets"]["tokens"].items() if who != id}
    players = [other for other in state.players if other["id"] != id]
    return _change(EntryType.PLAYER_REMOVED, state, player, players, tokens)


def _change(
    type: EntryType, state: State, player: Json, players: list[Json], tokens: Json | None = None
) -> Change:
    parts = {"players": Part({"all": players})}
    if tokens:
        parts["secrets"] = Part(state.parts["secrets"] | {"tokens": tokens})
    subject = player["name"] or ", ".join(player["combatants"][:5]) or player["id"]
    return Change(type, parts, {"player": player, "subject": subject})


def _find(state: State, id: str) -> Json:
    by_id = {player["id"]: player for player in state.players}
    if id not in by_id:
        raise Unknown(_PLAYER, id, by_id, "playerId", Code.NOT_FOUND)
    return by_id[id]


def _present(state: State, ids: Sequence[str]) -> list[str]:
    for place, id in enumerate(ids):
        state.member(id, f"combatants[{place}]")
    return list(dict.fromkeys(ids))


_PLAYER = Text("player", "игрок")
_FULL = Text(
    "An encounter has at most {most} players.", "В сцене может быть не более {most} игроков."
)
