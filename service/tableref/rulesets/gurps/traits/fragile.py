"""The five kinds of Fragile."""

from tableref.core.dice import Dice
from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.tally import Line, NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import Result, success_alone, success_roll
from tableref.rulesets.gurps.conditions.fire import BODY_ON_FIRE, Blaze, ignite
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.death import (
    DEATH_COMES,
    DeathCheck,
    Fate,
    destroy,
    fate,
    fate_without_a_roll,
)
from tableref.rulesets.gurps.harm.hit import Harm, Suffered
from tableref.rulesets.gurps.harm.knockdown import KnockdownCheck, knockdown_fate
from tableref.rulesets.gurps.harm.locations import part_name
from tableref.rulesets.gurps.harm.severity import destroys
from tableref.rulesets.gurps.harm.wounding import wounded_as
from tableref.rulesets.gurps.notation.damage import EXPLOSIVE, Damage, DamageType
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.body import EXTREMITIES, LIMBS, PartKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.turns.putting_out import is_alight

FRAGILE = GURPS.rule("gurps.fragile", Text("Fragile", "Хрупкость"), "B136")
HOLDING_TOGETHER = RollKind("fragile", FRAGILE.title, FRAGILE, under=True, shared=True)


def _fragile(kind: Text, page: str, does: Text, *names: str) -> EffectKind:
    return GURPS.trait(
        f"fragile-{kind.en.lower()}",
        Text(f"Fragile ({kind.en})", f"Хрупкость ({kind.ru})"),
        page,
        does=does,
        levels=NO_LEVELS,
        also_called=(kind.en, f"Fragile, {kind.en}", f"Хрупкий ({kind.ru})", *names),
    )


UNNATURAL = _fragile(
    Text("Unnatural", "неестественный"),
    "B137",
    Text("Dies at −1 × HP, with no roll.", "При −1 × HP погибает без броска."),
    "Неестественный",
    "Противоестественный",
)
BRITTLE = _fragile(
    Text("Brittle", "ломкий"),
    "B136",
    Text(
        "A crippled limb breaks off, whole on a HT roll. Any failed death check destroys the body.",
        "Покалеченная конечность отламывается, при успехе броска HT целиком. Любой провал броска"
        " на смерть уничтожает тело.",
    ),
    "Ломкий",
)
COMBUSTIBLE = _fragile(
    Text("Combustible", "горючий"),
    "B136",
    Text(
        "Catches fire from 10 burning or explosive injury, or from such a major wound and a failed"
        " HT roll.",
        "Загорается от ранения в 10 от огня или взрыва либо от такого серьёзного ранения при"
        " провале броска HT.",
    ),
    "Горючий",
)
FLAMMABLE = _fragile(
    Text("Flammable", "огнеопасный"),
    "B137",
    Text(
        "Catches fire from any major wound and a failed HT roll. While alight, explodes on a"
        " critically failed death check.",
        "Загорается от любого серьёзного ранения при провале броска HT. Пока горит, взрывается при"
        " критическом провале броска на смерть.",
    ),
    "Огнеопасный",
    "Воспламеняющийся",
)
EXPLODING = _fragile(
    Text("Explosive", "взрывоопасный"),
    "B137",
    Text(
        "Explodes on a critically failed roll for a major wound, or a death check failed by 3.",
        "Взрывается при критическом провале броска за серьёзное ранение или при провале броска на"
        " смерть на 3 и больше.",
    ),
    "Взрывоопасный",
)

BY_FIRE = NamedModifier(FLAMMABLE.rule, Text("Fire or an explosion", "Огонь или взрыв"))
IN_THE_VITALS = NamedModifier(FLAMMABLE.rule, Text("Vitals", "Жизненно важные органы"))


def blast_of(hp: int) -> Damage:
    """6d × HP/10."""
    whole = hp % 10 == 0 or hp > 100
    dice = Dice(6, multiplier=min(100, (hp + 5) // 10)) if whole else Dice((6 * hp + 5) // 10)
    return Damage(dice, DamageType.CRUSHING, modifiers=frozenset({EXPLOSIVE}))


def _explode(play: Play, id: str) -> None:
    destroy(play, id)
    play.note(FRAGILE, _BLAST, id, damage=str(blast_of(play[id].hp)))


SHATTERS = Fate(
    Fact("died", Text("{name} shatters.", "{name} рассыпается.")), Condition.DEAD, destroy
)
EXPLODES = Fate(
    Fact("exploded", Text("{name} explodes.", "{name} взрывается.")), Condition.DEAD, _explode
)


@fate_without_a_roll.changed_by(UNNATURAL, priority=12)
def fails_unrolled(who: Combatant, level: int, book: Fate | None) -> Fate | None:
    return SHATTERS if BRITTLE.level(who) else DEATH_COMES


@fate.changed_by(BRITTLE, priority=22)
def shatters(check: DeathCheck, level: int, book: Fate | None) -> Fate | None:
    return book if check.verdict.succeeded else SHATTERS


@fate.changed_by(FLAMMABLE, priority=32)
def blows_up_alight(check: DeathCheck, level: int, book: Fate | None) -> Fate | None:
    botched = check.verdict.result is Result.CRITICAL_FAILURE
    return EXPLODES if botched and is_alight(check.who) else book


@fate.changed_by(EXPLODING, priority=42)
def blows_up_dying(check: DeathCheck, level: int, book: Fate | None) -> Fate | None:
    return EXPLODES if not check.verdict.succeeded and check.verdict.margin <= -3 else book


@knockdown_fate.changed_by(EXPLODING, priority=12)
def blows_up_wounded(check: KnockdownCheck, level: int, book: Fate | None) -> Fate | None:
    botched = check.verdict.result is Result.CRITICAL_FAILURE
    return EXPLODES if botched and check.harm.wound.major_wound else book


@destroys.changed_by(BRITTLE, priority=12)
def breaks_off(harm: Harm, level: int, book: bool) -> bool:
    return book or harm.blow.part.kind in LIMBS | EXTREMITIES


@WOUNDED.then_for(BRITTLE, priority=32, rolls=[HOLDING_TOGETHER])
def in_one_piece_or_many(play: Play, suffered: Suffered, level: int) -> None:
    who, part = play[suffered.who.id], suffered.harm.blow.part
    newly = part.id in who.destroyed and part.id not in suffered.who.destroyed
    if newly and part.kind in LIMBS | EXTREMITIES and not who.dead:
        words = _WHOLE if _holds(play, who) else _IN_PIECES
        play.note(BRITTLE.rule, words, who.id, part=part_name(part.id))


@WOUNDED.then_for(COMBUSTIBLE, priority=42)
def combusts(play: Play, suffered: Suffered, level: int) -> None:
    who, wound = play[suffered.who.id], suffered.harm.wound
    if not _is_fiery(suffered.harm) or not _can_catch(who):
        return
    sure = wound.injury >= 10 or (wound.major_wound and FLAMMABLE.level(who))
    if sure or (wound.major_wound and not _holds(play, who)):
        _catch(play, who, COMBUSTIBLE)


@WOUNDED.then_for(FLAMMABLE, priority=72)
def bursts_into_flame(play: Play, suffered: Suffered, level: int) -> None:
    who, harm = play[suffered.who.id], suffered.harm
    if not harm.wound.major_wound or not _can_catch(who):
        return
    vitals = wounded_as(who, harm.blow.part, harm.blow.hit.damage) is PartKind.VITALS
    by_fire = BY_FIRE.lines(play.book, who, -3 * _is_fiery(harm))
    if not _holds(play, who, *by_fire, *IN_THE_VITALS.lines(play.book, who, -3 * vitals)):
        _catch(play, who, FLAMMABLE)


def _is_fiery(harm: Harm) -> bool:
    """Cold is often burning damage too."""
    damage = harm.blow.hit.damage
    if damage.type is DamageType.BURNING:
        return damage.ignites
    return EXPLOSIVE in damage.modifiers


def _can_catch(who: Combatant) -> bool:
    return not who.dead and not BODY_ON_FIRE.level(who)


def _catch(play: Play, who: Combatant, kind: EffectKind) -> None:
    ignite(play, who.id, Blaze.BODY)
    if play[who.id] is not who:
        play.note(kind.rule, _ALIGHT, who.id)


def _holds(play: Play, who: Combatant, *lines: Line) -> bool:
    score = score_for(play, HOLDING_TOGETHER, who, attribute(who, Attribute.HT), lines)
    return success_roll(play, score, success_alone).succeeded


_BLAST = Text(
    "The blast is {damage}. Use `explode` with the distance to each of those nearby.",
    "Сила взрыва: {damage}. Разыграйте `explode`, указав расстояние до каждого, кто рядом.",
)
_WHOLE = Text(
    "{name}'s {part} breaks off in one piece.", "{name}: конечность ({part}) отламывается целиком."
)
_IN_PIECES = Text(
    "{name}'s {part} breaks off and shatters.",
    "{name}: конечность ({part}) отламывается и рассыпается.",
)
_ALIGHT = Text("The wound sets {name}'s body on fire.", "{name}: от раны загорается само тело.")
