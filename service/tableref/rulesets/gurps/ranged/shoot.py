"""Firing a ranged weapon at one target."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.model import CombatantId, Id, Whole
from tableref.core.record import Outcome, Public, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.defense import DEFENSE, WHICH_DEFENSE, Facing
from tableref.rulesets.gurps.fitness import require_able, require_another
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS, suffer
from tableref.rulesets.gurps.harm.hit import Wound
from tableref.rulesets.gurps.harm.locations import called_part, part_name, require_aimable, trunk
from tableref.rulesets.gurps.harm.plight import plight
from tableref.rulesets.gurps.harm.wound import WOUND_ROLLS
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.ammunition import clump, fire, require_in_range, require_rounds
from tableref.rulesets.gurps.ranged.examples import rifle_shot
from tableref.rulesets.gurps.ranged.modifiers import POP_UP, RANGED_ATTACK, TARGET_POSTURE
from tableref.rulesets.gurps.ranged.shot import Circumstances, Shot
from tableref.rulesets.gurps.ranged.volley import (
    ATTACK,
    Aimed,
    roll_attack,
    roll_dodge,
    roll_wounds,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.skills import score_for
from tableref.rulesets.gurps.state.body import BodyPart
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.success import Result, require_a_chance
from tableref.rulesets.gurps.visibility import (
    VISIBILITY,
    VISIBILITY_ROLLS,
    Visibility,
    as_seen_by,
    points_the_right_way,
)
from tableref.rulesets.gurps.weapons import choose_weapon, weapon_damage, weapon_skill


@record
class ShootOutcome(Outcome):
    """What a shot or burst did."""

    distance: str
    """The distance as it was understood, with its unit."""
    yards: Public[float]
    """The same in yards."""
    shots: Public[int]
    """The rounds fired."""
    attack: Result
    """How the attack roll came out. Firing in the wrong direction is a failure."""
    hit: bool
    """Whether any round was on target, before the defense."""
    on_target: Public[int]
    """How many rounds or pellets were on target, before the defense."""
    defense: str | None
    """The id of the defense that was rolled, such as `DODGE`."""
    dodged: Public[int]
    """How many the defense avoided."""
    landed: bool
    """Whether any got past the defense."""
    hits: Public[int]
    """How many got past the defense."""
    wounds: list[Wound]
    """What each of those did, in order."""
    injury: int
    """The injury from all of them."""

    odds_over = ("hit", "landed", "injury")


@GURPS.action(
    "shoot",
    Text("Shoot", "Выстрел"),
    timing=Timing.OWN_TURN,
    rolls=[VISIBILITY_ROLLS, ATTACK, DEFENSE, WOUND_ROLLS, AFTERMATH_ROLLS],
    questions=[WHICH_DEFENSE],
    example=rifle_shot(
        {"hp": 12, "armor": [{"dr": 12, "locations": ["TORSO"]}]}, shots=10, aimSeconds=1
    ),
)
class Shoot(Action, Circumstances):
    """Fire one shot or a burst: the attack roll, the target's dodge, and each hit's location,
    damage and effects."""

    actor: CombatantId
    """Who shoots."""
    target: CombatantId
    """Who is shot at."""
    weapon: Id | None = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready."""
    shots: Annotated[int, Whole(1, MOST_SHOTS)] = 1
    """How many rounds to fire."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)

    def resolve(self, play: Play) -> ShootOutcome:
        shot = self._lined_up(play)
        skill = weapon_skill(play, shot.shooter, shot.weapon)
        score = score_for(play, ATTACK, shot.shooter, skill, RANGED_ATTACK.lines(play.book, shot))
        require_a_chance(score)
        fire(play, shot.shooter, shot.weapon, self.shots)

        lost = shot.visibility in (Visibility.UNSEEN, Visibility.HIDDEN) and not self.found
        if lost and not points_the_right_way(play, shot.shooter):
            aimed = Aimed(Result.FAILURE, 0)
        else:
            aimed = roll_attack(play, shot, score)
        defense, dodged = roll_dodge(play, shot, aimed)
        harms = roll_wounds(play, shot, aimed, aimed.hits - dodged)
        for harm in harms.items:
            suffer(play, harm)
        return ShootOutcome(
            distance=str(self.distance),
            yards=float(shot.yards),
            shots=self.shots,
            attack=aimed.result,
            hit=aimed.hits > 0,
            on_target=aimed.hits,
            defense=defense,
            dodged=dodged,
            landed=aimed.hits > dodged,
            hits=aimed.hits - dodged,
            wounds=[harm.wound for harm in harms.items],
            injury=harms.total,
        )

    def summary(self, play: Play, outcome: ShootOutcome) -> Words:
        target = play[self.target]
        text = _HITS if outcome.landed else _DODGED if outcome.hit else _MISSES
        return text(
            name=play[self.actor].name,
            target=target.name,
            shots=outcome.shots,
            hits=outcome.hits,
            parts=list(dict.fromkeys(part_name(wound.location) for wound in outcome.wounds)),
            injury=outcome.injury,
            plight=plight(target),
        )

    def _lined_up(self, play: Play) -> Shot:
        require_another(self.actor, self.target)
        shooter, target = play[self.actor], play[self.target]
        weapon = choose_weapon(shooter, self.weapon, lambda w: w.reach is None and not w.db)
        require_rounds(weapon, self.shots)
        require_in_range(shooter, weapon, self.distance.yards)
        visibility = as_seen_by(shooter, self.visibility)
        spreads = weapon.rof and not clump(shooter, weapon, self.distance.yards)
        shot = Shot(
            book=play.book,
            shooter=shooter,
            target=target,
            weapon=weapon,
            given=self,
            visibility=visibility,
            part=self._part(play, target, visibility),
            projectiles=self.shots * (weapon.rof.pellets if weapon.rof and spreads else 1),
            aim_seconds=self._seconds_aimed(shooter, weapon),
        )
        damage = weapon_damage(play, shooter, weapon)
        require_aimable(
            shot.part, damage, chink=self.chinks, from_behind=self.facing is Facing.REAR
        )
        if shot.part and shot.part.kind in shot.out_of_sight:
            raise Illegal(TARGET_POSTURE, _OUT_OF_SIGHT(name=target.name), "action.location")
        return shot

    def _part(self, play: Play, target: Combatant, visibility: Visibility) -> BodyPart | None:
        part = called_part(target, self.location)
        if visibility is Visibility.VISIBLE or part is None:
            return part
        if part is not trunk(target):
            raise Illegal(VISIBILITY, _AT_RANDOM, "action.location", "RANDOM")
        play.note(VISIBILITY, _AT_RANDOM)
        return None

    def _seconds_aimed(self, shooter: Combatant, weapon: Weapon) -> int:
        if self.pop_up and self.aim_seconds:
            raise Illegal(POP_UP, _NO_AIM, "action.aimSeconds", "0")
        if self.aim_seconds is not None or self.pop_up:
            return self.aim_seconds or 0
        aim = shooter.aim
        return (
            aim.seconds
            if aim and aim.target == self.target and aim.weapon in (None, weapon.id)
            else 0
        )


_AT_RANDOM = Text(
    "A target that is not seen is hit at a random location.",
    "По невидимой цели зона попадания определяется случайно.",
)
_OUT_OF_SIGHT = Text(
    "{name} is flat on the ground, and that part is out of sight.",
    "{name} прижимается к земле, эта часть тела не видна.",
)
_NO_AIM = Text("A pop-up attack cannot be aimed.", "Выглядывая из-за укрытия, нельзя целиться.")
_MISSES = Text(
    "{name} fires {shots:round|rounds} at {target} and misses.",
    "{name} делает {shots:выстрел|выстрела|выстрелов} (цель: {target}) и промахивается.",
)
_DODGED = Text(
    "{name} fires {shots:round|rounds}, but {target} dodges.",
    "{name} делает {shots:выстрел|выстрела|выстрелов}, но {target} уклоняется.",
)
_HITS = Text(
    "{name} fires {shots:round|rounds} and scores {hits:hit|hits} ({parts})"
    " for {injury} injury; {plight}.",
    "{name} делает {shots:выстрел|выстрела|выстрелов}: {hits:попадание|попадания|попаданий}"
    " ({parts}), ранение {injury}; {plight}.",
)
