"""Whose quota a request draws on: an API key's, or else its address's."""

from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from ipaddress import IPv4Address, IPv6Network, ip_address
from urllib.parse import unquote_to_bytes

from starlette.types import Scope

_PARAMETER = b"apiKey="


class Keys:
    """Keys are looked up by their hashes, so neither timing nor Redis gives one away."""

    def __init__(self, keys: Iterable[str]) -> None:
        digests = (sha256(key.encode()).digest() for key in keys)
        self._clients = {digest: f"key:{digest.hex()[:16]}" for digest in digests}

    def client(self, key: bytes) -> str | None:
        return self._clients.get(sha256(key).digest())


def take_key_from_query(scope: Scope) -> bytes | None:
    """A browser cannot put a header on a WebSocket or an EventSource. The parameter is removed,
    since an operation refuses the ones that it does not know."""
    if _PARAMETER not in scope["query_string"]:
        return None
    key, others = None, []
    for part in scope["query_string"].split(b"&"):
        if part.startswith(_PARAMETER):
            key = unquote_to_bytes(part.removeprefix(_PARAMETER))
        else:
            others.append(part)
    scope["query_string"] = b"&".join(others)
    return key


def client_at(scope: Scope) -> str:
    peer = scope.get("client")
    return _network(peer[0][:64] if peer else "")


@lru_cache(maxsize=4096)
def _network(host: str) -> str:
    """Whoever has one IPv6 address has its whole /64."""
    try:
        address = ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
