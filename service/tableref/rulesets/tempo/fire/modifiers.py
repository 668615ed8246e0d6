"""The modifiers of a shot."""

from dataclasses import dataclass
from fractions import Fraction

from tableref.core.rules import Rule
from tableref.core.tally import Line, Tally
from tableref.core.text import Text
from tableref.rulesets.tempo.ambush import VANTAGE, VANTAGE_BONUS
from tableref.rulesets.tempo.environment import APPARENT_SIZE, PER_SCALE, SCALE_AS_GIVEN
from tableref.rulesets.tempo.fire.ranges import CUSTOM_BANDS, RANGE, RANGE_BANDS, Band
from tableref.rulesets.tempo.ruleset import TEMPO, Rulebook
from tableref.rulesets.tempo.settings import Zone, ZoneKind
from tableref.rulesets.tempo.state import Combatant, Pace
from tableref.rulesets.tempo.weapons import Wielded
from tableref.rulesets.tempo.zones import CALLED_ATTACK, effect_of, reads_zones

BURST = TEMPO.rule("tempo.burst", Text("Automatic fire", "Автоматический огонь"))
DISPERSION = TEMPO.rule("tempo.dispersion", Text("Dispersion", "Рассеяние"))
SNAP_SHOT = TEMPO.rule(
    "tempo.snap-shot", Text("Snap shot, with no compensation", "Навскидку, без компенсации")
)
MOVING_SHOOTER = TEMPO.rule("tempo.moving-shooter", Text("Shooter moving", "Движение стрелка"))
UNAIMED = TEMPO.rule("tempo.unaimed", Text("Unaimed fire", "Неприцельный огонь"))
AIM = TEMPO.rule("tempo.aim", Text("Aim", "Прицеливание"))
FAST_TARGET = TEMPO.rule("tempo.fast-target", Text("Fast target", "Быстрая цель"))
OPTICS = TEMPO.rule("tempo.optics", Text("Tracking through optics", "Ведение цели через оптику"))
LEAD = TEMPO.rule("tempo.lead", Text("Lead", "Упреждение"))
WHOLE_TARGET = TEMPO.rule(
    "tempo.concealed-target",
    Text("Fire at a concealed target as a whole", "Огонь по скрытой цели в целом"),
)
TARGET_IN_COVER = TEMPO.rule("tempo.cover", Text("Target in cover", "Цель укрывается"))
FROM_COVER = TEMPO.rule("tempo.from-cover", Text("Firing from cover", "Огонь из укрытия"))

BURST_ROUNDING = TEMPO.assumed(
    "tempo.burst-rounding",
    Text(
        "A burst's bonus is rounded down, and uses the dispersion for its range",
        "Бонус очереди округляется вниз и считается по рассеянию для этой дистанции",
    ),
)
OPTICS_WHEN_FAST = TEMPO.assumed(
    "tempo.optics-fast-only",
    Text("Optics hinder only against a fast target", "Оптика мешает только при быстрой цели"),
)
LEAD_LIMIT = TEMPO.assumed(
    "tempo.lead-limit",
    Text(
        "Lead cancels at most 3 points, and gives no bonus",
        "Упреждение снимает не больше 3 пунктов и не даёт бонуса",
    ),
)
CALLED_SHOT = TEMPO.assumed(
    "tempo.called-shot",
    Text(
        "A called shot takes the figures of melee, or the concealment modifier if that is worse",
        "Штраф объявленного выстрела — как в ближнем бою или за скрытость, если он больше",
    ),
)
VISIBLE_PART = TEMPO.assumed(
    "tempo.visible-part",
    Text(
        "Only the worse of the zone and the concealment counts",
        "Из штрафов за зону и за скрытость действует только больший",
    ),
)
CONCEALED_TORSO = TEMPO.assumed(
    "tempo.concealed-torso",
    Text(
        "Plain fire at a concealed target hits the torso, whatever their distinctness",
        "Обычный огонь по скрытой цели попадает в корпус, а её различимость не учитывается",
    ),
)
NO_AIM = TEMPO.assumed(
    "tempo.suppression-no-aim",
    Text(
        "Aim and lead give nothing to suppression",
        "Прицеливание и упреждение при подавлении не действуют",
    ),
)
ON_THE_MOVE = TEMPO.assumed(
    "tempo.shooting-on-the-move",
    Text(
        "Moving is no extra action for a shot, and creeping or rising counts as walking",
        "Движение при стрельбе — не отдельное действие; ползти или подниматься — как идти шагом",
    ),
)

SNAP_PENALTY = UNAIMED_PENALTY = FAST_PENALTY = COVER_PENALTY = -3
CONCEALMENT_RELIEF = 3
SHOOTER_PACES = {
    Pace.STILL: 0,
    Pace.CREEP: -3,
    Pace.WALK: -3,
    Pace.RUN: -6,
    Pace.SPRINT: -6,
    Pace.JUMP: -6,
    Pace.ROLL: -9,
}


@dataclass(frozen=True, slots=True)
class Shot:
    """Fire at one target. Under suppression, `bullets` is the length of the virtual burst."""

    shooter: Combatant
    target: Combatant
    held: Wielded
    zone: Zone
    meters: Fraction
    band: Band
    dispersion: int
    bullets: int
    automatic: bool
    suppressing: bool
    snap: bool
    pace: Pace
    fast: bool
    optics: int
    scale: int
    concealment: int

    @property
    def aimed(self) -> bool:
        return not (self.snap or self.suppressing)


SHOT = Tally[Shot]()


@SHOT.line(BURST)
def burst(shot: Shot) -> int | None:
    return shot.bullets // shot.dispersion or None if shot.automatic else None


@CUSTOM_BANDS.read_by
@SHOT.line(RANGE)
def range_class(shot: Shot, book: Rulebook | None = None) -> int | None:
    """A band of own rows has its line even at 0, since it sets the dispersion too."""
    return shot.band.modifier if book else shot.band.modifier or None


@SHOT.line(DISPERSION)
def recoil(shot: Shot) -> int | None:
    return -shot.shooter.recoil or None


@SHOT.line(SNAP_SHOT)
def snap_shot(shot: Shot) -> int | None:
    return SNAP_PENALTY if shot.snap else None


@SHOT.line(MOVING_SHOOTER)
def moving_shooter(shot: Shot) -> int | None:
    return SHOOTER_PACES[shot.pace] or None


@SHOT.line(UNAIMED)
def unaimed(shot: Shot) -> int | None:
    return UNAIMED_PENALTY if shot.suppressing else None


@SHOT.line(AIM)
def aim(shot: Shot) -> int | None:
    return shot.shooter.aim or None if shot.aimed else None


@SHOT.line(FAST_TARGET)
def fast_target(shot: Shot) -> int | None:
    return FAST_PENALTY if shot.fast else None


@SHOT.line(OPTICS)
def optics(shot: Shot) -> int | None:
    return -shot.optics or None if shot.fast else None


@SHOT.line(LEAD)
def lead(shot: Shot) -> int | None:
    return shot.shooter.lead or None if shot.fast and shot.aimed else None


@reads_zones
@SHOT.line(CALLED_ATTACK)
def called_shot(shot: Shot, book: Rulebook | None = None) -> int | None:
    return effect_of(shot.zone, book).to_hit or None


@reads_zones
@SHOT.line(VISIBLE_PART)
def visible_part(shot: Shot, book: Rulebook | None = None) -> int | None:
    """Both penalties are for the small size of what is shot at, so this gives the lesser back."""
    return max(0, min(-effect_of(shot.zone, book).to_hit, -shot.concealment)) or None


@SHOT.line(APPARENT_SIZE)
def size(shot: Shot) -> int | None:
    return PER_SCALE * shot.scale or None


@SHOT.line(TARGET_IN_COVER)
def target_in_cover(shot: Shot) -> int | None:
    return COVER_PENALTY if shot.target.in_cover else None


@SHOT.line(FROM_COVER)
def from_cover(shot: Shot) -> int | None:
    return COVER_PENALTY if shot.shooter.in_cover else None


@SHOT.line(VANTAGE)
def vantage(shot: Shot) -> int | None:
    return VANTAGE_BONUS if shot.shooter.vantage else None


@SHOT.line(WHOLE_TARGET)
def whole_target(shot: Shot) -> int | None:
    return relief(shot.concealment) or None if shot.zone.kind is ZoneKind.BODY else None


def relief(concealment: int) -> int:
    """It weakens the penalty, and never makes a bonus of it."""
    return min(CONCEALMENT_RELIEF, -concealment)


_READINGS = {
    BURST: BURST_ROUNDING,
    RANGE: RANGE_BANDS,
    MOVING_SHOOTER: ON_THE_MOVE,
    OPTICS: OPTICS_WHEN_FAST,
    WHOLE_TARGET: CONCEALED_TORSO,
    LEAD: LEAD_LIMIT,
    CALLED_ATTACK: CALLED_SHOT,
    APPARENT_SIZE: SCALE_AS_GIVEN,
}


def readings_behind(lines: list[Line]) -> list[Rule]:
    """The readings of ours that decide how some of the text's modifiers apply."""
    return [_READINGS[line.rule] for line in lines if line.rule in _READINGS]
