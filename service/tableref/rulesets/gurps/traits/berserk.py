"""Berserk: what sets a rage off, what it does, and how it ends."""

from dataclasses import replace

from tableref.core.cut_short import CutShort
from tableref.core.effect_limits import ANY_LEVEL, NO_LEVELS
from tableref.core.effects import Adds
from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.keys import RollKind
from tableref.core.moments import afflict
from tableref.core.play import Bar
from tableref.core.text import Text
from tableref.core.timers import Moment
from tableref.rulesets.gurps.basics.body_tags import UNCONSCIOUSNESS_TAG
from tableref.rulesets.gurps.basics.mobility import Barred, Intent, bar_to_maneuver
from tableref.rulesets.gurps.basics.penalties import NOT_COWARDICE
from tableref.rulesets.gurps.basics.skills import attribute, score_for
from tableref.rulesets.gurps.basics.success import success_alone, success_roll
from tableref.rulesets.gurps.fright.conditions import FRIGHT_STUN
from tableref.rulesets.gurps.harm.aftermath import WOUNDED
from tableref.rulesets.gurps.harm.death import DEATH, death_check
from tableref.rulesets.gurps.harm.hit import Harm, Suffered
from tableref.rulesets.gurps.harm.immunity import Exposure, can_die_of
from tableref.rulesets.gurps.harm.inflicting import lift
from tableref.rulesets.gurps.harm.severity import shock_multiplier
from tableref.rulesets.gurps.ranged.declaring import bar_to_shot
from tableref.rulesets.gurps.ranged.shot import Shot
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.resilience import (
    can_be_mentally_stunned,
    can_be_stunned,
    wounds_slow,
)
from tableref.rulesets.gurps.state.sheet import Sheet
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.turns.consciousness import CONSCIOUSNESS, stays_conscious
from tableref.rulesets.gurps.turns.maneuvers import ALL_OUT_ATTACK, TERMS
from tableref.rulesets.gurps.turns.order import in_order
from tableref.rulesets.gurps.turns.switching import Switch, declare_switch, switch_off
from tableref.rulesets.gurps.turns.upkeep import without

_SELF_CONTROL_NUMBERS = range(6, 16)

BERSERK = GURPS.trait(
    "berserk",
    Text("Berserk", "Берсерк"),
    "B124",
    does=Text(
        "Its level is the self-control number. Rolls against it, or gains the effect `rage`, after"
        " injury over HP/4 in one second. Concentrate and a Will roll bring the rage at will.",
        "Уровень равен числу самоконтроля. После ранений больше HP/4 за секунду делает бросок"
        " против него, иначе получает эффект `rage`. Концентрация и бросок Воли вызывают ярость по"
        " желанию.",
    ),
    levels=_SELF_CONTROL_NUMBERS,
    also_called=("Берсеркер",),
)
BATTLE_RAGE = GURPS.trait(
    "battle-rage",
    Text("Berserk (Battle Rage)", "Берсерк (боевая ярость)"),
    "B124",
    does=Text(
        "Is Berserk, and also rolls for it as its turn begins in the first round of a fight.",
        "Как Берсерк, но бросок делается ещё и в начале своего хода в первом раунде боя.",
    ),
    verified=False,
    includes=(BERSERK,),
    levels=_SELF_CONTROL_NUMBERS,
    also_called=("Battle Rage", "Боевая ярость"),
)
RAGE = GURPS.effect(
    "rage",
    GURPS.rule("gurps.rage", Text("Berserk rage", "Ярость берсерка"), "B124"),
    Adds(to=UNCONSCIOUSNESS_TAG, value=4),
    Adds(to="death", value=4),
    does=Text(
        "Attacks all-out or closes in, never aims, and shoots only past 20 yards. Is never"
        " stunned, and wounds bring no shock or loss of Move.",
        "Проводит тотальные атаки или сближается, не целится, стреляет только дальше 20 ярдов. Не"
        " подвержен оглушению, а раны не вызывают шока и не снижают Движение.",
    ),
    levels=NO_LEVELS,
)
PROVOKED = GURPS.effect(
    "provoked",
    GURPS.rule("gurps.provoked", Text("Provoked by wounds", "Распаление от ран"), "B124"),
    does=Text(
        "Its level is the injury that someone Berserk has taken in this second.",
        "Уровень равен ранениям, которые берсерк получил за эту секунду.",
    ),
)
FOE_DOWNED = GURPS.effect(
    "foe-downed",
    GURPS.rule(
        "gurps.foe-downed", Text("A foe is down", "Противник повержен"), "B124", verified=False
    ),
    does=Text(
        "Someone in a rage may make as many rolls to calm down as its level.",
        "Берсерк в ярости может сделать столько бросков, чтобы успокоиться, каков уровень эффекта.",
    ),
)
RAGE_SPENT = GURPS.assumed(
    "gurps.rage-ends",
    Text(
        "A rage ends with consciousness, or when time passes outside a fight",
        "Ярость проходит с потерей сознания или со временем вне боя",
    ),
)

SELF_CONTROL = RollKind(
    "self-control", Text("Self-control", "Самоконтроль"), BERSERK.rule, under=True, shared=True
)
WILL_TO_RAGE = RollKind(
    "berserk", Text("Going berserk", "Вызов ярости"), BERSERK.rule, under=True, shared=True
)

ENRAGED = Fact("berserk", Text("{name} goes berserk.", "{name} впадает в ярость."))
_AND_MORE = replace(ENRAGED, part_of=ENRAGED)
CALMED = Fact("calmed", Text("{name}'s rage ends.", "{name}: ярость проходит."))
ANGERED = Fact("provoked", Text("The wound angers {name}.", "{name} свирепеет от раны."))
MAY_CALM = Fact(
    "foe-downed",
    Text(
        "{name} has downed a foe, and may try to calm down.",
        "{name} повергает противника и может попытаться успокоиться.",
    ),
)
STILL_RAGING = Fact("still-berserk", Text("{name} rages on.", "{name} остаётся в ярости."))

# Ready and Change Posture are what it takes to get at a foe.
_OPEN = frozenset(
    {Maneuver.MOVE, Maneuver.MOVE_AND_ATTACK, Maneuver.CHANGE_POSTURE}
    | {Maneuver.READY, Maneuver.MOVE_AND_READY}
    | {maneuver for maneuver, terms in TERMS.items() if terms.rule is ALL_OUT_ATTACK}
)


@shock_multiplier.changed_by(RAGE, priority=42)
def feels_no_shock(harm: Harm, level: int, book: int) -> int:
    return 0


@can_be_stunned.changed_by(RAGE, priority=22)
@can_be_mentally_stunned.changed_by(RAGE, priority=22)
@wounds_slow.changed_by(RAGE, priority=22)
def never(who: Sheet, level: int, book: bool) -> bool:
    return False


@bar_to_maneuver.changed_by(RAGE, priority=12)
def only_attacks(intent: Intent, level: int, book: Barred | None) -> Barred | None:
    if book or intent.maneuver in _OPEN:
        return book
    # The step of an Attack that was a shot names no deed.
    shoots = intent.deed is Deed.RANGED or (
        not intent.deed and Deed.RANGED in intent.who.turn.deeds
    )
    if intent.maneuver is Maneuver.ATTACK and shoots:
        return None
    return Barred(RAGE.rule, _MUST_ATTACK(name=intent.who.name))


@bar_to_shot.changed_by(RAGE, priority=12)
def only_at_far_foes(shot: Shot, level: int, book: Bar | None) -> Bar | None:
    return book or (Bar(RAGE.rule, _TOO_NEAR(name=shot.who.name)) if shot.yards <= 20 else None)


@WOUNDED.then_for(BERSERK, priority=52, rolls=[SELF_CONTROL])
def is_provoked(play: Play, suffered: Suffered, level: int) -> None:
    who = play[suffered.who.id]
    lost, earlier = suffered.who.current_hp - who.current_hp, PROVOKED.level(who)
    if who.senseless:
        _pass_out_of_it(play, who)
    elif lost > 0 and not RAGE.level(who):
        so_far = min(ANY_LEVEL[-1], earlier + lost)
        if 4 * earlier <= who.hp < 4 * (earlier + lost) and not _keeps_control(play, who):
            _enrage(play, who.id)
        else:
            afflict(play, who.id, PROVOKED, seconds=1, level=so_far, fact=ANGERED)


@BATTLE_RAGE.at(Moment.TURN_BEGINS, priority=12, rolls=[SELF_CONTROL])
def as_a_fight_begins(play: Play, id: str, level: int, turns: int) -> None:
    who = play[id]
    calm = who.place and who.place.round == 1 and not who.helpless and not RAGE.level(who)
    if calm and not _keeps_control(play, who):
        _enrage(play, id)


@WOUNDED.then(priority=62)
def downs_a_foe(play: Play, suffered: Suffered) -> None:
    id, foe = suffered.harm.blow.hit.attacker, suffered.who
    if id is None or id not in play or not RAGE.level(play[id]):
        return
    if id != foe.id and play[foe.id].helpless and not foe.helpless:
        tries = min(ANY_LEVEL[-1], FOE_DOWNED.level(play[id]) + 1)
        afflict(play, id, FOE_DOWNED, level=tries, fact=MAY_CALM)


@RAGE.at(Moment.TIME_PASSES, priority=2, rolls=[CONSCIOUSNESS, DEATH])
def burns_out(play: Play, id: str, level: int, seconds: int) -> None:
    who = play[id]
    if who.senseless or seconds > 1:
        _pass_out_of_it(play, who)
    elif any(effect.id == RAGE.id and effect.seconds == 1 for effect in who.effects):
        _calm(play, id)


def _pass_out_of_it(play: Play, who: Combatant) -> None:
    if RAGE.level(who):
        play.note(RAGE_SPENT, RAGE_SPENT.title)
        _calm(play, who.id)


def _keeps_control(play: Play, who: Combatant) -> bool:
    score = play.tally(
        SELF_CONTROL, who.id, BERSERK.level(who), SELF_CONTROL.label, tags=(NOT_COWARDICE,)
    )
    return success_roll(play, score, success_alone).succeeded


def _enrage(play: Play, id: str) -> None:
    afflict(play, id, RAGE, fact=ENRAGED)
    switch_off(play, id, _AND_MORE, PROVOKED)
    who = play[id]
    clear = without(who, Condition.STUNNED, Condition.MENTALLY_STUNNED)
    play.emit(_AND_MORE, id, shock=0, conditions=clear, stun_penalty=0, surprise=None)
    play.emit(_AND_MORE, id, aim=None, wait=None)
    if FRIGHT_STUN.level(who):
        lift(play, id, FRIGHT_STUN)


def _calm(play: Play, id: str) -> None:
    """The wounds tell at once, with no bonus."""
    switch_off(play, id, CALMED, RAGE, FOE_DOWNED)
    who = play[id]
    if who.current_hp <= -who.hp and not who.dead and can_die_of(Exposure(who, frozenset())):
        death_check(play, id)
    if play[id].fading and not play[id].senseless:
        stays_conscious(play, id)


def _at_will(play: Play, id: str) -> None:
    who = play[id]
    if RAGE.level(who):
        _try_to_calm(play, who)
        return
    score = score_for(play, WILL_TO_RAGE, who, attribute(who, Attribute.WILL))
    if success_roll(play, score, success_alone).succeeded:
        _enrage(play, id)


def _try_to_calm(play: Play, who: Combatant) -> None:
    tries = FOE_DOWNED.level(who)
    if not tries and in_order(play):
        raise Illegal(RAGE.rule, _NOT_YET(name=who.name), "action.switch", _AFTER_A_FOE)
    if _keeps_control(play, who):
        _calm(play, who.id)
        if play[who.id].helpless:
            raise CutShort(_COLLAPSES(name=who.name), {Maneuver: Maneuver.DO_NOTHING})
        return
    if tries > 1:
        afflict(play, who.id, FOE_DOWNED, level=tries - 1, fact=STILL_RAGING)
    else:
        switch_off(play, who.id, STILL_RAGING, FOE_DOWNED)
    raise CutShort(_RAGES_ON(name=who.name), {Maneuver: Maneuver.DO_NOTHING})


declare_switch(
    Switch(BERSERK, lambda who: None if RAGE.level(who) else Maneuver.CONCENTRATE, _at_will),
    WILL_TO_RAGE,
    SELF_CONTROL,
    CONSCIOUSNESS,
    DEATH,
)

_MUST_ATTACK = Text(
    "{name} is berserk, and must make an All-Out Attack or close with a foe.",
    "{name} в ярости: нужно провести тотальную атаку или сблизиться с противником.",
)
_TOO_NEAR = Text(
    "{name} is berserk, and must close with a foe within 20 yards.",
    "{name} в ярости: с противником в пределах 20 ярдов нужно сблизиться, а не стрелять.",
)
_NOT_YET = Text("{name} cannot calm down yet.", "{name} пока не может успокоиться.")
_AFTER_A_FOE = Text(
    "one try after each foe that they down, or after `end-combat`",
    "по попытке за каждого поверженного противника либо после `end-combat`",
)
_RAGES_ON = Text(
    "{name} rages on, and has still to choose a maneuver.",
    "{name} остаётся в ярости; манёвр ещё не выбран.",
)
_COLLAPSES = Text(
    "{name} calms down, and collapses from their wounds.", "{name} успокаивается и падает от ран."
)
