"""Ids and tokens, and who a token makes its bearer."""

import hmac
import re
import secrets
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from tableref.core.errors import Code, Refusal
from tableref.core.events import Json
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.encounters.state import State
from tableref.encounters.stores.base import Missing
from tableref.rulesets import RULESETS

GM = ""
"""Stands for the GM where a token's hash would give a player's id."""


@dataclass(frozen=True, slots=True)
class Ticket:
    """What a call brings: an encounter's id, a token, and perhaps an idempotency key."""

    id: str
    token: str
    key: str | None = None

    @classmethod
    def of(cls, id: str, token: str | None, key: str | None = None) -> "Ticket":
        ruleset_of(id)
        if not token:
            raise Refusal(Code.UNAUTHORIZED, _NO_TOKEN, accepted=_A_TOKEN)
        # Each token has keys of its own, so that nobody can replay another's answer.
        return cls(id, token, key and hashed(f"{token}\0{key}")[:32])


@dataclass(frozen=True, slots=True)
class Viewer:
    """The GM, or one player."""

    player: Json | None

    @property
    def is_gm(self) -> bool:
        return self.player is None

    @property
    def id(self) -> str | None:
        return self.player["id"] if self.player else None

    def controls(self, combatant: str | None) -> bool:
        return self.player is None or combatant in self.player["combatants"]

    def hidden_in(self, state: State) -> set[str]:
        """The combatants whose statistics are kept from this viewer."""
        return set(state.hidden).difference(self.player["combatants"]) if self.player else set()

    def require_gm(self, field: str | None = None) -> None:
        if self.player:
            raise Refusal(Code.FORBIDDEN, GM_ONLY, field=field)

    def require_control(self, combatant: str | None, field: str | None) -> None:
        if self.player and not self.controls(combatant):
            own = ", ".join(self.player["combatants"])
            raise Refusal(Code.FORBIDDEN, _NOT_YOURS, field=field, accepted=own or None)


def identify(state: State, ticket: Ticket) -> Viewer:
    bearer = state.parts["secrets"]["tokens"].get(hashed(ticket.token))
    if bearer is None:
        raise Refusal(Code.UNAUTHORIZED, _WRONG_TOKEN, accepted=_A_TOKEN)
    return Viewer(None if bearer == GM else {p["id"]: p for p in state.players}[bearer])


def new_id(ruleset: Ruleset[Any, Any]) -> str:
    """It begins with the ruleset, so that a request can be read before the store is asked."""
    return f"{ruleset.id}-{secrets.token_hex(16)}"


def ruleset_of(id: str) -> Ruleset[Any, Any]:
    found = re.fullmatch(r"([a-z]+)-[0-9a-f]{32}", id)
    if not found or found[1] not in RULESETS:
        raise Missing
    return RULESETS[found[1]]


def new_gm_token() -> str:
    return f"gm_{secrets.token_hex(24)}"


def player_token(gm_token: str, player: str) -> str:
    """Derived, so that a resent request can give it again although it is not stored."""
    return f"player_{hmac.new(gm_token.encode(), player.encode(), sha256).hexdigest()[:48]}"


def hashed(text: str) -> str:
    """Tokens are random and long, so a fast hash is enough."""
    return sha256(text.encode(errors="replace")).hexdigest()


GM_ONLY = Text("Only the GM may do this.", "Это может сделать только ведущий.")
_NO_TOKEN = Text("An encounter needs a token.", "Для сцены нужен токен.")
_WRONG_TOKEN = Text(
    "This token is not one of this encounter's, or has been revoked.",
    "Этот токен отозван или выдан не для этой сцены.",
)
_A_TOKEN = Text(
    "the GM's token or a player's, as `Authorization: Bearer TOKEN`",
    "токен ведущего или игрока в заголовке `Authorization: Bearer TOKEN`",
)
_NOT_YOURS = Text(
    "A player may do this only for their own combatants.",
    "Игрок может делать это только за своих участников.",
)
