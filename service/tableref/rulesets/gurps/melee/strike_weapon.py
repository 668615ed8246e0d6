"""Striking at a foe's weapon, to knock it away or to break it."""

from dataclasses import replace
from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.dice import Dice
from tableref.core.errors import Illegal
from tableref.core.given_by import Anyone, GmOnly
from tableref.core.keys import RollKind
from tableref.core.model import Choice, Flag, Id, Whole
from tableref.core.record import record
from tableref.core.tally import Line, NamedModifier, Score
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.contests import OPPOSITION, Winner, victory
from tableref.rulesets.gurps.basics.limbs import grip, is_used_with
from tableref.rulesets.gurps.basics.skills import Ability, attribute, best_score, dx_or
from tableref.rulesets.gurps.basics.success import CHECK, Result, Verdict, success_roll
from tableref.rulesets.gurps.basics.weapons import drop, is_strapped_on, set_readiness
from tableref.rulesets.gurps.defenses.means import skill_if_any
from tableref.rulesets.gurps.defenses.options import WHICH_DEFENSE
from tableref.rulesets.gurps.defenses.scores import is_fencing
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.hit import Hit
from tableref.rulesets.gurps.harm.locations import trunk
from tableref.rulesets.gurps.harm.rolling import WOUND_ROLLS
from tableref.rulesets.gurps.harm.wound import roll_basic_damage
from tableref.rulesets.gurps.melee.attack import (
    CONTACT_ROLLS,
    MeleeOutcome,
    best_attack,
    engage,
    make_contact,
    no_contact,
)
from tableref.rulesets.gurps.melee.extra_effort import Forceful
from tableref.rulesets.gurps.melee.strike import damage_bonuses, hit_another, recover
from tableref.rulesets.gurps.melee.swing import Swing
from tableref.rulesets.gurps.melee.weapon_choice import (
    Arms,
    damage_with,
    foes_weapon,
    means_of,
    require_an_arm,
    skill_with,
)
from tableref.rulesets.gurps.melee.weapon_damage import (
    AT_A_WEAPON,
    damage_weapon,
    lost_hp,
    size_penalty,
    toughness_of,
)
from tableref.rulesets.gurps.melee.wrong_target import FromOutside, went_astray
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.armor import Dr
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon
from tableref.rulesets.gurps.turns.attacking import require_an_attack
from tableref.rulesets.gurps.turns.examples import SWORD, duel
from tableref.rulesets.gurps.turns.extra_effort import MIGHTY_BLOWS

DISARM = GURPS.rule("gurps.disarm", Text("Disarming", "Обезоруживание"), "B401", verified=False)

LANDS = RollKind(
    "disarm-direction", Text("Where the weapon flies", "Направление полёта оружия"), DISARM
)

WEAPONS_SIZE = NamedModifier(AT_A_WEAPON)
DISARMING = NamedModifier(DISARM)
MADE_TO_DISARM = NamedModifier(DISARM, Text("Jitte, sai or whip", "Дзитте, сай или кнут"))
TWO_HANDS = NamedModifier(DISARM, Text("Two-handed grip", "Хват двумя руками"))

FIRM_GRIP = 3


class WeaponFate(Choice):
    """What became of a weapon that was struck at. `ATTACKER_DISARMED` is of the attacker's own."""

    UNHARMED = auto()
    """ru: Без последствий"""
    UNREADY = auto()
    """ru: Не наготове"""
    KNOCKED_AWAY = auto()
    """ru: Выбито"""
    ATTACKER_DISARMED = auto()
    """ru: Атакующий обезоружен"""
    DAMAGED = auto()
    """ru: Повреждено"""
    BROKEN = auto()
    """ru: Сломано"""


@record
class StrikeWeaponOutcome(MeleeOutcome):
    """What a blow at a weapon did."""

    fate: WeaponFate
    """What became of the weapon.
    ru: Исход | Что стало с оружием."""
    wrong_target: str | None = None
    """The id of someone else in the target's hex, if the blow hit them instead.
    ru: Случайное попадание | Id того, в кого пришёлся удар вместо цели."""

    odds_over = ("hit", "landed", "fate")
    public_odds = ("hit",)


@GURPS.action(
    "strike-weapon",
    Text("Strike at a weapon", "Удар по оружию"),
    timing=Timing.OWN_TURN,
    rolls=[CONTACT_ROLLS, CHECK, OPPOSITION, LANDS, WOUND_ROLLS, AFTERMATH_ROLLS],
    questions=[WHICH_DEFENSE],
    example=duel({"weapons": [{**SWORD, "skill": 18}]}, {"weapons": [SWORD]}),
)
class StrikeWeapon(Action, Forceful, Arms, FromOutside):
    """Strike at a foe's weapon, to disarm them in a Quick Contest or to break it. They may dodge,
    or parry with that weapon.
    ru: Удар по оружию противника, чтобы выбить его в быстром состязании или сломать. Противник
    может уклониться или парировать этим оружием."""

    at_weapon: Anyone[Id | None] = None
    """The id of the foe's weapon. Without it, the only one in their hands.
    ru: Оружие цели | Id оружия противника. По умолчанию единственное в его руках."""
    to_break: Anyone[Flag] = False
    """Whether to break it, and not to knock it away.
    ru: Сломать | Сломать оружие, а не выбить."""
    weapon_dr: GmOnly[Dr | None] = None
    """Its DR: 2 for wood, 4 for a gun or a hafted weapon, 6 for solid metal. Without it, that goes
    by its skill, and is 4 if the skill is not known.
    ru: DR оружия | 2 у дерева, 4 у огнестрельного и древкового оружия, 6 у цельного металла. По
    умолчанию определяется по навыку, а если он неизвестен — 4."""
    weapon_hp: GmOnly[Annotated[int, Whole(1, 1_000_000)] | None] = None
    """Its HP when whole. Without it, that goes by its `weight`, or else the setting `weaponHp`.
    ru: HP оружия | HP целого оружия. По умолчанию по его `weight`, иначе настройка `weaponHp`."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.MELEE)

    def resolve(self, play: Play) -> StrikeWeaponOutcome:
        if self.mighty_blows and not self.to_break:
            raise Illegal(MIGHTY_BLOWS, _NO_DAMAGE, "action.mightyBlows")
        weapon = means_of(play[self.actor], self)
        swing = engage(play, self, weapon, bystanders=self.bystanders)
        who, foe = swing.attacker, swing.target
        require_an_arm(play, who, weapon)
        theirs = foes_weapon(foe, self.at_weapon)
        if is_strapped_on(foe, theirs) and not self.to_break:
            raise Illegal(DISARM, _STRAPPED(weapon=theirs.name), "action.atWeapon")
        swing = replace(swing, at_weapon=theirs)
        lines = [
            *WEAPONS_SIZE.lines(play.book, who, size_penalty(foe, theirs)),
            *DISARMING.lines(play.book, who, 0 if self.to_break or is_fencing(weapon) else -2),
        ]
        skill, training = skill_with(play, who, weapon)
        contact = make_contact(play, swing, best_attack(play, swing, [skill], lines))
        fate, stray = WeaponFate.UNHARMED, None
        if contact.landed and self.to_break:
            fate = self._break(play, swing, theirs, training)
        elif contact.landed:
            fate = _disarm(play, swing, skill, theirs)
        elif contact.astray and swing.spacing.bystanders:
            stray = play.afterwards(hit_another, play, swing, skill, training)
        play.afterwards(recover, play, swing, skill, missed=not (contact.hit or stray))
        return StrikeWeaponOutcome(**contact.told, fate=fate, wrong_target=stray)

    def summary(self, play: Play, outcome: StrikeWeaponOutcome) -> Words:
        if outcome.wrong_target:
            return went_astray(play, self.actor, outcome.wrong_target)
        if not outcome.landed:
            return no_contact(play, self, outcome)
        return _SUMMARIES[outcome.fate](name=play[self.actor].name, target=play[self.target].name)

    def left_as_it_was(self, play: Play) -> dict[str, object]:
        return {"fate": WeaponFate.UNHARMED}

    def _break(self, play: Play, swing: Swing, theirs: Weapon, training: int) -> WeaponFate:
        who, foe = swing.attacker, swing.target
        damage, _ = damage_with(play, who, swing.weapon)
        bonuses = tuple(damage_bonuses(play.book, swing, damage, training))
        basic = roll_basic_damage(play, Hit(foe, damage, trunk(foe).id, who.id, bonuses), None)
        tough = toughness_of(play, theirs, self.weapon_dr, self.weapon_hp)
        injury = tough.injury(play, damage, basic)
        breaks = injury > 0 and lost_hp(foe, theirs) + injury >= tough.hp
        play.note(AT_A_WEAPON, _TAKES, weapon=theirs.name, basic=basic, dr=tough.dr, injury=injury)
        damage_weapon(play, foe.id, theirs, injury, breaks=breaks)
        if breaks:
            return WeaponFate.BROKEN
        return WeaponFate.DAMAGED if injury else WeaponFate.UNHARMED


def _disarm(play: Play, swing: Swing, skill: Ability, theirs: Weapon) -> WeaponFate:
    who, foe, weapon = play[swing.attacker.id], play[swing.target.id], swing.weapon
    catching = MADE_TO_DISARM.lines(play.book, who, 2 * is_used_with(weapon, "Jitte/Sai", "Whip"))
    holding = TWO_HANDS.lines(play.book, foe, 2 * (len(grip(theirs)) > 1))
    ours = success_roll(
        play,
        _by_dx_or_st(play, CHECK, who, skill, catching),
        lambda verdict: (verdict.result, verdict.margin),
    )
    if ours.result is Result.CRITICAL_FAILURE and not weapon.natural:
        drop(play, who.id, lambda mode: mode.is_part_of(weapon) and not is_strapped_on(who, mode))
        return WeaponFate.ATTACKER_DISARMED
    resisting = skill_if_any(foe, theirs) or dx_or(foe)[0]
    score = _by_dx_or_st(play, OPPOSITION, foe, resisting, holding)
    fate = _fate(ours, success_roll(play, score, lambda verdict: _fate(ours, verdict)))
    if fate is WeaponFate.KNOCKED_AWAY:
        drop(play, foe.id, theirs.is_part_of)
        play.afterwards(_fly_off, play, foe.id, theirs)
    elif fate is WeaponFate.UNREADY and any(w.in_hand and w.id == theirs.id for w in foe.weapons):
        set_readiness(play, foe.id, theirs, Readiness.UNREADY)
    return fate


def _by_dx_or_st(
    play: Play, kind: RollKind, who: Combatant, skill: Ability, lines: list[Line]
) -> Score:
    st = attribute(who, Attribute.ST)
    level = skill.level - who.dx + st.level
    by_st = Ability(level, _BY_ST(skill=skill.label), skill.name, Attribute.ST)
    options = [skill, st if skill.name is Attribute.DX else by_st]
    return best_score(play, kind, who, options, lines, deliberate=kind is CHECK)


def _fate(ours: Verdict, theirs: Verdict) -> WeaponFate:
    winner, margin = victory(ours, theirs)
    if winner is Winner.ACTOR:
        return WeaponFate.KNOCKED_AWAY
    return WeaponFate.UNREADY if margin < FIRM_GRIP else WeaponFate.UNHARMED


def _fly_off(play: Play, id: str, weapon: Weapon) -> None:
    side = min(6, max(1, play.roll(play.tally(LANDS), Dice(1))))
    play.note(DISARM, _FLIES, weapon=weapon.name, where=_DIRECTIONS[side - 1])


_DIRECTIONS = (
    Text("in front of", "перед владельцем"),
    Text("to the front right of", "впереди и справа от владельца"),
    Text("to the rear right of", "позади и справа от владельца"),
    Text("behind", "позади владельца"),
    Text("to the rear left of", "позади и слева от владельца"),
    Text("to the front left of", "впереди и слева от владельца"),
)
_FLIES = Text(
    '"{weapon}" lands a yard away, {where} its owner.', "«{weapon}» падает в одном ярде {where}."
).in_plain_sight()
_NO_DAMAGE = Text(
    "A disarm does no damage. Give `toBreak`, or leave out Mighty Blows.",
    "Обезоруживание не наносит повреждений. Укажите `toBreak` или обойдитесь без могучих ударов.",
)
_BY_ST = Text("{skill}, based on ST", "{skill}, от ST")
_STRAPPED = Text(
    '"{weapon}" is strapped on, and cannot be knocked away. It can be broken, with `toBreak`.',
    "«{weapon}» держится на ремнях, и выбить его нельзя. Можно сломать: укажите `toBreak`.",
)
_TAKES = Text(
    '"{weapon}" takes {basic} damage against DR {dr}, and loses {injury} HP.',
    "«{weapon}» получает повреждения {basic} при DR {dr} и теряет {injury} HP.",
)
_SUMMARIES = {
    WeaponFate.UNHARMED: Text(
        "{name} hits {target}'s weapon to no effect.",
        "{name} попадает по оружию, которое держит {target}, но без толку.",
    ),
    WeaponFate.UNREADY: Text(
        "{name} knocks {target}'s weapon aside, and it needs a Ready.",
        "{name} сбивает оружие в сторону; {target} удерживает его, но нужна Подготовка.",
    ),
    WeaponFate.KNOCKED_AWAY: Text(
        "{name} disarms {target}.", "{name} выбивает оружие, и {target} его роняет."
    ),
    WeaponFate.ATTACKER_DISARMED: Text(
        "{name} tries to disarm {target}, and is disarmed.",
        "{name} пытается выбить оружие, которое держит {target}, и теряет своё.",
    ),
    WeaponFate.DAMAGED: Text(
        "{name} damages {target}'s weapon.", "{name} повреждает оружие, которое держит {target}."
    ),
    WeaponFate.BROKEN: Text(
        "{name} breaks {target}'s weapon.", "{name} ломает оружие, и {target} остаётся без него."
    ),
}
