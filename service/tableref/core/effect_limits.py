"""The levels and sources that make sense for a trait or another effect."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tableref.core.errors import Invalid, Misfit, one_of
from tableref.core.text import Text

ANY_LEVEL = range(1, 101)
NO_LEVELS = range(1, 2)


@dataclass(frozen=True, slots=True)
class Limits:
    title: Text
    levels: range
    sources: Collection[str]
    needs_source: bool

    def require(
        self, level: int, sources: Sequence[str], path: str = "", named_in: str = "sources"
    ) -> None:
        if level not in self.levels:
            least, most = self.levels[0], self.levels[-1]
            accepted = _FROM_TO(least=least, most=most) if most > least else _ONLY(level=least)
            words = _NO_SUCH_LEVEL(title=self.title, level=level)
            raise Misfit(Invalid(words, f"{path}level", accepted))
        if self.needs_source and not sources:
            accepted = _IN_TRAITS(sources=sorted(self.sources))
            raise Misfit(Invalid(_NEEDS_A_SOURCE(title=self.title), path + named_in, accepted))
        for place, source in enumerate(sources):
            if source not in self.sources:
                listed = one_of(sorted(self.sources)) if self.sources else _NO_SOURCES
                words = _NO_SUCH_SOURCE(title=self.title, source=source)
                raise Misfit(Invalid(words, f"{path}sources[{place}]", listed))


_NO_SUCH_LEVEL = Text("{title} has no level {level}.", "«{title}»: уровня {level} не бывает.")
_FROM_TO = Text("from {least} to {most}", "от {least} до {most}")
_ONLY = Text("only {level}", "только {level}")
_NEEDS_A_SOURCE = Text(
    "{title} must say what it is about.", "«{title}»: нужно указать, к чему это относится."
)
_IN_TRAITS = Text(
    "an entry of `traits` with any of these in its `sources`: {sources}",
    "запись в `traits`, где в `sources` есть что-либо из списка: {sources}",
)
_NO_SUCH_SOURCE = Text(
    "{title} cannot be about {source}.", "«{title}» не может относиться к {source}."
)
_NO_SOURCES = Text("no sources", "без источников")
