"""A spell that lasts only the second of its casting, as a jet does, and attacks within it."""

from tableref.core.events import Fact
from tableref.core.text import Text
from tableref.rulesets.gurps.ruleset import GURPS, Play
from tableref.rulesets.gurps.state.combatant import Combatant
from tableref.rulesets.gurps.state.turn import Maneuver
from tableref.rulesets.gurps.state.weapon import Weapon

JET = GURPS.assumed(
    "gurps.jet-spell",
    Text("A jet attacks in the turn of its casting", "Струя атакует в ход сотворения"),
)

TURNED_ON_A_FOE = Fact(
    "jet-aimed", Text("{name} turns the spell on a foe.", "{name} направляет заклинание на цель.")
)


def jets_just_cast(who: Combatant) -> list[str]:
    """The ids of the spells that they may still attack with in this turn of Concentrate."""
    if not who.place or not who.place.acting or who.maneuver is not Maneuver.CONCENTRATE:
        return []
    brief = {on.spell for on in who.magic_now.on if on.duration == 1 and not on.maintain}
    able = not who.helpless and not who.stunned
    return [mode.spell for mode in who.weapons if able and mode.reach and mode.spell in brief]


def attack_as_it_is_cast(play: Play, id: str, mode: Weapon) -> None:
    """The rest of the turn becomes an Attack, with room for this one."""
    who = play[id]
    if mode.spell in jets_just_cast(who):
        play.note(JET, _AT_ONCE, id, spell=mode.name)
        turn = who.turn.but(attacks_left=1, done=False)
        play.emit(TURNED_ON_A_FOE, id, maneuver=Maneuver.ATTACK, turn=turn)


_AT_ONCE = Text(
    '"{spell}" lasts only this second, so {name} attacks with it as part of the casting.',
    "«{spell}» действует лишь эту секунду, поэтому {name} атакует им сразу при сотворении.",
)
