"""A Missile or Melee spell that has been cast and is in the caster's hand."""

from typing import Annotated

from tableref.core.model import Flag, Id, Model, Whole

MOST_ENERGY = 10_000
MOST_BUILDING = 3

Energy = Annotated[int, Whole(0, MOST_ENERGY)]


class HeldSpell(Model):
    """A Missile or Melee spell that waits to be thrown or struck with."""

    spell: Id
    """Its id in the caster's `spells`.
    ru: Заклинание | Его id в `spells` заклинателя."""
    energy: Energy = 1
    """The energy in it, before the reduction for skill.
    ru: Энергия | Вложенная энергия, без скидки за навык."""
    seconds: Annotated[int, Whole(1, MOST_BUILDING)] = 1
    """For how many seconds a missile has been built up.
    ru: Секунды | Сколько секунд снаряд наращивали."""
    free: Flag = False
    """Whether it was cast on a critical success, so that enlarging it costs nothing.
    ru: Без затрат | Сотворено с критическим успехом, и наращивать его можно даром."""
    staff: Id | None = None
    """The id of the weapon that a Melee spell charges. Without it, the hand.
    ru: Посох | Id оружия, заряженного заклинанием. По умолчанию заряжена рука."""
