"""Settling what is cast, on whom, with how much energy and for how long."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, floor

from tableref.core.combatant import MOST_SECONDS
from tableref.core.errors import Code, Illegal, Invalid, Refusal, one_of
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.view import Look, Surroundings, are_joined, view_of
from tableref.rulesets.gurps.magic.casters import base_skill, counted_magery, magery, title_of
from tableref.rulesets.gurps.magic.casting import CASTING_SPELLS, Casting
from tableref.rulesets.gurps.magic.energy import ENERGY_COST, full_cost, time_multiple_at
from tableref.rulesets.gurps.magic.known import result_of, usual_cost
from tableref.rulesets.gurps.magic.missiles import energy_a_second
from tableref.rulesets.gurps.magic.modifiers import DISTANCE, goes_by_the_yard
from tableref.rulesets.gurps.magic.running import MAINTAINING
from tableref.rulesets.gurps.magic.taking_effect import prepare, wants_a_subject
from tableref.rulesets.gurps.notation.spell_words import in_both_languages
from tableref.rulesets.gurps.notation.spells import SpellClass
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.held_spell import MOST_ENERGY
from tableref.rulesets.gurps.state.magic import SpellChoices, SpellOn
from tableref.rulesets.gurps.state.spell_result import Ended
from tableref.rulesets.gurps.state.spells import Spell

AREA_SPELLS = GURPS.rule("gurps.area-spell", Text("Area spells", "Областные заклинания"), "B239")
SHORTEST_TIME = GURPS.assumed(
    "gurps.unknown-casting-time",
    Text(
        "A spell with no single casting time takes its shortest, or 1 second",
        "Заклинание без точного времени творится за наименьшее из указанных или за 1 секунду",
    ),
)


def settle(play: Play, who: Combatant, spell: Spell, given: SpellChoices) -> Casting:
    """A Missile or Melee spell has no subject until it is thrown or struck with."""
    casting = Casting(
        who,
        spell,
        mana=given.mana or play.settings.mana,
        hp=given.hp,
        fp=given.fp,
        resistance=given.resistance,
        duration=given.duration or (spell.duration.fixed if spell.duration else None),
    )
    if not casting.on_an_area and (given.radius or given.targets):
        field = "action.radius" if given.radius else "action.targets"
        raise Illegal(AREA_SPELLS, _NO_AREA(spell=title_of(spell)), field)
    if not casting.is_held:
        casting = _aimed(play, casting, given)
    fixed = spell.cost.fixed if spell.cost else None
    energy = given.energy if given.energy is not None else None if fixed is None else ceil(fixed)
    casting = prepare(play, replace(casting, energy=energy or 0))
    if casting.energy == (energy or 0):  # Otherwise the spell has set its own cost.
        _require_energy(play, casting, energy)
    _require_maintenance(spell, given)
    return casting


def _aimed(play: Play, casting: Casting, given: SpellChoices) -> Casting:
    who, spell = casting.who, casting.spell
    subjects = tuple(dict.fromkeys(filter(None, (given.target, *given.targets))))
    if not subjects and given.distance is None and wants_a_subject(spell):
        subjects = (who.id,)
    yards = given.distance.yards if given.distance else Fraction(0)
    unseen = given.unseen
    if yards and not unseen:
        subject = play[subjects[0]] if subjects and not casting.on_an_area else None
        touching = subject is not None and are_joined(who, subject)
        view = view_of(Look(who, subject, Surroundings(), touching=touching))
        unseen = not (touching or view.seen or view.sense)
    return replace(
        casting,
        subjects=subjects,
        yards=yards,
        unseen=unseen,
        radius=given.radius or 1 if casting.on_an_area else None,
        against=_spell_aimed_at(play, who.id, spell, given),
    )


def _spell_aimed_at(
    play: Play, id: str, spell: Spell, given: SpellChoices
) -> tuple[str, SpellOn] | None:
    """One that the target bears, or else has cast. With no target, one of the caster's own."""
    result, resistance = result_of(spell), spell.resistance
    if not (resistance and resistance.by_spell) and not (result and result.ends is Ended.SPELL):
        if given.against:
            raise Invalid(_NOT_AT_A_SPELL(spell=title_of(spell)), "action.against")
        return None
    running = [
        (who.id, on)
        for who in play.everyone
        for on in who.magic_now.on
        if given.against in (None, on.spell) and (given.target or (given.against and who.id == id))
    ]
    if given.target:
        borne = [(by, on) for by, on in running if given.target in on.subjects]
        running = borne or [(by, on) for by, on in running if by == given.target]
    if len({(on.spell, on.subjects) for _, on in running}) > 1:
        raise Refusal(Code.MISSING_FIELD, _WHICH_SPELL, field="action.against")
    if given.against and not running:
        raise Invalid(_NO_SUCH_SPELL(spell=given.against), "action.against")
    return max(running, key=lambda found: found[1].energy, default=None)


def _require_energy(play: Play, casting: Casting, energy: int | None) -> None:
    """A missile's limit is for each second, and the rules of missiles hold it to that."""
    spell, cost = casting.spell, casting.spell.cost
    title, is_missile = title_of(spell), SpellClass.MISSILE in spell.classes
    if (usual := usual_cost(spell)) and cost and energy != ceil(cost.fixed or 0):
        spell, cost = spell.but(cost=usual), usual
    allowed, accepted = _allowed(play, casting.who, spell)
    if energy is None:
        words = (
            _HOW_MUCH(spell=title, cost=in_both_languages(cost)) if cost else _NO_COST(spell=title)
        )
        raise Refusal(Code.MISSING_FIELD, words, field="action.energy", accepted=accepted)
    if energy not in allowed:
        why = _WRONG_ENERGY(spell=title, cost=in_both_languages(cost), energy=energy)
        raise Illegal(ENERGY_COST, why, "action.energy", accepted)
    if cost and cost.fixed is not None and energy > ceil(cost.fixed) and not is_missile:
        play.note(
            ENERGY_COST,
            _ABOVE_THE_LISTED_COST,
            casting.caster,
            cost=in_both_languages(cost),
            energy=energy,
        )


def _allowed(play: Play, who: Combatant, spell: Spell) -> tuple[range | tuple[int, ...], Words]:
    cost, is_missile = spell.cost, SpellClass.MISSILE in spell.classes
    if cost is None or cost.least is None:
        return range(MOST_ENERGY + 1), _ANY_ENERGY
    least = ceil(cost.least)
    if cost.choices:
        return cost.choices, one_of([str(choice) for choice in cost.choices])
    if cost.unit and least > 1:
        return range(least, MOST_ENERGY + 1, least), _MULTIPLE(each=least)
    if is_missile and cost.most is None:
        most = energy_a_second(spell, magery(who))
        return range(least, MOST_ENERGY + 1), _EACH_SECOND(least=least, most=most)
    if is_missile or cost.fixed is not None or not (cost.most or cost.magery_times):
        return range(least, MOST_ENERGY + 1), _AT_LEAST(least=least)
    if cost.most is None:
        most = cost.magery_times * counted_magery(play, who)
    else:
        most = max(floor(cost.most), least * (magery(who) or 0))
    return range(least, most + 1), _FROM_TO(least=least, most=most) if most >= least else _MAGERY


def _require_maintenance(spell: Spell, given: SpellChoices) -> None:
    upkeep, title = spell.upkeep, title_of(spell)
    is_open = upkeep is not None and upkeep.share is None and upkeep.amount is None
    if given.maintain and upkeep is None:
        raise Illegal(MAINTAINING, NOT_MAINTAINABLE(spell=title), "action.maintain")
    if given.maintenance is not None and not is_open:
        raise Invalid(_HAS_ITS_OWN(spell=title), "action.maintenance")
    if given.maintain and is_open and given.maintenance is None:
        raise Refusal(Code.MISSING_FIELD, _WHAT_UPKEEP(spell=title), field="action.maintenance")


def casting_time(play: Play, casting: Casting, given: int | None) -> int:
    """The seconds of concentration, for any spell but a missile."""
    time, title = casting.spell.time, title_of(casting.spell)
    if casting.only_blocks:
        return 1
    by_energy = _seconds_by_energy(play, casting)
    least = by_energy or (time and time.least)
    if given and least and given < least:
        why = _TOO_QUICK(spell=title, time=in_both_languages(time))
        raise Illegal(CASTING_SPELLS, why, "action.seconds", _AT_LEAST(least=least))
    if not given and time and not time.fixed and not by_energy:
        play.note(
            SHORTEST_TIME,
            _SHORTEST,
            casting.caster,
            time=in_both_languages(time),
            seconds=least or 1,
        )
    multiple = time_multiple_at(base_skill(casting.spell, casting.mana))
    if SpellClass.MISSILE in casting.spell.classes:
        multiple = max(Fraction(1), multiple)
    return min(MOST_SECONDS, ceil((given or least or 1) * multiple))


def _seconds_by_energy(play: Play, casting: Casting) -> int:
    """For `sec=cost`, and for a time of `1-5 sec` beside a cost of `1-5`. Otherwise 0."""
    time, cost = casting.spell.time, casting.spell.cost
    if time and cost and time.most and not time.fixed:
        return casting.energy if cost.least == time.least and cost.most == time.most else 0
    return time.per_energy * full_cost(play, casting) if time else 0


def note_the_ground(play: Play, casting: Casting, given: SpellChoices) -> None:
    """Say what was taken for granted about the distance, or given and not counted."""
    if casting.radius:
        hexes = 3 * casting.radius * (casting.radius - 1) + 1
        play.note(AREA_SPELLS, _AREA, radius=casting.radius, hexes=hexes)
    if goes_by_the_yard(casting):
        if given.distance is None and set(casting.subjects) - {casting.caster}:
            play.note(DISTANCE, _TOUCHING)
    elif not casting.informs and (casting.yards or casting.unseen):
        play.note(DISTANCE, _OWN_RANGE)


NOT_MAINTAINABLE = Text("{spell} cannot be maintained.", "«{spell}» нельзя поддерживать.")
_WHAT_UPKEEP = Text(
    "{spell} has no figure for its maintenance. Give `maintenance` as it is cast.",
    "У заклинания «{spell}» нет числа для поддержания. Укажите `maintenance` при сотворении.",
)
_HAS_ITS_OWN = Text(
    "The entry for {spell} settles its maintenance. Leave this out.",
    "Поддержание заклинания «{spell}» задано в его описании. Уберите это поле.",
)
_NO_AREA = Text(
    "{spell} is no Area spell, so it has one `target` and no radius.",
    "«{spell}» — не областное заклинание: у него одна цель (`target`) и нет радиуса.",
)
_NOT_AT_A_SPELL = Text(
    "{spell} is not cast at another spell.", "«{spell}» не направляют против других заклинаний."
)
_WHICH_SPELL = Text(
    "Several spells could be meant. Give the id of one in `against`, and its subject in `target`.",
    "Подходит несколько заклинаний. Укажите id нужного в `against`, а его объект — в `target`.",
)
_NO_SUCH_SPELL = Text(
    'No spell "{spell}" is running there. Name its subject or its caster in `target`.',
    "Заклинание «{spell}» там не действует. Укажите в `target` его объект или заклинателя.",
)
_HOW_MUCH = Text(
    'The cost of {spell} is "{cost}". Give `energy`.',
    "Стоимость заклинания «{spell}» — «{cost}». Укажите `energy`.",
)
_NO_COST = Text(
    "{spell} has no `cost`. Give `energy`.",
    "У заклинания «{spell}» не указана стоимость. Укажите `energy`.",
)
_WRONG_ENERGY = Text(
    'The cost of {spell} is "{cost}", so it cannot be cast with {energy} energy.',
    "Стоимость заклинания «{spell}» — «{cost}», поэтому вложить {energy} ед. энергии нельзя.",
)
_ABOVE_THE_LISTED_COST = Text(
    'The listed cost is "{cost}", and {energy} is put in as declared.',
    "Обычная стоимость — «{cost}», но вложено {energy}, как заявлено.",
).about("actor", "energy")
_ANY_ENERGY = Text(
    "the cost by the spell's description, before size, area and skill change it",
    "стоимость по описанию заклинания, без учёта размера, области и навыка",
)
_MULTIPLE = Text("a multiple of {each}", "число, кратное {each}")
_AT_LEAST = Text("{least} or more", "не меньше {least}")
_FROM_TO = Text("from {least} to {most}", "от {least} до {most}")
_EACH_SECOND = Text(
    "from {least} to {most} for each second of building it, for up to 3 seconds",
    "от {least} до {most} за каждую секунду наращивания, не дольше 3 секунд",
)
_MAGERY = Text("a caster with more Magery", "заклинатель с более высокой Магичностью")
_TOO_QUICK = Text(
    'The casting time of {spell} is "{time}".', "Время сотворения заклинания «{spell}» — «{time}»."
)
_SHORTEST = Text(
    'The casting time "{time}" counts as {seconds:second|seconds}. Give `seconds` for another.',
    "Время сотворения «{time}» считается за {seconds:секунду|секунды|секунд}. Другое укажите в"
    " `seconds`.",
).about("actor", "seconds")
_AREA = (
    Text(
        "A radius of {radius:yard|yards} covers {hexes:hex|hexes}.",
        "Радиус {radius:ярд|ярда|ярдов} накрывает {hexes:гекс|гекса|гексов}.",
    )
    .in_plain_sight("radius", "hexes")
    .in_plain_sight()
)
_TOUCHING = Text(
    "No `distance` is given, so the caster counts as touching.",
    "Расстояние не указано, поэтому считается, что заклинатель касается цели.",
).in_plain_sight()
_OWN_RANGE = Text(
    "A spell of this class has its own rules for range and sight, which are left to the GM.",
    "У заклинаний этого класса свои правила дальности и видимости; их применяет ведущий.",
).in_plain_sight()
