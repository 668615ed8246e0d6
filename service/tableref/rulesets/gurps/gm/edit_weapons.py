"""The GM's changes to single weapons."""

from typing import Annotated

from tableref.core.editing import not_there
from tableref.core.errors import Invalid
from tableref.core.model import (
    Flag,
    Id,
    Model,
    Whole,
)
from tableref.core.skill import SkillOrLevel
from tableref.core.text import Text
from tableref.rulesets.gurps.basics.weapons import find_weapon
from tableref.rulesets.gurps.notation.damage import Damage
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.weapon import MOST_FUSE, MOST_SPARE, Readiness, Weapon


class WeaponEdit(Model):
    """A change to a weapon, in all its modes. Its skill and damage change only in the one named."""

    id: Id
    """Which weapon.
    ru: ID | Какое оружие."""
    skill: SkillOrLevel | None = None
    """The level that this mode is used at, or the name of the combatant's skill.
    ru: Навык | Уровень владения этим режимом или название навыка участника."""
    damage: Damage | None = None
    """The damage of this mode, as for one whose sheet gives none that can be read.
    ru: Повреждения | Повреждения этого режима, например если на листе их не удалось прочесть."""
    readiness: Readiness | None = None
    """Where it is now.
    ru: Готовность | Где оно теперь."""
    loaded: Annotated[int, Whole(0, MOST_SHOTS)] | None = None
    """The rounds in it now.
    ru: Заряжено | Сколько в нём сейчас зарядов."""
    spare: Annotated[int, Whole(0, MOST_SPARE)] | None = None
    """The rounds carried for it now, or how many more like it if it is thrown.
    ru: Запас | Сколько теперь запасных зарядов, а для метательного оружия — таких же при себе."""
    rated_st: Annotated[int, Whole(1, 100_000)] | None = None
    """The ST of a bow or crossbow itself.
    ru: Собственная ST | ST самого лука или арбалета."""
    malf: Annotated[int, Whole(3, 19)] | None = None
    """The attack roll from which it malfunctions.
    ru: Порог отказа | При таком или большем броске атаки оружие отказывает."""
    fuse: Annotated[int, Whole(0, MOST_FUSE)] | None = None
    """The seconds that its fuse burns.
    ru: Запал | Сколько секунд горит запал."""
    fixed: Flag = False
    """Whether any malfunction is over.
    ru: Исправно | Отказ оружия устранён."""


def edited_weapons(
    who: Combatant, edits: tuple[WeaponEdit, ...], removed: tuple[str, ...]
) -> tuple[Weapon, ...]:
    weapons = who.weapons
    for place, edit in enumerate(edits):
        item = find_weapon(who, edit.id, f"action.weapons[{place}].id")
        if edit.loaded is not None and item.shots and edit.loaded > item.shots.full:
            most = _UP_TO(most=item.shots.full)
            raise Invalid(_OVER_FULL, f"action.weapons[{place}].loaded", most)
        weapons = tuple(_edited(w, item, edit) if w.is_part_of(item) else w for w in weapons)
    for place, id in enumerate(removed):
        there = [weapon.id for weapon in weapons]
        if id not in there:
            raise not_there(who, id, f"action.removeWeapons[{place}]", there, id)
        weapons = tuple(weapon for weapon in weapons if weapon.id != id)
    return weapons


def _edited(mode: Weapon, item: Weapon, edit: WeaponEdit) -> Weapon:
    for name in ("spare", "rated_st", "malf", "fuse"):
        value = getattr(edit, name)
        if value is not None and (getattr(mode, name) is not None or mode.id == item.id):
            mode = mode.but(**{name: value})
    if mode.id == item.id:
        mode = mode.but(skill=edit.skill or mode.skill, damage=edit.damage or mode.damage)
    loaded = mode.loaded
    if edit.loaded is not None and (loaded is not None or mode.id == item.id):
        loaded = min(edit.loaded, mode.shots.full) if mode.shots else edit.loaded
    return mode.but(
        readiness=edit.readiness or mode.readiness,
        loaded=loaded,
        stoppage=None if edit.fixed else mode.stoppage,
    )


_OVER_FULL = Text("The weapon does not hold so many.", "Столько в оружие не помещается.")
_UP_TO = Text("at most {most}", "не более {most}")
