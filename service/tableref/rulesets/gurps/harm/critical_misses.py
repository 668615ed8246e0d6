"""The Critical Miss Table and the Unarmed Critical Miss Table, with their effects."""

from dataclasses import dataclass
from enum import auto

from tableref.core.dice import THREE_DICE, Dice
from tableref.core.events import Fact
from tableref.core.keys import RollKind, Rolls
from tableref.core.model import Choice
from tableref.core.tables import Column, ColumnType, Row, banded_table
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.body_tags import FOOTING_TAG
from tableref.rulesets.gurps.basics.clock import HALF_AN_HOUR
from tableref.rulesets.gurps.basics.limbs import arm_of, lame
from tableref.rulesets.gurps.basics.postures import fall_down
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.special_st import st_behind
from tableref.rulesets.gurps.basics.strength import dice_by_st, with_muscle
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.basics.unarmed import is_swung
from tableref.rulesets.gurps.basics.weapons import (
    drop,
    drop_from_crippled_hands,
    is_strapped_on,
    item_of,
    set_readiness,
)
from tableref.rulesets.gurps.harm.aftermath import (
    AFTERMATH_ROLLS,
    AIM_LOST,
)
from tableref.rulesets.gurps.harm.crippling import WENT_NUMB
from tableref.rulesets.gurps.harm.death import collapse
from tableref.rulesets.gurps.harm.knockdown import PASSED_OUT
from tableref.rulesets.gurps.harm.locations import part_name, parts_there, trunk
from tableref.rulesets.gurps.harm.mishaps import injure, knock, roll_basic
from tableref.rulesets.gurps.harm.torn_muscle import tear_muscle
from tableref.rulesets.gurps.notation.damage import Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import BodyPart, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition, NumbPart
from tableref.rulesets.gurps.state.melee_stats import Build, Unarmed
from tableref.rulesets.gurps.state.resilience import can_be_knocked_out
from tableref.rulesets.gurps.state.stance import Flung
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon

CRITICAL_MISS = GURPS.rule(
    "gurps.critical-miss", Text("Critical miss", "Критический промах"), "B556"
)
MISS_DETAILS = GURPS.rule(
    "gurps.critical-miss-details",
    Text("Rerolls and durations of a critical miss", "Перебросы и сроки при критическом промахе"),
    "B556",
    verified=False,
)

MISS = RollKind(
    "critical-miss", Text("Critical miss table", "Таблица критических промахов"), CRITICAL_MISS
)
OWN_LIMB = RollKind(
    "mishap-limb", Text("Arm on 1-3, leg on 4-6", "1–3 рука, 4–6 нога"), MISS_DETAILS
)
OWN_DAMAGE = RollKind("mishap-damage", Text("Damage to oneself", "Повреждения себе"), CRITICAL_MISS)
FLIGHT = RollKind("mishap-yards", Text("Yards that it flies", "Дальность полёта"), MISS_DETAILS)
BALANCE = RollKind(
    "balance",
    Text("Keeping balance", "Удержание равновесия"),
    CRITICAL_MISS,
    under=True,
    shared=True,
)
CRITICAL_MISS_ROLLS = [MISS, OWN_LIMB, OWN_DAMAGE, FLIGHT, BALANCE]
MISHAP_ROLLS: list[Rolls] = [CRITICAL_MISS_ROLLS, AFTERMATH_ROLLS]

TRIP_WHILE_KICKING = -4
ON_ONE_LEG = NamedModifier(MISS_DETAILS)


class Mishap(Choice):
    """A row of the Critical Miss Table or the Unarmed Critical Miss Table."""

    WEAPON_BREAKS = auto()
    HITS_SELF = auto()
    HITS_SELF_FOR_HALF = auto()
    OFF_BALANCE = auto()
    WEAPON_UNREADY = auto()
    DROPS_WEAPON = auto()
    WEAPON_FLIES = auto()
    ARM_STRAINED = auto()
    FALLS = auto()
    KNOCKED_OUT = auto()
    LIMB_STRAINED = auto()
    HITS_OBJECT = auto()
    HITS_OBJECT_FOR_HALF = auto()
    STUMBLES = auto()
    TRIPS = auto()
    GUARD_DOWN = auto()
    TORN_MUSCLE = auto()


ARMED = {
    **dict.fromkeys((3, 4, 17, 18), Mishap.WEAPON_BREAKS),
    5: Mishap.HITS_SELF,
    6: Mishap.HITS_SELF_FOR_HALF,
    **dict.fromkeys((7, 13), Mishap.OFF_BALANCE),
    **dict.fromkeys((8, 12), Mishap.WEAPON_UNREADY),
    **dict.fromkeys((9, 10, 11), Mishap.DROPS_WEAPON),
    14: Mishap.WEAPON_FLIES,
    15: Mishap.ARM_STRAINED,
    16: Mishap.FALLS,
}
UNARMED = {
    **dict.fromkeys((3, 18), Mishap.KNOCKED_OUT),
    **dict.fromkeys((4, 17), Mishap.LIMB_STRAINED),
    **dict.fromkeys((5, 16), Mishap.HITS_OBJECT),
    6: Mishap.HITS_OBJECT_FOR_HALF,
    **dict.fromkeys((7, 14), Mishap.STUMBLES),
    8: Mishap.FALLS,
    **dict.fromkeys((9, 10, 11), Mishap.OFF_BALANCE),
    12: Mishap.TRIPS,
    13: Mishap.GUARD_DOWN,
    15: Mishap.TORN_MUSCLE,
}
MISHAP_WORDS = {
    Mishap.WEAPON_BREAKS: Text("the weapon breaks", "оружие ломается"),
    Mishap.HITS_SELF: Text("hits own arm or leg", "удар себе по руке или ноге"),
    Mishap.HITS_SELF_FOR_HALF: Text(
        "hits own arm or leg for half damage", "удар себе по руке или ноге вполсилы"
    ),
    Mishap.OFF_BALANCE: Text("off balance", "потеря равновесия"),
    Mishap.WEAPON_UNREADY: Text("the weapon needs a Ready", "оружие нужно подготовить заново"),
    Mishap.DROPS_WEAPON: Text("drops the weapon", "оружие падает"),
    Mishap.WEAPON_FLIES: Text("the weapon flies off", "оружие вылетает из рук"),
    Mishap.ARM_STRAINED: Text("the weapon arm is strained", "растяжение руки с оружием"),
    Mishap.FALLS: Text("falls down", "падение"),
    Mishap.KNOCKED_OUT: Text("knocked out", "потеря сознания"),
    Mishap.LIMB_STRAINED: Text("the limb is strained", "растяжение конечности"),
    Mishap.HITS_OBJECT: Text("hits something solid", "удар о твёрдый предмет"),
    Mishap.HITS_OBJECT_FOR_HALF: Text(
        "hits something solid for half damage", "удар о твёрдый предмет вполсилы"
    ),
    Mishap.STUMBLES: Text("stumbles past the foe", "проскакивает мимо противника"),
    Mishap.TRIPS: Text("trips", "спотыкается"),
    Mishap.GUARD_DOWN: Text("drops their guard", "раскрывается"),
    Mishap.TORN_MUSCLE: Text("tears a muscle", "разрыв мышцы"),
}
GURPS.terms.update(MISHAP_WORDS.items())
_LETTING_GO = (Mishap.DROPS_WEAPON, Mishap.WEAPON_FLIES)
_SELF_HITS = (Mishap.HITS_SELF, Mishap.HITS_SELF_FOR_HALF)


@dataclass(frozen=True, slots=True)
class _Fumble:
    id: str
    weapon: Weapon
    ranged: bool
    parrying: bool
    foe: str | None

    @property
    def kicking(self) -> bool:
        return self.weapon.unarmed is Unarmed.KICK

    @property
    def build(self) -> Build:
        firearm = self.weapon.rof and self.weapon.rcl
        return self.weapon.build or (Build.STURDY if firearm else Build.ORDINARY)


def critical_miss(
    play: Play,
    id: str,
    weapon: Weapon,
    *,
    ranged: bool = False,
    parrying: bool = False,
    foe: str | None = None,
) -> Mishap:
    """Roll on the table for this weapon, and apply the result to its wielder.

    Call it through `play.afterwards`, and list `*MISHAP_ROLLS` among the action's rolls.
    """
    fumble = _Fumble(id, weapon, ranged, parrying, foe)
    mishap = _roll(play, fumble) if weapon.natural else _roll_armed(play, fumble)
    if mishap is Mishap.STUMBLES and parrying:
        mishap = Mishap.FALLS
    if mishap in _LETTING_GO and is_strapped_on(play[id], weapon):
        mishap = Mishap.WEAPON_UNREADY
    play.note(CRITICAL_MISS, _RESULT, id, mishap=MISHAP_WORDS[mishap])
    _suffer_in_body(play, fumble, mishap)
    _suffer_in_weapon(play, fumble, mishap)
    return mishap


def _roll(play: Play, fumble: _Fumble) -> Mishap:
    table = UNARMED if fumble.weapon.natural else ARMED
    mishap = table[min(18, max(3, play.roll(play.tally(MISS, fumble.id), THREE_DICE)))]
    play.judge(mishap)
    return mishap


def _roll_armed(play: Play, fumble: _Fumble) -> Mishap:
    mishap, damage = _roll(play, fumble), fumble.weapon.damage
    if mishap in _SELF_HITS and (fumble.ranged or (damage and damage.type.pointed)):
        play.note(MISS_DETAILS, _AGAIN)
        mishap = _roll(play, fumble)
    if mishap is Mishap.WEAPON_BREAKS and fumble.build in (Build.STURDY, Build.VERY_FINE):
        play.note(MISS_DETAILS, _AGAIN)
        return mishap if _roll(play, fumble) is mishap else Mishap.DROPS_WEAPON
    if mishap is Mishap.WEAPON_FLIES and (fumble.ranged or not is_swung(fumble.weapon)):
        return Mishap.DROPS_WEAPON
    if mishap is Mishap.DROPS_WEAPON and fumble.build is Build.CHEAP:
        return Mishap.WEAPON_BREAKS
    return Mishap.OFF_BALANCE if mishap is Mishap.FALLS and fumble.ranged else mishap


def _suffer_in_weapon(play: Play, fumble: _Fumble, mishap: Mishap) -> None:
    id, weapon = fumble.id, fumble.weapon
    in_hand = any(other.in_hand and other.id == weapon.id for other in play[id].weapons)
    match mishap:
        case Mishap.WEAPON_BREAKS:
            set_readiness(play, id, weapon, Readiness.BROKEN)
            play.emit(AIM_LOST, id, aim=None)
        case Mishap.WEAPON_UNREADY if in_hand:
            set_readiness(play, id, weapon, Readiness.UNREADY)
        case Mishap.DROPS_WEAPON:
            drop(play, id, weapon.is_part_of)
        case Mishap.WEAPON_FLIES:
            yards = min(1000, max(1, play.roll(play.tally(FLIGHT, id), Dice(1))))
            play.note(MISS_DETAILS, _FLIES, yards=yards)
            drop(play, id, weapon.is_part_of)
            if yards > 1:  # The next hex is within reach.
                play.emit(_FLUNG, id, flung=Flung(weapon=item_of(weapon), yards=yards - 1))


def _suffer_in_body(play: Play, fumble: _Fumble, mishap: Mishap) -> None:
    id, who = fumble.id, play[fumble.id]
    limb = _part(who, "RIGHT_LEG" if fumble.kicking else arm_of(fumble.weapon, who))
    match mishap:
        case Mishap.HITS_SELF | Mishap.HITS_SELF_FOR_HALF if fumble.weapon.damage:
            side = play.roll(play.tally(OWN_LIMB, id), Dice(1))
            part = _part(who, f"{who.off_side}_ARM" if side <= 3 else "RIGHT_LEG")
            st = fumble.weapon.driving_st(st_behind(who, fumble.weapon))
            damage = with_muscle(play, fumble.weapon.damage, st)
            _hurt(play, id, damage, part, halved=mishap is Mishap.HITS_SELF_FOR_HALF)
        case Mishap.HITS_OBJECT | Mishap.HITS_OBJECT_FOR_HALF:
            thrust = dice_by_st(play, st_behind(who, fumble.weapon))
            damage = Damage(thrust, DamageType.CRUSHING)
            _hurt(play, id, damage, limb, halved=mishap is Mishap.HITS_OBJECT_FOR_HALF)
        case Mishap.OFF_BALANCE:
            play.emit(_UNBALANCED, id, guard=who.guard.but(off_balance=True))
        case Mishap.GUARD_DOWN:
            play.emit(_EXPOSED, id, guard=who.guard.but(down=True))
        case Mishap.ARM_STRAINED:
            _strain(play, id, limb)
        case Mishap.LIMB_STRAINED:
            _strain(play, id, limb)
            injure(play, id, 1)
        case Mishap.FALLS:
            fall_down(play, id)
        case Mishap.KNOCKED_OUT if not can_be_knocked_out(who):
            fall_down(play, id)
        case Mishap.KNOCKED_OUT:
            collapse(play, id, PASSED_OUT, Condition.UNCONSCIOUS)
            play.emit(_KNOCKED_OUT, id, knocked_out=True)
        case Mishap.STUMBLES:
            turn = who.turn.but(attacks_left=0)
            play.emit(_STUMBLED, id, guard=who.guard.but(back_to=fumble.foe), turn=turn)
        case Mishap.TRIPS:
            lines = ON_ONE_LEG.lines(play.book, who, TRIP_WHILE_KICKING * fumble.kicking)
            dx = attribute(who, Attribute.DX)
            score = score_for(play, BALANCE, who, dx, lines, deliberate=False, tags=(FOOTING_TAG,))
            if not success_roll(play, score, success_alone).succeeded:
                fall_down(play, id)
        case Mishap.TORN_MUSCLE:
            tear_muscle(play, id, limb)
            injure(play, id, max(0, play.roll(play.tally(OWN_DAMAGE, id), Dice(1, -3))))


def _part(who: Combatant, id: str) -> BodyPart:
    kind = PartKind[id.rpartition("_")[2]]
    there = parts_there(who, who.parts)
    exact = (part for part in there if part.id == id)
    return next(exact, next((part for part in there if part.kind is kind), trunk(who)))


def _hurt(play: Play, id: str, damage: Damage, part: BodyPart, *, halved: bool) -> None:
    basic = roll_basic(play, OWN_DAMAGE, id, damage)
    knock(play, id, damage, part, basic // 2 if halved else basic)


def _strain(play: Play, id: str, limb: BodyPart) -> None:
    others = [part for part in play[id].numb if part.location != limb.id]
    numb = (*others, NumbPart(location=limb.id, seconds=HALF_AN_HOUR))[-100:]
    play.emit(WENT_NUMB(part=part_name(limb.id)), id, numb=numb)
    drop_from_crippled_hands(play, id)
    if lame(play[id]):
        fall_down(play, id)


def _table(id: str, title: Text, mishaps: dict[int, Mishap]) -> None:
    columns = (
        Column("lowest", Text("From", "От"), ColumnType.INTEGER),
        Column("highest", Text("To", "До"), ColumnType.INTEGER),
        Column("effect", Text("Effect", "Результат"), ColumnType.ID),
        Column("name", Text("Description", "Описание"), ColumnType.TEXT),
    )
    rows = [Row((n, n, mishaps[n], MISHAP_WORDS[mishaps[n]])) for n in sorted(mishaps)]
    GURPS.table(banded_table(id, title, CRITICAL_MISS, columns, lambda book: rows))


_table("critical-miss", MISS.label, ARMED)
_table(
    "unarmed-critical-miss",
    Text("Unarmed critical miss table", "Таблица критических промахов без оружия"),
    UNARMED,
)

_RESULT = Text("Critical miss by {name}: {mishap}.", "{name}, критический промах: {mishap}.")
_AGAIN = Text("This weapon rolls again.", "Для такого оружия бросок повторяется.")
_FLIES = Text(
    "It lands {yards:yard|yards} away.", "Оно отлетает на {yards:ярд|ярда|ярдов}."
).in_plain_sight("yards")
_UNBALANCED = Fact("off-balance", Text("{name} is off balance.", "{name} теряет равновесие."))
_STUMBLED = Fact(
    "stumbled", Text("{name} ends up facing away.", "{name} оказывается спиной к противнику.")
)
_KNOCKED_OUT = Fact("knocked-out", Text("{name} is knocked out.", "{name} в нокауте."))
_FLUNG = Fact(
    "weapon-flung", Text("{name}'s weapon is out of reach.", "{name}: до оружия не дотянуться.")
)
_EXPOSED = Fact("guard-down", Text("{name}'s guard is down.", "{name} раскрывается."))
