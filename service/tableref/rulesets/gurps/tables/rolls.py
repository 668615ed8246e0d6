"""Tables of success rolls, training, and who acts first."""

import re
from collections.abc import Iterator

from tableref.core.tables import Cell, Column, ColumnType, Row, keyed_table
from tableref.core.tally import total
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.holds import wrestling_bonus
from tableref.rulesets.gurps.basics.named_skills import UNTRAINED
from tableref.rulesets.gurps.basics.skill_defaults import DEFAULTS
from tableref.rulesets.gurps.basics.skills import ATTRIBUTE_WORDS, load_penalty
from tableref.rulesets.gurps.initiative import surprise
from tableref.rulesets.gurps.initiative.surprise import LEADERSHIP, SMARTER
from tableref.rulesets.gurps.initiative.who_acts_first import (
    AGAINST_A_READY_WEAPON,
    DRAW_MODIFIERS,
    WHO_DRAWS_FIRST,
)
from tableref.rulesets.gurps.melee.weapon_choice import TRAINING, UNARMED_COMBAT
from tableref.rulesets.gurps.ruleset import GURPS, Rulebook
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.skill_names import skill_title
from tableref.rulesets.gurps.state.traits import Attribute
from tableref.rulesets.gurps.tables.columns import ID, NAME, declare_list, declare_scale, whole
from tableref.rulesets.gurps.traits.reflexes import COMBAT_REFLEXES
from tableref.rulesets.gurps.turns.recovery import MENTAL_STUN, SURPRISE

_DRAWS = (
    *((id, modifier.label, value) for id, (value, modifier) in DRAW_MODIFIERS.items()),
    (
        "AGAINST_A_READY_WEAPON",
        Text("Fast-Draw against a ready weapon", "Выхватывание против оружия наготове"),
        AGAINST_A_READY_WEAPON,
    ),
)
_SURPRISES = (
    (
        "LEADER_HAS_REFLEXES",
        Text("Initiative: the leader has Combat Reflexes", "Инициатива: Боевые рефлексы у лидера"),
        COMBAT_REFLEXES.adds_to(surprise.LEADERS_INITIATIVE),
        COMBAT_REFLEXES.rule,
    ),
    (
        "MEMBER_HAS_REFLEXES",
        Text("Initiative: only another has them", "Инициатива: Боевые рефлексы не у лидера"),
        COMBAT_REFLEXES.adds_to(surprise.SIDES_INITIATIVE),
        COMBAT_REFLEXES.rule,
    ),
    (
        "SMARTER",
        Text("Initiative: smarter leader", "Инициатива: лидер умнее"),
        surprise.SMARTER_LEADER,
        SMARTER,
    ),
    ("TACTICS", Text("Initiative: Tactics", "Инициатива: Тактика"), surprise.TACTICS, LEADERSHIP),
    (
        "MASTER_TACTICS",
        Text(
            "Initiative: Tactics at 20, instead",
            "Инициатива: Тактика от 20, вместо обычного бонуса",
        ),
        surprise.MASTER_TACTICS,
        LEADERSHIP,
    ),
    (
        "LEADERLESS",
        Text("Initiative: no leader", "Инициатива: нет лидера"),
        surprise.LEADERLESS,
        LEADERSHIP,
    ),
    (
        "RECOVERY_WITH_REFLEXES",
        Text("Recovery: Combat Reflexes", "Выход из замешательства: Боевые рефлексы"),
        COMBAT_REFLEXES.adds_to(MENTAL_STUN),
        COMBAT_REFLEXES.rule,
    ),
)


def _training(book: Rulebook, lead: int) -> tuple[Cell, ...]:
    skills = [{"name": "Wrestling", "level": 10 + lead}]
    wrestler = Combatant.model_validate({"id": "wrestler", "dx": 10, "skills": skills})
    blows = (
        sum(lead >= least for least in TRAINING[skill])
        for skill in ("Boxing", "Brawling", "Karate")
    )
    return (*blows, total(wrestling_bonus(book, wrestler)))


def _default_rows(book: Rulebook) -> Iterator[Row]:
    for skill, (source, penalty) in sorted(DEFAULTS, key=lambda entry: entry[0]):
        base = ATTRIBUTE_WORDS[source] if isinstance(source, Attribute) else skill_title(source)
        id = "_".join(re.findall("[A-Z]+", f"{skill} from {source}".upper()))
        yield Row((id, skill_title(skill), base, penalty, load_penalty(skill, 1)))


def _surprise_rows(book: Rulebook) -> Iterator[Row]:
    return (Row((id, name, value), rule) for id, name, value, rule in _SURPRISES)


declare_scale(
    "unarmed-training",
    Text("Bonuses for unarmed skills", "Бонусы за навыки боя без оружия"),
    UNARMED_COMBAT,
    (
        whole("overDx", Text("Skill above DX", "Навык выше DX на")),
        whole("boxing", Text("Boxing: damage a die", "Бокс: повреждения за кубик")),
        whole("brawling", Text("Brawling: damage a die", "Драка: повреждения за кубик")),
        whole("karate", Text("Karate: damage a die", "Карате: повреждения за кубик")),
        whole("wrestling", Text("Wrestling: ST in a grapple", "Борьба: ST в захвате")),
    ),
    range(-1, 3),
    _training,
    least=-9,
    most=50,
)
declare_list(
    "who-draws-first", WHO_DRAWS_FIRST.title, WHO_DRAWS_FIRST, lambda book: map(Row, _DRAWS)
)
GURPS.table(
    keyed_table(
        "skill-defaults",
        Text("Skill defaults", "Навыки по умолчанию"),
        UNTRAINED,
        (
            ID,
            NAME,
            Column("source", Text("Defaults from", "По умолчанию от"), ColumnType.TEXT),
            whole("penalty", Text("Penalty", "Штраф")),
            whole("encumbrance", Text("Each level of encumbrance", "За уровень нагрузки")),
        ),
        _default_rows,
    )
)
declare_list("surprise", SURPRISE.title, SURPRISE, _surprise_rows)
