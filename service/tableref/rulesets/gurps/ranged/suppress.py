"""Opening suppression fire, and attacking those who walk into it."""

from typing import Annotated

from tableref.core.action import Action, Timing
from tableref.core.claims import Limit
from tableref.core.errors import Illegal, Invalid
from tableref.core.given_by import Anyone, OwnCombatant
from tableref.core.model import CombatantId, Flag, Id, Model, Whole, at_most
from tableref.core.permission import require_allowed
from tableref.core.record import Outcome, Public, about, record
from tableref.core.text import Text, Words
from tableref.rulesets.gurps.basics.able_to_act import require_able
from tableref.rulesets.gurps.basics.held_spell import NO_UNCAST_SPELL
from tableref.rulesets.gurps.harm.aftermath import suffer
from tableref.rulesets.gurps.harm.hit import Harm
from tableref.rulesets.gurps.harm.victims import require_each_once
from tableref.rulesets.gurps.notation.ranged import MOST_SHOTS
from tableref.rulesets.gurps.ranged.ammunition import fire, require_rounds, rounds_to_hand
from tableref.rulesets.gurps.ranged.attack import RANGED_QUESTIONS, RANGED_ROLLS
from tableref.rulesets.gurps.ranged.claims import aim_taken, newly_in_the_zone, on_a_mount
from tableref.rulesets.gurps.ranged.examples import RIFLE, armed_with, under_fire
from tableref.rulesets.gurps.ranged.legal_shot import at_field, weapon_to_fire
from tableref.rulesets.gurps.ranged.outcome import ShootOutcome, and_malfunction, told
from tableref.rulesets.gurps.ranged.suppression import (
    FEWEST_SHOTS,
    SUPPRESSED,
    SUPPRESSION,
    USUAL_WIDTH,
    Suppressed,
    barrage_of,
    catches_latecomers,
    caught_shot,
    may_suppress,
    pellets,
    rake,
)
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.suppression import MOST_ZONES, SuppressedZone, Suppression
from tableref.rulesets.gurps.state.turn import Deed, Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon
from tableref.rulesets.gurps.turns.attacking import Maneuvering, commit, require_an_attack


class FireZone(Model):
    """Ground to put under fire."""

    shots: Anyone[Annotated[int, Whole(1, MOST_SHOTS)] | None] = None
    """The rounds to fire into it. Without it, an even share of all that the weapon can fire.
    ru: Выстрелы | Сколько выстрелов сделать по зоне. По умолчанию равная доля всех возможных."""
    width: Anyone[Annotated[int, Whole(1, 2)] | None] = None
    """In yards. Without it 2, or 1 for fewer than five shots.
    ru: Ширина | В ярдах. По умолчанию 2, а при числе выстрелов меньше пяти — 1."""


@record
class SuppressOutcome(Outcome):
    """What suppression fire did as it began."""

    shots: Public[int]
    """The rounds fired."""
    attacks: list[ShootOutcome]
    """The attack on each target, in the order given."""
    landed: bool
    """Whether anyone was hit.
    ru: Цель поражена | Попали ли хоть в кого-то."""
    injury: Annotated[int, about("attacks")]
    """The injury to all of them together.
    ru: Ранение | Ранения всех целей вместе."""

    odds_over = ("landed", "injury")


@GURPS.action(
    "suppress",
    SUPPRESSION.title,
    timing=Timing.OWN_TURN,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=armed_with(
        [RIFLE | {"damage": "2d pi"}],
        zones=[{"shots": 10}],
        targets=[{"target": "bob", "distance": 20}],
    ),
)
class Suppress(Action):
    """Take an All-Out Attack to put ground under fire until the shooter's next turn, and attack
    those who are there now. `suppression-attack` deals with those who come later.
    ru: Тотальная атака: участок остаётся под огнём до следующего хода стрелка. Вошедших позже
    атакует `suppression-attack`."""

    actor: OwnCombatant[CombatantId]
    """Who shoots.
    ru: Кто действует | Кто стреляет."""
    weapon: Annotated[Id | None, NO_UNCAST_SPELL] = None
    """The id of the weapon. It may be left out if only one ranged weapon is ready.
    ru: Оружие | Id оружия. Можно опустить, если наготове только одно дистанционное."""
    zones: Anyone[Annotated[tuple[FireZone, ...], at_most(MOST_ZONES, at_least=1)]] = (FireZone(),)
    """The zones, side by side. Several need five shots each.
    ru: Зоны | Зоны, одна рядом с другой. Если их несколько, на каждую нужно пять выстрелов."""
    targets: Anyone[Annotated[tuple[Suppressed, ...], at_most(20)]] = ()
    """Those who are in the line of fire now.
    ru: Цели | Те, кто сейчас на линии огня."""
    mounted: Annotated[Flag, Limit(on_a_mount)] = False
    """Whether the weapon is on a tripod or a vehicle's mount. One whose ST has `M` always is.
    ru: На установке | Оружие на треноге или установке транспорта. Для оружия с `M` в ST это всегда
    так."""
    aim_seconds: Annotated[Annotated[int, Whole(0, 1000)], Limit(aim_taken)] = 0
    """Turns spent aiming at the zone.
    ru: Прицел, секунд | Ходы прицеливания в зону."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_an_attack(play, actor, Deed.SUPPRESSION)

    def resolve(self, play: Play) -> SuppressOutcome:
        weapon = weapon_to_fire(play[self.actor], self.weapon)
        plan = self._planned(play, weapon)
        terms = commit(play, self.actor, Maneuvering(), Deed.SUPPRESSION, using=weapon)
        require_each_once([one.target for one in self.targets], "action.targets")
        shots = []
        for place, one in enumerate(self.targets):
            with at_field(f"action.targets[{place}]"):
                _require_zone(plan, one)
                shots.append(
                    caught_shot(
                        play,
                        self.actor,
                        weapon,
                        plan,
                        one,
                        *terms.lines(play.book, play[self.actor]),
                    )
                )
        rounds = sum(zone.shots for zone in plan.zones)
        fire(play, play[self.actor], weapon, rounds)
        play.emit(SUPPRESSED, self.actor, suppression=plan)
        pending: list[Harm] = []
        pairs = zip(shots, self.targets, strict=True)
        attacks = [rake(play, shot, one.zone - 1, pending) for shot, one in pairs]
        for harm in pending:
            suffer(play, harm)
        return SuppressOutcome(
            shots=rounds,
            attacks=attacks,
            landed=any(attack.landed for attack in attacks),
            injury=sum(attack.injury for attack in attacks),
        )

    def summary(self, play: Play, outcome: SuppressOutcome) -> Words:
        names = [play[attack.target].name for attack in outcome.attacks if attack.landed]
        words = (_HITS if names else _OPENS)(
            name=play[self.actor].name, shots=outcome.shots, names=names, injury=outcome.injury
        )
        malfunction = next((a.malfunction for a in outcome.attacks if a.malfunction), None)
        return and_malfunction(words, malfunction)

    def _planned(self, play: Play, weapon: Weapon) -> Suppression:
        if weapon.thrown or weapon.fuse is not None:
            raise Illegal(SUPPRESSION, _NO_GUN(weapon=weapon.name), "action.weapon")
        most = weapon.rof.shots if weapon.rof else 1
        loaded = rounds_to_hand(weapon)
        most = most if loaded is None else min(most, loaded)
        spare = most - sum(zone.shots or 0 for zone in self.zones)
        share = max(1, spare // max(1, sum(zone.shots is None for zone in self.zones)))
        zones = tuple(_zone(weapon, zone.shots or share, zone.width) for zone in self.zones)
        with at_field("action.zones", whole=True):
            require_rounds(weapon, sum(zone.shots for zone in zones))
        mounted = self.mounted or bool(weapon.st and weapon.st.mounted)
        plan = Suppression(
            weapon=weapon.id, zones=zones, mounted=mounted, aim_seconds=self.aim_seconds
        )
        for place, zone in enumerate(zones):
            barrage, field = barrage_of(weapon, plan, zone), f"action.zones[{place}]"
            if barrage.slow and len(zones) > 1:
                raise Illegal(SUPPRESSION, _TOO_THIN, f"{field}.shots", _FIVE_EACH)
            why = _TOO_THIN if barrage.slow else _TOO_NARROW
            require_allowed(may_suppress, play.book, barrage, why, field)
        return plan


@GURPS.action(
    "suppression-attack",
    Text("Attack by suppression fire", "Атака огнём на подавление"),
    timing=Timing.ANY_TIME,
    rolls=RANGED_ROLLS,
    questions=RANGED_QUESTIONS,
    example=under_fire(),
)
class SuppressionAttack(Action, Suppressed):
    """Attack someone who has entered a zone that the actor is suppressing. It takes no turn and
    spends no more rounds.
    ru: Атака по тому, кто вошёл в зону подавления. Не тратит ни хода, ни новых патронов."""

    actor: OwnCombatant[CombatantId]
    """Who is suppressing.
    ru: Кто действует | Кто ведёт подавляющий огонь."""
    target: Annotated[CombatantId, Limit(newly_in_the_zone)]
    """Who has entered the zone.
    ru: Цель | Кто вошёл в зону."""

    @classmethod
    def require(cls, play: Play, actor: Combatant) -> None:
        require_able(actor)
        if actor.suppression is None or actor.maneuver is not Maneuver.ALL_OUT_ATTACK_SUPPRESSION:
            raise Illegal(SUPPRESSION, _NOT_SUPPRESSING(name=actor.name), "action.actor")

    def resolve(self, play: Play) -> ShootOutcome:
        plan = play[self.actor].suppression
        assert plan is not None
        weapon = weapon_to_fire(play[self.actor], plan.weapon)
        _require_zone(plan, self)
        barrage = barrage_of(weapon, plan, plan.zones[self.zone - 1])
        require_allowed(catches_latecomers, play.book, barrage, _TOO_LATE, "action.target")
        return rake(play, caught_shot(play, self.actor, weapon, plan, self), self.zone - 1)

    def summary(self, play: Play, outcome: ShootOutcome) -> Words:
        return told(play, self.actor, outcome)


def _zone(weapon: Weapon, shots: int, width: int | None) -> SuppressedZone:
    projectiles = shots * pellets(weapon)
    width = width or (USUAL_WIDTH if projectiles >= FEWEST_SHOTS else 1)
    return SuppressedZone(width=width, shots=shots, hits_left=projectiles)


def _require_zone(plan: Suppression, who: Suppressed) -> None:
    if who.zone > len(plan.zones):
        raise Invalid(_NO_ZONE, "action.zone", _UP_TO(most=len(plan.zones)))


_OPENS = Text(
    "{name} lays down suppression fire with {shots:round|rounds}.",
    "{name} ведёт огонь на подавление: {shots:выстрел|выстрела|выстрелов}.",
).in_plain_sight("shots")
_HITS = (
    Text(
        "{name} suppresses with {shots:round|rounds} and hits {names} for {injury} injury.",
        "{name} ведёт огонь на подавление ({shots:выстрел|выстрела|выстрелов}). Попадание:"
        " {names}; ранение {injury}.",
    )
    .in_plain_sight("shots")
    .about("names", "injury")
)
_NO_GUN = Text(
    '"{weapon}" cannot suppress. Use a gun.',
    "Оружие «{weapon}» не годится для подавления. Нужно стрелковое.",
)
_TOO_THIN = Text("Too few shots for such a zone.", "Для такой зоны слишком мало выстрелов.")
_FIVE_EACH = Text("five shots or more in each zone", "не меньше пяти выстрелов на зону")
_TOO_NARROW = Text("A suppressed zone is two yards wide.", "Ширина зоны подавления — два ярда.")
_NOT_SUPPRESSING = Text(
    "{name} is not suppressing. Open fire with `suppress` first.",
    "{name} не ведёт огонь на подавление. Сначала откройте его действием `suppress`.",
)
_TOO_LATE = Text(
    "Such slow fire hits only those who were in its line when it began.",
    "Столь редкий огонь задевает лишь тех, кто был на линии огня в начале хода.",
)
_NO_ZONE = Text("There is no such zone.", "Такой зоны нет.")
_UP_TO = Text("1 to {most}", "от 1 до {most}")
