"""The house rule for kicking a grenade away."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Claim, Limit
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import Bonus, CombatantId, Flag, Whole
from tableref.core.record import Outcome, Public, record
from tableref.core.rules import Example
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.special_st import striking_st
from tableref.rulesets.gurps.basics.strength import with_muscle
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.basics.unarmed import KICK
from tableref.rulesets.gurps.basics.weapons import weapon_damage
from tableref.rulesets.gurps.harm.critical_misses import MISHAP_ROLLS, critical_miss
from tableref.rulesets.gurps.harm.knockback import KNOCKBACK, knockback_yards
from tableref.rulesets.gurps.harm.wound import DAMAGE
from tableref.rulesets.gurps.melee.attack import ATTACK, best_attack, counts_relative_size, judge_of
from tableref.rulesets.gurps.melee.strike import damage_bonuses, recover
from tableref.rulesets.gurps.melee.swing import MeleeDeclaration, Swing
from tableref.rulesets.gurps.melee.weapon_choice import require_legs, skill_with
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.turns.attacking import Maneuvering, commit, require_an_attack

_EXAMPLE = {
    "combatants": [{"id": "ann", "st": 14, "skills": [{"name": "Kicking", "level": 12}]}],
    "action": {"actor": "ann"},
}

KICK_GRENADE = GURPS.house(
    "house.kick-grenade",
    Text("Kicking a grenade away", "Отбрасывание гранаты ногой"),
    Example("kick-grenade", _EXAMPLE),
)
GRENADE_HP = GURPS.assumed(
    "gurps.grenade-hp", Text("A grenade's HP", "HP гранаты"), setting="grenade_hp"
)


GRENADE_SM = -7


def _no_larger(claim: Claim[Combatant]) -> Words | None:
    return _A_USUAL_GRENADE if claim.value > GRENADE_SM else None


def _no_lighter(claim: Claim[Combatant]) -> Words | None:
    return _A_USUAL_GRENADE if claim.value < claim.settings.grenade_hp else None


@record
class KickGrenadeOutcome(Outcome):
    """How far a grenade was kicked."""

    attack: Result
    """How the kick came out."""
    hit: bool
    """Whether it connected.
    ru: Попадание | Попал ли удар."""
    yards: Public[int]
    """How far the grenade flies.
    ru: Ярды | Как далеко отлетает граната."""

    odds_over = ("hit", "yards")
    public_odds = ("hit",)


@GURPS.action(
    "kick-grenade",
    KICK_GRENADE.title,
    timing=Timing.OWN_TURN,
    rolls=[ATTACK, DAMAGE, *MISHAP_ROLLS],
    example=_EXAMPLE,
)
class KickGrenade(Action, Maneuvering):
    """Kick a grenade away: a melee attack at Kicking, whose damage sends it flying by knockback.
    After a miss the kicker rolls to stay up.
    ru: Удар ногой по гранате: чем больше повреждения, тем дальше она отлетит. После промаха нужно
    устоять на ногах."""

    actor: OwnCombatant[CombatantId]
    """Who kicks.
    ru: Кто действует | Кто бьёт ногой."""
    telegraphic: Anyone[Flag] = True
    """Whether it is a Telegraphic Attack, at +4.
    ru: Размашистая атака | Размашистая атака, с +4."""
    sm: Annotated[Bonus, Limit(_no_larger)] = GRENADE_SM
    """The grenade's Size Modifier.
    ru: SM | Модификатор размера гранаты."""
    hp: Annotated[Annotated[int, Whole(1, 1000)] | None, Limit(_no_lighter)] = None
    """The grenade's HP. Without it, the setting `grenadeHp`.
    ru: HP | HP гранаты. По умолчанию настройка `grenadeHp`."""
    boots: Anyone[Flag] = False
    """Whether the kicker wears heavy boots.
    ru: Тяжёлые ботинки | На бьющем тяжёлые ботинки."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        if not play.book.has(KICK_GRENADE):
            raise Illegal(KICK_GRENADE, _NOT_IN_PLAY, "action")
        require_an_attack(play, actor, Deed.MELEE)
        require_legs(actor)

    def resolve(self, play: Play) -> KickGrenadeOutcome:
        terms = commit(play, self.actor, self, Deed.MELEE, using=KICK)
        who = play[self.actor]
        hp = self.hp or play.settings.grenade_hp
        grenade = Combatant(id="grenade", st=0, hp=hp, sm=self.sm)
        kick = MeleeDeclaration(actor=who.id, target=grenade.id, telegraphic=self.telegraphic)
        relative = counts_relative_size(play)
        swing = Swing(who, grenade, KICK, kick, terms, relative_size=relative, book=play.book)
        skill, training = skill_with(play, who, KICK)
        score = best_attack(play, swing, [skill]).score
        verdict = success_roll(
            play, score, success_alone, adjusted=judge_of(score, self.telegraphic)
        )
        yards = self._flight(play, swing, training) if verdict.succeeded else 0
        if verdict.result is Result.CRITICAL_FAILURE:
            play.afterwards(critical_miss, play, who.id, KICK)
        play.afterwards(recover, play, swing, skill, missed=not verdict.succeeded)
        return KickGrenadeOutcome(attack=verdict.result, hit=verdict.succeeded, yards=yards)

    def summary(self, play: Play, outcome: KickGrenadeOutcome) -> Words:
        return (_KICKS if outcome.hit else _MISSES)(name=play[self.actor].name, yards=outcome.yards)

    def _flight(self, play: Play, swing: Swing, training: int) -> int:
        who, grenade = swing.attacker, swing.target
        damage = with_muscle(play, weapon_damage(play, who, KICK), striking_st(who))
        lines = damage_bonuses(play.book, swing, damage, training, boots=self.boots)
        rolled = max(0, play.roll(play.tally(DAMAGE, who.id, lines=lines), damage.dice))
        if self.hp is None:
            play.note(GRENADE_HP, _HAS_HP, hp=grenade.hp)
        yards = knockback_yards(rolled, grenade)
        play.note(KNOCKBACK, _FLIES, who.id, damage=rolled, yards=yards)
        return yards


_NOT_IN_PLAY = Text(
    "Kicking a grenade takes the house rule house.kick-grenade. Switch it on.",
    "Отбросить гранату ногой позволяет правило house.kick-grenade. Включите его.",
)
_A_USUAL_GRENADE = Text(
    "A player cannot make the grenade larger or lighter than the usual one. Leave this out.",
    "Игрок не может сделать гранату крупнее или легче обычной. Уберите это поле.",
)
_HAS_HP = Text("The grenade has {hp} HP.", "У гранаты {hp} HP.").in_plain_sight("hp")
_FLIES = Text(
    "{damage} damage sends it {yards:yard|yards}.",
    "Повреждения {damage} отбрасывают её на {yards:ярд|ярда|ярдов}.",
)
_KICKS = Text(
    "{name} kicks the grenade {yards:yard|yards} away.",
    "{name} отбрасывает гранату на {yards:ярд|ярда|ярдов}.",
).in_plain_sight("yards")
_MISSES = Text("{name} kicks at the grenade and misses.", "{name} не попадает по гранате.")
