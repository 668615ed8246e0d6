"""A plain success roll, for anything that no other action models."""

from enum import auto
from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.errors import Code, Invalid, Refusal
from tableref.core.given_by import Anyone, GmLevel, OwnCombatant
from tableref.core.model import Choice, CombatantId, Flag, at_most
from tableref.core.record import OfActor, Outcome, record
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_alive, require_conscious
from tableref.rulesets.gurps.basics.any_skill import ways_to_roll
from tableref.rulesets.gurps.basics.body_tags import SLICK_GROUND_TAG
from tableref.rulesets.gurps.basics.complementary import (
    COMPLEMENTARY,
    Complements,
    roll_complements,
)
from tableref.rulesets.gurps.basics.penalties import (
    CONTROLLING_ONESELF,
    NOT_COWARDICE,
    SELF_CONTROL,
)
from tableref.rulesets.gurps.basics.resistance import SICKENED
from tableref.rulesets.gurps.basics.skills import FRIGHT_CHECK, VISION, require_usable, score_for
from tableref.rulesets.gurps.basics.success import (
    CHECK,
    RESULT_WORDS,
    Result,
    require_a_chance,
    success_roll,
)
from tableref.rulesets.gurps.gm.pushing import Feat, feat_lines, pay_for_feat
from tableref.rulesets.gurps.harm.aftermath import AFTERMATH_ROLLS
from tableref.rulesets.gurps.harm.fatigue import (
    SPENDING_FP,
    SpendingFp,
    require_fp,
    spend_on_a_power,
)
from tableref.rulesets.gurps.harm.riders import lines_against
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.senses.noticing import Stillness, noticing_lines
from tableref.rulesets.gurps.senses.vision import Sight
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import english_name


class CheckPurpose(Choice):
    """A self-control roll; one against Cowardice; a HT roll against a meal or a stench, on whose
    failure the nauseated vomit; or a roll to keep one's feet on slick ground."""

    SELF_CONTROL = auto()
    """ru: Самоконтроль"""
    COWARDICE = auto()
    """ru: Самоконтроль при Трусости"""
    NAUSEA = auto()
    """ru: Против тошноты"""
    SLICK_GROUND = auto()
    """ru: Скользкая опора"""


_TAGS = {
    CheckPurpose.SELF_CONTROL: (SELF_CONTROL, NOT_COWARDICE),
    CheckPurpose.COWARDICE: (SELF_CONTROL,),
    CheckPurpose.SLICK_GROUND: (SLICK_GROUND_TAG,),
}
_FORCED = (CheckPurpose.SELF_CONTROL, CheckPurpose.COWARDICE, CheckPurpose.NAUSEA)


@record
class CheckOutcome(Outcome):
    """How a success roll came out."""

    result: Result
    """The result.
    ru: Результат | Чем закончился бросок."""
    margin: OfActor[int]
    """Effective skill minus the roll."""

    odds_over = ("result",)


@GURPS.action(
    "check",
    Text("Success roll", "Бросок успеха"),
    timing=Timing.ANY_TIME,
    rolls=[COMPLEMENTARY, CHECK, AFTERMATH_ROLLS],
    example={
        "action": {"skill": 12},
        "modifiers": [{"roll": "check", "value": -2, "label": "slippery floor"}],
    },
)
class Check(Action, SpendingFp, Stillness):
    """Roll 3d against a skill or attribute. Anything that no other action models can be declared
    this way, with the GM's modifiers.
    ru: Бросок 3d против навыка или атрибута. Подходит для всего, на что нет отдельного действия."""

    any_own_level = True

    skill: GmLevel[SkillOrLevel]
    """A level, or the name of a skill, attribute or sense, in English or Russian. A skill that the
    actor lacks is rolled at its default. Shock and encumbrance apply to a named one.
    ru: Навык | Уровень либо название навыка, атрибута или чувства, по-русски или по-английски.
    Неизученный навык бросается по умолчанию. На названный действуют шок и нагрузка."""
    actor: OwnCombatant[CombatantId | None] = None
    """Who rolls. Needed only for a named skill.
    ru: Кто действует | Кто бросает. Нужен только для названного навыка."""
    forced: Anyone[Flag] = False
    """Whether it is a defense or resistance roll: one that is made even below 3, and that shock
    does not affect.
    ru: Вынужденный | Бросок защиты или сопротивления: делается даже ниже 3, и шок на него не
    влияет."""
    complementary: Anyone[Complements] = ()
    """Skills to roll first, for a modifier to this roll.
    ru: Комплементарные навыки | Навыки, которые бросаются сначала и дают модификатор к этому
    броску."""
    sight: Anyone[Sight | None] = None
    """For a Vision roll, what is looked at.
    ru: Что высматривают | Для проверки Зрения: расстояние, размер и освещение."""
    purpose: Anyone[CheckPurpose | None] = None
    """What the roll is for, where conditions and traits care.
    ru: Назначение | Для чего бросок, если это важно для состояний и черт."""
    resists: Anyone[Annotated[tuple[HarmSource, ...], at_most(20)]] = ()
    """What it resists, so that Resistant and Magic Resistance count. It is then `forced`.
    ru: Против чего | Чему сопротивляются, чтобы учесть Устойчивость и Сопротивление магии. Такой
    бросок считается вынужденным."""
    extra_effort: Anyone[Feat | None] = None
    """A try at lifting, jumping or running beyond one's limits. The skill is Will, at -1 for each
    missing FP, and it costs 1 FP.
    ru: Сверхусилие | Попытка поднять, прыгнуть или пробежать больше своего предела. Бросается Воля,
    с −1 за каждую недостающую единицу FP; стоит 1 FP."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_alive(actor)

    def resolve(self, play: Play) -> CheckOutcome:
        actor = play[self.actor] if self.actor else None
        if actor is None and (self.spend_fp or self.extra_effort):
            raise Refusal(Code.MISSING_FIELD, _WHOSE_FP, field="action.actor")
        name = english_name(self.skill.name or "")
        if self.sight and self.skill.name and name != VISION:
            raise Invalid(_NOT_VISION, "action.sight", _VISION_OR_A_LEVEL)
        deliberate = not (
            self.forced or self.resists or self.purpose in _FORCED or name == FRIGHT_CHECK
        )
        ways = ways_to_roll(play, actor, self.skill, "action.skill", deliberate=deliberate)
        lines = [
            *noticing_lines(play, actor, ways[0].ability, sight=self.sight, still=self.still),
            *lines_against(play, actor, self.resists, "action.resists"),
            *roll_complements(play, self.actor, self.complementary).lines,
        ]
        if actor and self.extra_effort:
            require_conscious(actor)
            lines += feat_lines(play, actor, self.extra_effort, ways[0].ability)
        tags = _TAGS.get(self.purpose, ()) if self.purpose else ()
        if actor and SELF_CONTROL in tags:
            lines += CONTROLLING_ONESELF.lines(play.book, actor)
        scores = (
            score_for(
                play,
                CHECK,
                actor,
                way.ability,
                [*way.lines, *lines],
                deliberate=deliberate,
                tags=tags,
            )
            for way in ways
        )
        score = max(scores, key=lambda score: score.total)
        if deliberate:
            require_usable(actor, ways[0].ability)
            require_a_chance(score)
        verdict = success_roll(play, score)
        if actor and self.extra_effort:
            play.afterwards(pay_for_feat, play, actor.id, verdict)
        if actor and self.spend_fp:
            require_conscious(actor)
            require_fp(actor, SPENDING_FP, "action.spendFp")
            play.afterwards(spend_on_a_power, play, actor.id, self.spend_fp)
        if actor and self.purpose is CheckPurpose.NAUSEA and not verdict.succeeded:
            play.afterwards(SICKENED, play, play[actor.id])
        return CheckOutcome(result=verdict.result, margin=verdict.margin)

    def summary(self, play: Play, outcome: CheckOutcome) -> Words:
        blanks = {"result": RESULT_WORDS[outcome.result], "margin": outcome.margin}
        if self.actor is None:
            return _ROLLED(**blanks)
        return _ROLLED_BY(name=play[self.actor].name, **blanks)


_WHOSE_FP = Text("Say whose FP are spent.", "Укажите, кто тратит FP.")
_NOT_VISION = Text("Only a Vision roll takes this.", "Это нужно только для проверки Зрения.")
_VISION_OR_A_LEVEL = Text(
    "`sight` with Vision or a level as the skill", "`sight` вместе со Зрением или уровнем в `skill`"
)
_ROLLED = Text("The roll is a {result} (margin {margin:+}).", "Проверка: {result} ({margin:+}).")
_ROLLED_BY = Text(
    "{name} rolls a {result} (margin {margin:+}).", "{name} делает проверку: {result} ({margin:+})."
).about("name", "margin")
