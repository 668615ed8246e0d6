"""How far a player may state what an encounter tracks of a shot: aim, mounts and suppression."""

from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.claims import PlayersClaim
from tableref.rulesets.gurps.basics.held_spell import as_a_spell
from tableref.rulesets.gurps.basics.skills import specialties
from tableref.rulesets.gurps.state.stance import Aim, Posture
from tableref.rulesets.gurps.state.weapon import Readiness, Weapon


def aim_taken(claim: PlayersClaim) -> Words | None:
    aim = _aim_in_use(claim)
    if claim.value <= (aim.seconds if aim else 0):
        return None
    return _AIMED_LESS(seconds=aim.seconds) if aim else _NO_AIM


def braced_when_aiming(claim: PlayersClaim) -> Words | None:
    """A Wait has no way to say so, and with no aim it gives nothing."""
    aim = _aim_in_use(claim)
    if aim is None or aim.braced or aim.target is None:
        return None
    bipod = all(weapon.st and weapon.st.bipod for weapon in _weapons_meant(claim))
    return None if bipod and claim.actor.posture is Posture.LYING else _NOT_BRACED


def on_a_mount(claim: PlayersClaim) -> Words | None:
    who = claim.actor
    aboard = any(
        v.vehicle and who.id in (v.id, *v.vehicle.aboard) for v in claim.combatants.values()
    )
    chases = (one.chase for one in claim.combatants.values() if one.chase and not one.chase.ending)
    drives = any(s.vehicle and s.runner == who.id for c in chases for s in (c.pursuer, c.quarry))
    mounted = all(weapon.st and weapon.st.mounted for weapon in _weapons_meant(claim))
    return None if aboard or drives or mounted else _NO_MOUNT


def is_quick_shot(claim: PlayersClaim) -> Words | None:
    named = claim.actor.skill(claim.value.name or "")
    own = [known.name for known in specialties(claim.actor, "Quick-Shot")]
    return None if named and named.name in own else _ANOTHER_SKILL


def newly_in_the_zone(claim: PlayersClaim) -> Words | None:
    who, foe = claim.actor, claim[claim.value]
    zones = who.suppression.zones[claim.part.zone - 1 :] if who.suppression else ()
    if not zones:
        return None  # The rules refuse it.
    if foe.id in zones[0].attacked:
        return _ATTACKED(name=foe.name)
    if not who.place or not foe.place or (foe.wait and foe.wait.triggered):
        return None
    later = (foe.place.round, foe.place.rank) >= (who.place.round, who.place.rank)
    return None if later else _HAS_NOT_MOVED(name=foe.name)


def _aim_in_use(claim: PlayersClaim) -> Aim | None:
    """An attack on the ground may use aim at whoever stands there. Only a first shot has any."""
    aim, first = claim.actor.aim, vars(claim.action).get("attacks", [claim.part])[0]
    if aim is None or claim.part is not first:
        return None
    if aim.weapon and [weapon.id for weapon in _weapons_meant(claim)] != [aim.weapon]:
        return None
    return aim if claim.target is None or aim.target in (None, claim.target.id) else None


def _weapons_meant(claim: PlayersClaim) -> list[Weapon]:
    """The one that is named, or else those that may be fired."""
    weapons, named = claim.actor.weapons, claim.part.weapon
    if spell := as_a_spell(claim.actor, named):
        return [spell.weapon]
    if named:
        return [weapon for weapon in weapons if weapon.id == named]
    weapons = tuple(weapon for weapon in weapons if not weapon.spell)
    return [w for w in weapons if w.readiness is Readiness.READY and not w.reach and not w.db]


_NO_AIM = Text(
    "No aim has been taken with this weapon at this target. Take the Aim maneuver first, with"
    " `aim`, and name the `weapon` if several are ready.",
    "Из этого оружия в эту цель ещё не целились. Сначала выполните манёвр «Прицеливание», а если"
    " наготове не одно оружие, укажите нужное.",
)
_AIMED_LESS = Text(
    "The aim has lasted only {seconds:second|seconds}. Leave this out, or take the Aim maneuver"
    " again.",
    "Прицеливание длилось только {seconds:секунду|секунды|секунд}. Уберите это поле или цельтесь"
    " дальше.",
)
_NOT_BRACED = Text(
    "The aim was not braced. Leave this out, or give `braced` with `aim`.",
    "Прицеливание было без упора. Уберите это поле или укажите упор при прицеливании.",
)
_NO_MOUNT = Text(
    "The weapon's ST has no `M`, and the shooter is aboard no vehicle. Leave this out.",
    "В ST оружия нет пометки `M`, а стрелок не на борту транспорта. Уберите это поле.",
)
_ANOTHER_SKILL = Text(
    "That is not one of the actor's Quick-Shot techniques. Leave this out, and their own counts.",
    "Это не техника быстрого выстрела из листа стрелка. Уберите это поле: она учитывается сама.",
)
_ATTACKED = Text(
    "This zone's fire has had its attack on {name}. Suppress again next turn.",
    "{name}: огонь по этой зоне уже дал свою атаку. Откройте огонь снова в следующий ход.",
)
_HAS_NOT_MOVED = Text(
    "{name} has had no turn since the fire began, and cannot have entered the zone. Wait for their"
    " turn.",
    "{name}: с начала огня хода ещё не было, и войти в зону было нельзя. Дождитесь этого хода.",
)
