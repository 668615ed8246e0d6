"""Rolling whatever a caller names: a skill, its default, an attribute or a sense."""

from tableref.core.errors import Code, Illegal, Refusal, Unknown, nearest
from tableref.core.skill import SkillOrLevel
from tableref.core.tally import NamedModifier
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.named_skills import UNTRAINED, SkillUse, default_uses
from tableref.rulesets.gurps.basics.skill_defaults import DX_SERVES, NO_DEFAULT, defaults_of
from tableref.rulesets.gurps.basics.skills import (
    ENCUMBERED_SKILL,
    FRIGHT_CHECK,
    HEARING_SENSE,
    SENSES,
    VISION,
    Ability,
    find_ability,
    known_skills,
    specialties,
)
from tableref.rulesets.gurps.basics.visibility import can_see
from tableref.rulesets.gurps.basics.voice import require_a_voice
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import Condition
from tableref.rulesets.gurps.state.skill_names import read_skill_name, skill_title
from tableref.rulesets.gurps.state.traits import Attribute

SENSE_ROLL = GURPS.rule("gurps.sense-roll", Text("Sense roll", "Проверка чувства"), "B358")

LOAD_ON_TECHNIQUE = NamedModifier(ENCUMBERED_SKILL)

_HINDERED_STYLES = ("Judo", "Karate")
_TAUGHT_BY = {
    "Arm Lock": ("Wrestling", "Judo"),
    "Choke Hold": ("Wrestling", "Judo"),
    "Kicking": ("Brawling", "Karate"),
    "Push Kick": ("Brawling", "Karate"),
    "Sweep": ("Brawling", "Sumo Wrestling", "Wrestling", "Judo", "Karate"),
}


def ways_to_roll(
    play: Play, who: Combatant | None, wanted: SkillOrLevel, field: str, *, deliberate: bool = True
) -> list[SkillUse]:
    """For `best_use`. It refuses a sense that is lost, and a deliberate use of a lost voice."""
    if who is None or wanted.name is None:
        return [SkillUse(find_ability(who, wanted, field))]
    if deliberate:
        require_a_voice(who, wanted.name, field)
    try:
        ability = find_ability(who, wanted, field)
    except Unknown as unknown:
        skill = read_skill_name(wanted.name)
        general = [s for s in specialties(who, skill.base) if not _specialty(s)]
        if not general:
            return _by_default(play, who, wanted.name, unknown)
        ability = general[0]
    _require_the_sense(who, ability, field)
    load = -who.encumbrance.level if _rests_on_judo_or_karate(who, ability) else None
    return [SkillUse(ability, tuple(LOAD_ON_TECHNIQUE.lines(play.book, who, load)))]


def _specialty(ability: Ability) -> str | None:
    return read_skill_name(ability.name or "").specialty


def _rests_on_judo_or_karate(who: Combatant, ability: Ability) -> bool:
    """A technique that does not name its skill rests on the best of those that teach it."""
    technique = read_skill_name(ability.name or "")
    if technique.specialty:
        return technique.specialty in _HINDERED_STYLES and ability.attribute is Attribute.DX
    teachers = known_skills(who, *_TAUGHT_BY.get(technique.base, ()))
    return bool(teachers) and max(teachers, key=lambda one: one.level).name in _HINDERED_STYLES


def _require_the_sense(who: Combatant, ability: Ability, field: str) -> None:
    if ability.name in SENSES and who.senseless:
        raise Illegal(SENSE_ROLL, _SENSELESS(name=who.name), field, _SOMEONE_AWAKE)
    if ability.name == VISION and not can_see(who):
        raise Illegal(SENSE_ROLL, _BLIND(name=who.name), field, _ANOTHER_SENSE)
    if ability.name == HEARING_SENSE and Condition.DEAFENED in who.conditions:
        raise Illegal(SENSE_ROLL, _DEAF(name=who.name), field, _ANOTHER_SENSE)


def _by_default(play: Play, who: Combatant, name: str, unknown: Refusal) -> list[SkillUse]:
    skill = read_skill_name(name)
    if ways := default_uses(play.book, who, name):
        if others := specialties(who, skill.base):
            play.note(UNTRAINED, _OTHER_SPECIALTIES, who.id, skills=[a.label for a in others])
        return ways
    if skill.attribute is None:
        unknown.suggestion = unknown.suggestion or nearest(name, GURPS.effects.skills)
        unknown.accepted = _OR_A_DEFAULT(names=unknown.accepted)
        raise unknown
    why = _HAS_NO_DEFAULT if skill.base in NO_DEFAULT else _DEFAULT_NOT_KNOWN
    advice = _DX_INSTEAD if skill.base in DX_SERVES else _GIVE_IT
    if skill.base == FRIGHT_CHECK:
        why, advice = _NOT_ON_THE_SHEET, _WILL_INSTEAD
    words = why(name=who.name, skill=skill.title)
    if sources := [skill_title(default.source) for default in defaults_of(name)]:
        words = _ONLY_FROM_SKILLS(name=who.name, skill=skill.title, sources=sources)
    raise Refusal(Code.UNKNOWN_NAME, words, field=unknown.field, accepted=advice)


_BLIND = Text("{name} cannot see, and gets no roll.", "{name} не видит, бросок невозможен.")
_DEAF = Text("{name} cannot hear, and gets no roll.", "{name} не слышит, бросок невозможен.")
_SENSELESS = Text(
    "{name} is unconscious, and notices nothing.", "{name} без сознания и ничего не замечает."
)
_SOMEONE_AWAKE = Text("someone who is conscious", "участник в сознании")
_ANOTHER_SENSE = Text("another sense", "другое чувство")
_OTHER_SPECIALTIES = Text(
    "Any default from another specialty is left to the GM: {skills}.",
    "Уровень по умолчанию от другой специализации определяет ведущий: {skills}.",
)
_OR_A_DEFAULT = Text(
    'a level, a skill from the table "skill-defaults", or one of {names}',
    "уровень, навык из таблицы «skill-defaults» либо одно из: {names}",
)
_HAS_NO_DEFAULT = Text(
    "{name} has not learned {skill}, which has no default.",
    "{name} не владеет навыком «{skill}», а уровня по умолчанию у него нет.",
)
_DEFAULT_NOT_KNOWN = Text(
    "{name} has not learned {skill}, and no default for it is known here.",
    "{name} не владеет навыком «{skill}», а его уровень по умолчанию здесь неизвестен.",
)
_ONLY_FROM_SKILLS = Text(
    "{name} has not learned {skill}, nor a skill that it defaults from: {sources}.",
    "{name} не владеет ни навыком «{skill}», ни теми, что дают ему уровень по умолчанию"
    " ({sources}).",
)
_NOT_ON_THE_SHEET = Text(
    "{name} has no {skill} among their `attributes`.", "{name}: в `attributes` нет «{skill}»."
)
_GIVE_IT = Text(
    "a level, or this name once the skill is in the combatant's `skills`",
    "уровень либо это же название, если добавить навык в `skills` участника",
)
_DX_INSTEAD = Text(
    "DX, at which anyone can punch, grapple or jump",
    "DX, так как бить, хватать и прыгать можно и без навыка",
)
_WILL_INSTEAD = Text(
    "this name once it is added there, or Will as a resistance roll",
    "это же название, если добавить его туда, либо Воля как бросок сопротивления",
)
