"""A whole combatant, and the checks that span its parts."""

from typing import Self

from pydantic import model_validator

from tableref.core.errors import Invalid, Misfit, Unknown, require_unique
from tableref.core.text import Text
from tableref.rulesets.gurps.state.ailments import Ailing
from tableref.rulesets.gurps.state.body import HUMANOID, BodyPart, InjuryTolerance
from tableref.rulesets.gurps.state.dealings import Dealings
from tableref.rulesets.gurps.state.fright import Frightened
from tableref.rulesets.gurps.state.health import Health
from tableref.rulesets.gurps.state.magic import Spellcasting
from tableref.rulesets.gurps.state.other_traits import WithOtherTraits
from tableref.rulesets.gurps.state.recuperation import Recuperating
from tableref.rulesets.gurps.state.stance import Stance
from tableref.rulesets.gurps.state.suppression import Suppressing
from tableref.rulesets.gurps.state.vehicle import Engine, Vehicular

HIT_LOCATION = Text("hit location", "зона попадания")


class Combatant(
    Spellcasting,
    Frightened,
    Recuperating,
    Ailing,
    Suppressing,
    Vehicular,
    Dealings,
    Stance,
    Health,
    WithOtherTraits,
):
    """A character, creature or object. Whatever is left out is that of an ordinary human."""

    @property
    def parts(self) -> tuple[BodyPart, ...]:
        return self.body or (self.vehicle.parts if self.vehicle else HUMANOID)

    @property
    def tolerance(self) -> InjuryTolerance:
        """What the body is made of. A vehicle is never flesh."""
        if self.vehicle is None or self.injury_tolerance is not InjuryTolerance.LIVING:
            return self.injury_tolerance
        unpowered = self.vehicle.engine is Engine.NONE
        return InjuryTolerance.HOMOGENOUS if unpowered else InjuryTolerance.UNLIVING

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if self.current_hp > self.hp:
            raise Misfit(Invalid(_OVER_FULL, "currentHp", _AT_MOST(most=self.hp)))
        if self.current_fp > self.fp:
            raise Misfit(Invalid(_OVER_FULL, "currentFp", _AT_MOST(most=self.fp)))
        if self.weapons:
            require_unique([weapon.id for weapon in self.weapons], "weapons[{}].id")
        if self.body:
            require_unique([part.id for part in self.body], "body[{}].id")
        if self.spells:
            require_unique((spell.id for spell in self.spells), "spells[{}].id")
        for place, weapon in enumerate(self.weapons):
            if weapon.shots and (weapon.loaded or 0) > weapon.shots.full:
                most = _AT_MOST(most=weapon.shots.full)
                raise Misfit(Invalid(_OVER_FULL, f"weapons[{place}].loaded", most))
        for place, layer in enumerate(self.armor):
            if layer.locations:
                _require_known(layer.locations, self.locations, f"armor[{place}].locations")
        for field, named in (("crippled", self.crippled), ("destroyed", self.destroyed)):
            if named:
                _require_known(named, [part.id for part in self.parts], field)
        if self.vehicle and self.id in self.vehicle.aboard:
            raise Misfit(Invalid(_INSIDE_ITSELF, "vehicle", _OTHERS))
        return self


def _require_known(named: tuple[str, ...], known: list[str], field: str) -> None:
    for place, name in enumerate(named):
        if name not in known:
            raise Misfit(Unknown(HIT_LOCATION, name, known, f"{field}[{place}]"))


_OVER_FULL = Text("This is more than the maximum.", "Это больше максимума.")
_AT_MOST = Text("at most {most}", "не более {most}")
_INSIDE_ITSELF = Text(
    "A vehicle cannot be aboard itself.", "Транспорт не может ехать в себе самом."
)
_OTHERS = Text("the ids of other combatants", "id других участников")
