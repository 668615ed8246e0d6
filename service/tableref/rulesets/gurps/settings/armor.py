"""Defaults of ours for armor, fire and area attacks."""

from typing import Annotated

from tableref.core.model import Model, Whole


class ArmorSettings(Model):
    clothes_burn_seconds: Annotated[int, Whole(0, 60)] = 10
    """How long clothes burn if nobody puts them out. With 0 they never catch fire.
    ru: Одежда горит, секунд | Сколько горит одежда, если её не тушить. При 0 она не загорается."""
