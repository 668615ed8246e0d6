"""Input as GraphQL has coerced it."""

from enum import Enum
from typing import Any

import strawberry


def as_json(value: Any) -> Any:
    """Coerced input as the JSON that REST would have been sent."""
    if isinstance(value, dict):
        return {name: as_json(item) for name, item in value.items() if item is not strawberry.UNSET}
    if isinstance(value, list):
        return [as_json(item) for item in value]
    return value.value if isinstance(value, Enum) else value
