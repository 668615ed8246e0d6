"""A new encounter's id and tokens, made so that a resent request can be given them again.

With an idempotency key, the id comes from the client and the key. The GM's token comes from those,
the whole request, and a random salt that is stored: neither the store nor the key gives it alone.
"""

import hmac
import re
import secrets
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from tableref.core.errors import Code, Refusal
from tableref.core.ruleset import Ruleset
from tableref.core.text import Text
from tableref.encounters.access import GM, hashed, new_gm_token, new_id
from tableref.encounters.repository import Repository, key_reused
from tableref.encounters.state import Part, State
from tableref.encounters.steps import NewlyMade, expiry
from tableref.encounters.stores.base import Missing, now

_LONG_KEY = 20
_SHORT_KEY_LIFE = 600_000


@dataclass(frozen=True, slots=True)
class Origin:
    """The call that makes an encounter."""

    client: str
    key: str | None = None
    request: str = ""
    """A digest of all that was sent."""
    guessable: bool = False
    salt: str = ""

    @classmethod
    def keyed(cls, client: str, key: str, place: int, request: bytes) -> "Origin":
        """`place` tells apart the mutations that share one header."""
        if quoted := re.fullmatch(r'"(.+)"', key):
            key = re.sub(r'\\(["\\])', r"\1", quoted[1])
        digest, guessable = sha256(request).hexdigest(), len(key) < _LONG_KEY
        return cls(client, f"{place}\0{key}", digest, guessable, secrets.token_hex(16))

    def id(self, ruleset: Ruleset[Any, Any]) -> str:
        if self.key is None:
            return new_id(ruleset)
        return "-".join([ruleset.id, hashed(f"id\0{self.client}\0{self.key}")[:32]])

    def gm_token(self) -> str:
        if self.key is None:
            return new_gm_token()
        secret = f"{self.client}\0{self.key}\0{self.request}".encode(errors="replace")
        return f"gm_{hmac.new(self.salt.encode(), secret, sha256).hexdigest()[:48]}"

    def marked(self, new: NewlyMade) -> NewlyMade:
        """The first change rewrites the head. So a short key, which someone at the same address
        might guess, gives no token from then on."""
        if self.key is None:
            return new
        name = "head" if self.guessable else "secrets"
        origin = {"origin": {"salt": self.salt, "version": new.state.version, "at": new.at}}
        part = Part({**new.state.parts.get(name, {}), **origin})
        return replace(new, state=new.state.but({name: part}))

    async def earlier(self, repository: Repository, id: str) -> tuple[State, str] | None:
        """The encounter as this call made it when it was first sent, and the GM's token."""
        if self.key is None:
            return None
        try:
            return await self._as_made(repository, await repository.find(id))
        except Missing:  # Also if it is deleted while its log is read.
            return None

    async def _as_made(self, repository: Repository, state: State) -> tuple[State, str]:
        head = state.parts["head"]
        origin = state.parts["secrets"].get("origin")
        if origin is None and now() < head["at"] + _SHORT_KEY_LIFE:
            origin = head.get("origin")
        if origin is None:
            raise Refusal(Code.IDEMPOTENCY_KEY_REUSED, _IN_PLAY, accepted=_A_LONG_KEY)
        token = replace(self, salt=origin["salt"]).gm_token()
        if state.parts["secrets"]["tokens"].get(hashed(token)) != GM:
            raise key_reused()
        if origin["version"] < state.version:
            state, _ = await repository.as_written(state, origin["version"])
            expires = expiry(origin["at"], state.version, repository.settings)
            state = state.but({"head": Part(state.parts["head"] | {"expires": expires})})
        return state, token


_IN_PLAY = Text(
    "This idempotency key has made an encounter already. The key is short enough to"
    " guess, so the tokens are not given again.",
    "С этим ключом идемпотентности уже создана сцена. Такой короткий ключ"
    " можно угадать, поэтому токены повторно не выдаются.",
)
_A_LONG_KEY = Text("a new random key, such as a UUID", "новый случайный ключ, например UUID")
