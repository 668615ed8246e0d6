"""The kinds of Injury Tolerance that `injuryTolerance` does not hold."""

from tableref.core.effect_limits import NO_LEVELS
from tableref.core.effects import EffectKind
from tableref.core.text import Text
from tableref.rulesets.gurps.harm.hit import Blow
from tableref.rulesets.gurps.harm.tolerance import injury_divisor
from tableref.rulesets.gurps.notation.damage import DamageType
from tableref.rulesets.gurps.notation.sources import HarmSource
from tableref.rulesets.gurps.ruleset import GURPS, entries
from tableref.rulesets.gurps.state.body import PartKind
from tableref.rulesets.gurps.state.resilience import has_blood, has_brain, has_vitals
from tableref.rulesets.gurps.state.sheet import Sheet, missing_parts
from tableref.rulesets.gurps.traits.senses import PROTECTED_VISION


def _lack(
    id: str, title: Text, does: Text, *names: str, includes: tuple[EffectKind, ...] = ()
) -> EffectKind:
    also_called = (f"Injury Tolerance ({title.en})", *names)
    return GURPS.trait(
        id, title, "B61", does=does, levels=NO_LEVELS, also_called=also_called, includes=includes
    )


NO_BLOOD = _lack(
    "no-blood",
    Text("No Blood", "Нет крови"),
    Text(
        "Does not bleed, and is immune to blood agents and blood chokes.",
        "Не истекает кровью. Яды, действующие через кровь, и пережатие артерий безвредны.",
    ),
    "Без крови",
    "Бескровный",
)
NO_BRAIN = _lack(
    "no-brain",
    Text("No Brain", "Нет мозга"),
    Text(
        "Is wounded in the skull or eye as in the face. A hit to the head calls for a knockdown"
        " roll only if it is a major wound, and at no penalty.",
        "Попадание в череп или глаз считается попаданием в лицо. Бросок на нокдаун при ударе в"
        " голову нужен только при серьёзном ранении и делается без штрафа.",
    ),
    "Без мозга",
)
NO_VITALS = _lack(
    "no-vitals",
    Text("No Vitals", "Нет жизненно важных органов"),
    Text(
        "Is wounded in the vitals or groin as in the torso.",
        "Попадание в жизненно важные органы или пах считается попаданием в торс.",
    ),
    "Нет органов",
    "Нет жизненных органов",
    "Без жизненно важных органов",
)
NO_EYES = _lack(
    "no-eyes",
    Text("No Eyes", "Нет глаз"),
    Text("Has no eye to hit, and cannot be blinded.", "В глаз не попасть, ослепить нельзя."),
    "Без глаз",
    includes=(PROTECTED_VISION,),
)
NO_HEAD = _lack(
    "no-head",
    Text("No Head", "Нет головы"),
    Text("Has No Brain, and no skull or face to hit.", "Мозга нет, в череп и лицо не попасть."),
    "Без головы",
    includes=(NO_BRAIN,),
)
NO_NECK = _lack(
    "no-neck",
    Text("No Neck", "Нет шеи"),
    Text("Has no neck to hit or strangle.", "В шею не попасть, задушить за горло нельзя."),
    "Без шеи",
)


@has_blood.changed_by(NO_BLOOD, priority=12)
@has_brain.changed_by(NO_BRAIN, priority=12)
@has_vitals.changed_by(NO_VITALS, priority=12)
def has_none(who: Sheet, level: int, book: bool) -> bool:
    return False


@missing_parts.changed_by(NO_EYES, priority=12)
def no_eye(who: Sheet, level: int, book: frozenset[PartKind]) -> frozenset[PartKind]:
    return book | {PartKind.EYE}


@missing_parts.changed_by(NO_HEAD, priority=22)
def no_skull_or_face(who: Sheet, level: int, book: frozenset[PartKind]) -> frozenset[PartKind]:
    return book | {PartKind.SKULL, PartKind.FACE}


@missing_parts.changed_by(NO_NECK, priority=32)
def no_neck(who: Sheet, level: int, book: frozenset[PartKind]) -> frozenset[PartKind]:
    return book | {PartKind.NECK}


DAMAGE_REDUCTION = GURPS.trait(
    "damage-reduction",
    Text("Damage Reduction", "Снижение повреждений"),
    "P53",
    does=Text(
        "Divides injury by its level, rounding up. With `sources`, only injury from those.",
        "Делит ранение на свой уровень с округлением вверх. Если указаны `sources`, то только"
        " ранение от них.",
    ),
    levels=range(2, 101),
    sources=tuple(HarmSource),
    also_called=(
        "Injury Reduction",
        "Injury Tolerance (Damage Reduction)",
        "Снижение урона",
        "Уменьшение повреждений",
        "Уменьшение ранений",
    ),
)


@injury_divisor.changed_by(DAMAGE_REDUCTION, priority=12, of=lambda blow: blow.hit.target)
def divides_injury(blow: Blow, level: int, book: int) -> int:
    who, damage = blow.hit.target, blow.hit.damage
    if damage.type is DamageType.FATIGUE:
        return book
    own = [
        entry.level
        for entry in entries(who, DAMAGE_REDUCTION)
        if not entry.sources or not damage.answers_to.isdisjoint(entry.sources)
    ]
    lent = [effect.level for effect in who.effects if effect.id == DAMAGE_REDUCTION.id]
    return max(book, 1, *own, *lent)
