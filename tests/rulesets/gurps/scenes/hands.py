"""Holstered weapons and fumbles, for several test modules."""

from tests.support.fights import PISTOL, skills

STOWED = {**PISTOL, "readiness": "STOWED"}
QUICK = {"weapons": [STOWED], **skills(Fast_Draw=13)}


def fumble(row, **more):
    return {"attack": 18, "critical-miss": row, **more}
