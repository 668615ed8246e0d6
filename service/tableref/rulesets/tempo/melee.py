"""The melee attack."""

from dataclasses import dataclass

from tableref.core.action import Action, Timing
from tableref.core.errors import Illegal
from tableref.core.keys import RollKind
from tableref.core.model import CombatantId, Flag, Id, Location
from tableref.core.record import Outcome, record
from tableref.core.tally import Tally
from tableref.core.text import Text, Words
from tableref.rulesets.tempo.initiative import pay, require_able
from tableref.rulesets.tempo.responses import (
    PARRY,
    WHICH_RESPONSE,
    Response,
    evasion,
    parries,
    respond,
)
from tableref.rulesets.tempo.ruleset import TEMPO, Play
from tableref.rulesets.tempo.settings import TORSO, Zone
from tableref.rulesets.tempo.state import Approach, Combatant, Weapon
from tableref.rulesets.tempo.trials import SUCCESS, TEST_DICE, rating, roll_test, success_level
from tableref.rulesets.tempo.weapons import FIST, find_weapon, wielding
from tableref.rulesets.tempo.wounds import (
    CONDITION_WORDS,
    Hit,
    condition_of,
    take_wounds,
    work_out_hit,
)
from tableref.rulesets.tempo.zones import CALLED_ATTACK, ZONE_EFFECTS, find_zone, zone_name

ATTACKING = TEMPO.rule("tempo.attack", Text("Attack", "Атака"))
OWN_TACTIC = TEMPO.rule("tempo.tactic", Text("Own tactic", "Своя тактика"))
ENEMY_TACTIC = TEMPO.rule("tempo.enemy-tactic", Text("Enemy's tactic", "Тактика противника"))
MELEE_SIZE = TEMPO.rule("tempo.melee-size", Text("Difference in size", "Разница в размерах"))

ATTACK = RollKind("attack", Text("Attack", "Атака"), TEST_DICE)

STRIKE_COST = 6
TACTICS = {Approach.CAUTIOUS: -3, Approach.NORMAL: 0, Approach.AGGRESSIVE: 3}


@dataclass(frozen=True, slots=True)
class Duel:
    attacker: Combatant
    defender: Combatant
    zone: Zone

    @property
    def size_gap(self) -> int:
        """How much larger the defender is."""
        return self.defender.scale - self.attacker.scale


MELEE_ATTACK = Tally[Duel]()


@MELEE_ATTACK.line(CALLED_ATTACK)
def called_attack(duel: Duel) -> int | None:
    return ZONE_EFFECTS[duel.zone.kind].to_hit or None


@MELEE_ATTACK.line(OWN_TACTIC)
def own_tactic(duel: Duel) -> int | None:
    return _tactic(duel.attacker, duel.defender)


@MELEE_ATTACK.line(ENEMY_TACTIC)
def enemy_tactic(duel: Duel) -> int | None:
    return _tactic(duel.defender, duel.attacker)


@MELEE_ATTACK.line(MELEE_SIZE)
def size(duel: Duel) -> int | None:
    return duel.size_gap or None


def _tactic(fighter: Combatant, enemy: Combatant) -> int | None:
    tactic = fighter.tactic
    return TACTICS[tactic.approach] or None if tactic and tactic.against == enemy.id else None


@record
class StrikeOutcome(Outcome):
    """What a melee attack did."""

    response: Response
    """What the target did about it."""
    test_result: int
    """The attacker's test result."""
    hit: bool
    """Whether that reached 15."""
    landed: bool
    """Whether it also got past any parry."""
    hits: list[Hit]
    """What the blow did, if it landed."""
    wounds: int
    """The wounds that it made."""

    odds_over = ("hit", "landed", "wounds")


@TEMPO.action(
    "strike",
    Text("Strike", "Удар"),
    timing=Timing.OWN_TURN,
    rolls=[ATTACK, PARRY],
    questions=[WHICH_RESPONSE],
    example={
        "combatants": [
            {
                "id": "chris",
                "name": "Chris",
                "melee": 6,
                "ip": 12,
                "weapons": [{"id": "knife", "damage": 3}],
            },
            {
                "id": "guard",
                "name": "Guard",
                "melee": 4,
                "ip": 10,
                "armor": [{"rating": 2, "zones": ["TORSO"]}],
            },
        ],
        "action": {"actor": "chris", "target": "guard", "weapon": "knife"},
    },
)
class Strike(Action):
    """Attack in melee, for 6 IP. The target may respond before the dice fall."""

    actor: CombatantId
    """Who strikes."""
    target: CombatantId
    """Who is struck."""
    weapon: Id | None = None
    """The id of the weapon. Without it, the actor's first weapon, or a fist if there is none."""
    unarmed: Flag = False
    """Whether to strike with a fist, whatever the actor holds."""
    zone: Location = TORSO
    """Where to strike. Anywhere but the torso is a called attack."""
    room_to_step_back: Flag = True
    """Whether the target has room to step back."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(play, actor)

    def resolve(self, play: Play) -> StrikeOutcome:
        if self.actor == self.target:
            raise Illegal(ATTACKING, _ONESELF, "action.target")
        duel = Duel(play[self.actor], play[self.target], find_zone(play, self.zone, "action.zone"))
        weapon = self._weapon(duel.attacker)
        held = wielding(play, duel.attacker, weapon)

        response = respond(play, duel.attacker, duel.defender, room=self.room_to_step_back)
        pay(play, self.actor, STRIKE_COST)
        lines = [*MELEE_ATTACK.lines(play.book, duel), *evasion(response)]
        result = roll_test(
            play, rating(play, ATTACK, duel.attacker, held.ability, lines, held.limbs)
        )
        hit = result >= SUCCESS
        hits = []
        if hit and not (response is Response.PARRY and parries(play, self.target, result)):
            if weapon is None:
                play.note(FIST, _FIST, damage=held.damage)
            level = success_level(play.settings, result)
            hits = [
                work_out_hit(
                    play, duel.defender, duel.zone, held.damage, level, max(0, duel.size_gap)
                )
            ]
            take_wounds(play, self.target, duel.zone.id, hits[0].wounds)
        return StrikeOutcome(
            response=response,
            test_result=result,
            hit=hit,
            landed=bool(hits),
            hits=hits,
            wounds=sum(landed.wounds for landed in hits),
        )

    def summary(self, play: Play, outcome: StrikeOutcome) -> Words:
        target = play[self.target]
        text = _LANDS if outcome.landed else _PARRIED if outcome.hit else _MISSES
        return text(
            name=play[self.actor].name,
            target=target.name,
            zone=zone_name(self.zone),
            wounds=outcome.wounds,
            state=CONDITION_WORDS[condition_of(play.settings, target)],
        )

    def _weapon(self, attacker: Combatant) -> Weapon | None:
        named = find_weapon(attacker, self.weapon) if self.weapon else None
        return None if self.unarmed else named or next(iter(attacker.weapons), None)


_ONESELF = Text("An attack needs a foe other than the actor.", "Для атаки нужен противник.")
_FIST = Text("A fist does {damage} damage.", "Повреждения от кулака: {damage}.")
_MISSES = Text(
    "{name} strikes at {target} and misses.", "{name} бьёт (цель: {target}) и промахивается."
)
_PARRIED = Text("{name} strikes, but {target} parries.", "{name} бьёт, но {target} парирует.")
_LANDS = Text(
    "{name} strikes the {zone} for {wounds:wound|wounds}; {target} {state}.",
    "{name} попадает ({zone}) и наносит {wounds:рану|раны|ран}; {target} {state}.",
)
