"""People to deal with, for several test modules."""

from tests.support.referees import Library

BOOK = {"preset": "BOOK"}
# For cases that differ only in their numbers, one way of calling is enough.
quick = Library("gurps")


def person(id, traits=(), skills=None, **more):
    listed = [{"name": name, "level": level} for name, level in (skills or {}).items()]
    return {"id": id, "traits": [{"name": name} for name in traits], "skills": listed, **more}
