"""OpenAPI links: how the answer of one encounter call fills in the next."""

from collections.abc import Mapping

from tableref.core.model import Schema

_ENCOUNTERS = "/v1/encounters"
_TOKEN = "header.Authorization"


def add_links(paths: Mapping[str, Schema]) -> None:
    def links(given: Mapping[str, str], needed: str) -> Schema:
        return {
            operation["operationId"]: {
                "operationId": operation["operationId"],
                "parameters": {
                    name: value
                    for name, value in given.items()
                    if name == _TOKEN or f"{{{name}}}" in path
                },
            }
            for path, methods in paths.items()
            for operation in methods.values()
            if path.startswith(_ENCOUNTERS)
            and needed in path
            and ("{playerId}" in path) == ("playerId" in given)
        }

    created = {
        "id": "$response.body#/id",
        "combatantId": "$response.body#/combatants/0/id",
        _TOKEN: "Bearer {$response.body#/gmToken}",
    }
    issued = {
        "id": "$request.path.id",
        "playerId": "$response.body#/id",
        _TOKEN: "$request.header.Authorization",
    }
    paths[_ENCOUNTERS]["post"]["responses"]["201"]["links"] = links(created, "{id}")
    players = paths[_ENCOUNTERS + "/{id}/players"]["post"]
    players["responses"]["201"]["links"] = links(issued, "{playerId}")
