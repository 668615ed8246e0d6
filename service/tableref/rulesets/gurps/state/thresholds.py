"""The injuries and HP totals at which things change, for a body of so many HP."""


def injury_per_shock(hp: int) -> int:
    return max(1, hp // 10)


def least_major_wound(hp: int) -> int:
    return hp // 2 + 1


def halved_at(points: int) -> int:
    """The most that is under a third, of HP or of FP."""
    return (points - 1) // 3


def dead_at(hp: int) -> int:
    return -5 * hp


def destroyed_at(hp: int) -> int:
    return -10 * hp
