"""A resolution as text: each roll with its modifiers, the steps between them, and the changes."""

from collections.abc import Iterator

from tableref.core.resolution import Modifier, Prompt, Resolution, Roll, Step
from tableref.core.rules import Origin
from tableref.core.text import Text, Voice


def breakdown(resolution: Resolution, voice: Voice) -> str:
    lines = [resolution.summary, ""]
    lines += _steps_after(None, resolution.steps)
    for roll in resolution.rolls:
        lines += _roll(roll, voice)
        lines += _steps_after(roll.key, resolution.steps)
    if resolution.events:
        lines += ["", *(f"* {event.text}" for event in resolution.events)]
    if resolution.prompt:
        lines += ["", *_prompt(resolution.prompt, voice)]
    return "\n".join([*lines, "", _SEED(seed=resolution.seed).say(voice)])


def _roll(roll: Roll, voice: Voice) -> Iterator[str]:
    thrown = f"{roll.dice} {list(roll.faces)}" if roll.faces else roll.dice
    if roll.under:
        sums = _AGAINST(thrown=thrown, total=roll.total, score=roll.score).say(voice)
    else:
        sums = f"{thrown}{f' {roll.score:+}' if roll.score else ''} = {roll.total}"
    result = f": {roll.result}" if roll.result else ""
    margin = f" ({roll.margin:+})" if roll.margin is not None else ""
    yield f"{roll.label} [{roll.key}]  {sums}{result}{margin}{_source(roll.origin, None)}"
    if roll.base_label and roll.base:
        yield f"  {roll.base:>4}  {roll.base_label}"
    yield from (_modifier(modifier, voice) for modifier in roll.modifiers)


def _modifier(modifier: Modifier, voice: Voice) -> str:
    label = modifier.label
    if modifier.cap is not None:
        label = _CAP(label=label, cap=modifier.cap).say(voice)
    if modifier.overridden_by:
        label = _OVERRIDDEN(label=label, value=modifier.overridden_value).say(voice)
    return f"  {modifier.value:>+4}  {label}{_source(modifier.origin, modifier.page)}"


def _steps_after(key: str | None, steps: list[Step]) -> list[str]:
    return [f"  {s.text}{_source(s.origin, s.page)}" for s in steps if s.after_roll == key]


def _source(origin: Origin, page: str | None) -> str:
    marks = [mark for mark in (origin is not Origin.BOOK and origin, page) if mark]
    return f"  ({', '.join(marks)})" if marks else ""


def _prompt(prompt: Prompt, voice: Voice) -> Iterator[str]:
    yield _ANSWER(key=prompt.key).say(voice)
    for option in prompt.options:
        yield f"  {option.id}  {option.label}{'' if option.score is None else f'  {option.score}'}"


_AGAINST = Text("{thrown} = {total} against {score}", "{thrown} = {total} против {score}")
_CAP = Text("{label}: at most {cap}", "{label}: не более {cap}")
_OVERRIDDEN = Text("{label}: {value:+}, overridden", "{label}: {value:+}, заменено")
_SEED = Text("Seed: {seed}", "Зерно: {seed}")
_ANSWER = Text(
    'Send the request again with this seed, and an answer to "{key}":',
    "Повторите запрос с тем же зерном и ответом на «{key}»:",
)
