"""What moving and attacking cost a fighter besides IP: cover, hiding, aim and surprise."""

from tableref.core.errors import Illegal
from tableref.core.events import Fact
from tableref.core.rules import Rule
from tableref.core.text import Text
from tableref.rulesets.tempo.ambush import FIRST_ATTACK
from tableref.rulesets.tempo.ruleset import TEMPO, Play, cite

HIDING_RESET = TEMPO.rule(
    "tempo.hiding-reset",
    Text(
        "Moving, or a change in the surroundings, ends hiding",
        "Движение или изменение обстановки сбрасывает маскировку",
    ),
)
ATTACK_REVEALS = TEMPO.assumed(
    "tempo.attack-reveals",
    Text("Whether an attack ends hiding", "Сбрасывает ли атака маскировку"),
    setting="attack_reveals",
)
COVER_LASTS = TEMPO.assumed(
    "tempo.cover-lasts",
    Text(
        "Cover lasts until the fighter moves or strikes",
        "Укрытие действует, пока боец не сдвинется с места или не ударит",
    ),
)
AIM_LOST = TEMPO.assumed(
    "tempo.aim-lost",
    Text(
        "Running, jumping, striking or reloading loses the aim and the target",
        "Бег, прыжок, удар или перезарядка сбрасывают прицел и цель",
    ),
)

REVEALED = Fact("revealed", Text("{name} is no longer hidden.", "{name} теряет маскировку."))
LEFT_COVER = Fact("left-cover", Text("{name} leaves cover.", "{name} покидает укрытие."))
LOST_AIM = Fact("aim-lost", Text("{name} loses the aim.", "{name} теряет прицел."))
USED_VANTAGE = Fact(
    "vantage-used", Text("{name} uses the vantage point.", "{name} использует выгодную позицию.")
)


def require_foe(rule: Rule, actor: str, target: str, field: str = "action.target") -> None:
    if actor == target:
        raise Illegal(rule, _ONESELF, field, _SOMEONE_ELSE)


def reveal(play: Play, id: str) -> None:
    if play[id].hiding:
        cite(play, HIDING_RESET)
        play.emit(REVEALED, id, hiding=None)


def leave_cover(play: Play, id: str) -> None:
    if play[id].in_cover:
        cite(play, COVER_LASTS)
        play.emit(LEFT_COVER, id, in_cover=False)


def lose_aim(play: Play, id: str) -> None:
    fighter = play[id]
    if fighter.last_target or fighter.aim or fighter.lead:
        cite(play, AIM_LOST)
        play.emit(LOST_AIM, id, last_target=None, aim=0, lead=0)


def after_attacking(play: Play, id: str) -> None:
    if play[id].vantage:
        cite(play, FIRST_ATTACK)
        play.emit(USED_VANTAGE, id, vantage=False)
    if play[id].hiding:
        reveals = play.settings.attack_reveals
        play.note(ATTACK_REVEALS, _GIVES_AWAY if reveals else _STAYS_HIDDEN)
        if reveals:
            play.emit(REVEALED, id, hiding=None)


_ONESELF = Text(
    "This needs someone other than the actor.", "Здесь нужен кто-то другой, а не сам персонаж."
)
_GIVES_AWAY = Text("An attack ends hiding.", "Атака сбрасывает маскировку.").in_plain_sight()
_STAYS_HIDDEN = Text(
    "An attack does not end hiding.", "Атака не сбрасывает маскировку."
).in_plain_sight()
_SOMEONE_ELSE = Text("another fighter", "другой боец")
