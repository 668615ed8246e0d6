"""The rules of a burst again, written for icepool, against an unhurt target with Dodge 8."""

from fractions import Fraction

from icepool import d6

THREE_D = 3 @ d6


def injury_of_burst(score, shots, one_hit, critical_hit, rcl=1):
    def after_attack(rolled):
        hits = min(shots, 1 + (score - rolled) // rcl)
        if rolled <= 4 + (score >= 15) + (score >= 16):
            return critical_hit + (hits - 1) @ one_hit
        if rolled > min(score, 16):
            return 0
        landed = THREE_D.map(lambda d: 0 if d <= 4 else max(0, hits - max(0, 9 - d)))
        return landed @ one_hit

    return THREE_D.map(after_attack)


def critical_on_the_body(wound, dr, dice):
    """`wound` takes basic damage and DR."""
    rows = {3: (3, dr), 4: (1, dr // 2), 5: (2, dr), 16: (2, dr), 17: (1, dr // 2), 18: (3, dr)}

    def by_row(row):
        if row in (6, 15):
            return wound(dice.max_outcome(), dr)
        times, left = rows.get(row, (1, dr))
        return dice.map(lambda basic: wound(basic * times, left))

    return THREE_D.map(by_row)


def as_fractions(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}
