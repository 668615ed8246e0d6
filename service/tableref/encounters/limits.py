"""How large an encounter may grow."""

from collections.abc import Sequence

from tableref.core.errors import Code, Refusal
from tableref.core.text import Text, Words

MEGABYTE = 1024 * 1024

MOST_PLAYERS = 100
MOST_STATE_BYTES = 4 * MEGABYTE
MOST_LOG_BYTES = 64 * MEGABYTE
MOST_FILE_BYTES = 96 * MEGABYTE
"""The state, and the log in base64, with room for the revocations that a full log still takes."""


_ENTRY_OVERHEAD = 256
"""A version's stamp and receipt, and what the store spends on keeping an entry."""
_KEPT_FOR_THE_GM = 0.1


def stored_size(state_size: int, version: int, weight: int) -> int:
    """What an encounter counts for against the store's limits."""
    return state_size + weight + version * _ENTRY_OVERHEAD


def limit_reached(words: Words, accepted: Words | None = None, field: str | None = None) -> Refusal:
    return Refusal(Code.LIMIT_REACHED, words, accepted=accepted, field=field)


def require_room_for_state(size: int) -> None:
    if size > MOST_STATE_BYTES:
        raise limit_reached(_STATE_FULL(most=MOST_STATE_BYTES // MEGABYTE))


def require_room_in_log(entries: int, weight: int, most_entries: int) -> None:
    if entries > most_entries or weight > MOST_LOG_BYTES:
        full = _LOG_FULL(entries=most_entries, most=MOST_LOG_BYTES // MEGABYTE)
        raise limit_reached(full, _START_AFRESH)


def require_players_part(own: Sequence[int], entries: int, weight: int, most_entries: int) -> None:
    """A player may fill only as much of the log as they leave to the other players. `own` has
    their entries and their weight."""
    for theirs, used, most in zip(
        own, (entries, weight), (most_entries, MOST_LOG_BYTES), strict=True
    ):
        if theirs > most * (1 - _KEPT_FOR_THE_GM) - used:
            raise limit_reached(_PART_FULL, _ASK_THE_GM)


_PART_FULL = Text(
    "This player has used up their part of the encounter's log. The rest is kept for the others.",
    "Этот игрок исчерпал свою долю журнала сцены. Остаток оставлен для других.",
)
_ASK_THE_GM = Text(
    "the GM acting for them, or exporting the encounter with log=false and importing that file",
    "действие ведущего за этого игрока либо экспорт сцены с log=false и импорт полученного файла",
)
_STATE_FULL = Text(
    "An encounter's state may take at most {most} MB.",
    "Состояние сцены может занимать не более {most} МБ.",
)
_LOG_FULL = Text(
    "The log is full: it holds at most {entries:entry|entries} and {most} MB.",
    "Журнал заполнен: его предел — {entries:запись|записи|записей} и {most} МБ.",
)
_START_AFRESH = Text(
    "exporting the encounter with log=false, and importing that file",
    "экспорт сцены с log=false и импорт полученного файла",
)
