"""The GM sets a combatant's state by hand."""

from collections.abc import Container
from typing import Annotated

from tableref.core.action import Timing
from tableref.core.editing import apply_edit
from tableref.core.errors import Code, Invalid, Unknown
from tableref.core.model import (
    Flag,
    Id,
    Whole,
    at_most,
    camel,
)
from tableref.core.record import Outcome, record
from tableref.core.text import Text
from tableref.rulesets.gurps.gm.edit_fields import WholeFields
from tableref.rulesets.gurps.gm.edit_lists import ListEdits
from tableref.rulesets.gurps.gm.edit_spells import SpellEdits
from tableref.rulesets.gurps.gm.edit_weapons import WeaponEdit, edited_weapons
from tableref.rulesets.gurps.harm.courses import COURSES, NO_COURSE
from tableref.rulesets.gurps.harm.inflicting import begin
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.ailments import AilmentKind
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.health import LOWEST_POINTS, Condition
from tableref.rulesets.gurps.state.weapon import Weapon

Amount = Annotated[int, Whole(-1_000_000, 1_000_000)]


@record
class EditOutcome(Outcome):
    """What an edit changed."""

    changed: list[str]
    """The names of the fields that are now different."""
    any_change: bool
    """Whether there are any.
    ru: Есть изменения | Изменилось ли хоть что-то."""

    odds_over = ("any_change",)


@GURPS.action(
    "edit",
    Text("Edit a combatant", "Правка участника"),
    timing=Timing.GM_ONLY,
    example={
        "combatants": [{"id": "bob"}],
        "action": {"target": "bob", "currentHp": 4, "posture": "KNEELING"},
    },
)
class Edit(WholeFields, ListEdits, SpellEdits):  # type: ignore[misc]
    """Set a combatant's state outright. What is left out stays as it is. A list replaces the whole
    list, while the `add` and `remove` fields change single entries. No roll is made and no
    statistic follows another, so a new ST leaves HP alone, but points left never exceed a new
    maximum.
    ru: Прямая правка участника, без бросков. Что не указано, не меняется. Список заменяется
    целиком, а поля `add` и `remove` меняют отдельные записи."""

    hp_change: Amount = 0
    """Added to the HP left, up to the maximum. A loss brings no shock, knockdown or death check.
    ru: Изменить HP на | Прибавляется к текущим HP, не выше максимума. Потеря не вызывает шока,
    нокдауна и проверок на смерть."""
    fp_change: Amount = 0
    """The same for FP.
    ru: Изменить FP на | То же для FP."""
    weapons: Annotated[tuple[WeaponEdit, ...], at_most(200)] = ()
    """Changes to some of the weapons. The others stay.
    ru: Оружие | Изменения части оружия. Остальное не меняется."""
    add_weapons: Annotated[tuple[Weapon, ...], at_most(200)] = ()
    """Weapons that they gain.
    ru: Добавить оружие | Оружие, которое участник получает."""
    remove_weapons: Annotated[tuple[Id, ...], at_most(200)] = ()
    """The ids of weapons, or of single modes, that they lose.
    ru: Убрать оружие | Id оружия или отдельных режимов, которых участник лишается."""
    reset: Annotated[tuple[Id, ...], at_most(200)] = ()
    """The names of fields to put back to their defaults, such as `motion` or `currentHp`.
    ru: Сбросить | Названия полей, которым возвращается значение по умолчанию, например `motion`
    или `currentHp`."""
    ends_aim: Flag = False
    """Whether any aim is lost.
    ru: Сбивает прицел | Прицел теряется."""

    def resolve(self, play: Play) -> EditOutcome:
        blamed = {"weapons": "addWeapons"}
        if self.add_other_traits and self.other_traits is None:
            blamed["otherTraits"] = "addOtherTraits"
        if self.add_spells and self.spells is None:
            blamed["spells"] = "addSpells"
        changed = apply_edit(play, self.edited(play[self.target]), blamed)
        changed.sort(key=_IN_ORDER.index)
        for effect in self.add_effects:
            if COURSES.get(effect.id, NO_COURSE).runs:
                play.afterwards(begin, play, self.target, effect.id)
        return EditOutcome(changed=changed, any_change=bool(changed))

    def edited(self, who: Combatant) -> Combatant:
        given = {
            name: v for name in WholeFields.model_fields if (v := vars(self)[name]) is not None
        }
        now = who.but(**given)
        for place, name in enumerate(self.reset):
            now = _reset(now, name, f"action.reset[{place}]", given)
        now = self.edited_spells(self.edited_lists(now))
        weapons = edited_weapons(now, self.weapons, self.remove_weapons)
        now = now.but(
            weapons=(*weapons, *self.add_weapons),
            current_hp=_points(now.current_hp, now.hp, self.current_hp, self.hp_change, "hp"),
            current_fp=_points(now.current_fp, now.fp, self.current_fp, self.fp_change, "fp"),
            aim=None if self.ends_aim else now.aim,
        )
        return now.but(**{name: v for name, v in _outdated(who, now).items() if name not in given})


def _reset(who: Combatant, name: str, path: str, given: Container[str]) -> Combatant:
    if name not in _FIELDS:
        raise Unknown(_FIELD, name, _FIELDS, path, Code.UNKNOWN_FIELD)
    field = _FIELDS[name]
    if field in given:
        raise Invalid(_SET_AND_RESET(field=name), path)
    info = Combatant.model_fields[field]
    return who.but(**{field: info.get_default(call_default_factory=True, validated_data=vars(who))})


def _points(left: int, most: int, given: int | None, change: int, of: str) -> int:
    if given is None:
        return max(LOWEST_POINTS, min(most, min(left, most) + change))
    if change:
        raise Invalid(_SET_AND_CHANGED(points=of.upper()), f"action.{of}Change")
    return given


def _outdated(was: Combatant, now: Combatant) -> dict[str, object]:
    """What went with a state that the edit has ended."""
    ended = set(was.conditions) - set(now.conditions)
    cleared: dict[str, object] = {}
    if Condition.STUNNED in ended:
        others = tuple(one for one in now.ailments if one.kind is not AilmentKind.STUN)
        cleared.update(stun_penalty=0, ailments=others)
    if Condition.MENTALLY_STUNNED in ended:
        cleared["surprise"] = None
    if Condition.UNCONSCIOUS in ended:
        cleared.update(failed_to_wake=False, knocked_out=False)
    if now.current_hp != was.current_hp and not was.current_hp <= now.current_hp <= 0:
        cleared["stays_awake"] = False
    if now.crippled != was.crippled:
        cleared["recoveries"] = tuple(r for r in now.recoveries if r.location in now.crippled)
    return cleared


_FIELDS = {camel(name): name for name in Combatant.model_fields if name != "id"}
_IN_ORDER = [*map(camel, WholeFields.model_fields), "weapons"]

_FIELD = Text("field", "поле")
_SET_AND_RESET = Text("`{field}` is both given and reset.", "Поле `{field}` и задано, и сброшено.")
_SET_AND_CHANGED = Text(
    "Give either the {points} left or a change to them, not both.",
    "Укажите либо текущие {points}, либо их изменение, но не то и другое.",
)
