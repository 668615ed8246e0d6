"""What a combatant's rest, bleeding and treatment have come to so far."""

from typing import Annotated

from tableref.core.model import Location, Model, Whole, at_most
from tableref.core.telling import OUT_OF_SIGHT

MOST_COUNTED = 2_000_000_000

Counted = Annotated[int, Whole(0, MOST_COUNTED)]


class Mending(Model):
    """A part whose months of mending are under way."""

    location: Location
    """Which part.
    ru: Зона | Какая часть тела."""
    seconds: Counted
    """How much of the current month has passed.
    ru: Секунды | Сколько прошло от текущего месяца."""


class Recuperation(Model):
    """Time that counts toward the next roll or point, and the wounds that have been treated."""

    rest: Counted = 0
    """Seconds of rest toward the next FP.
    ru: Отдых | Секунды отдыха в счёт следующей единицы FP."""
    spent_fp: Counted = 0
    """Missing FP that were spent on spells or powers. They come back last, whatever one's fitness.
    ru: Потрачено FP | FP, потраченные на заклинания и способности. Они возвращаются последними, и
    физическая форма на это не влияет."""
    running: Counted = 0
    """Seconds of running toward the next roll against fatigue.
    ru: Бег | Секунды бега в счёт следующего броска на усталость."""
    convalescence: Counted = 0
    """Seconds of rest toward the next daily roll for HP.
    ru: Покой | Секунды покоя в счёт следующего суточного броска на HP."""
    care: Counted = 0
    """Seconds of care toward the physician's next roll.
    ru: Уход | Секунды ухода в счёт следующего броска врача."""
    regeneration: Counted = 0
    """Seconds toward the next regenerated HP.
    ru: Регенерация | Секунды в счёт следующей регенерации HP."""
    mending: Annotated[tuple[Mending, ...], at_most(100)] = ()
    """Time toward the next month of each lasting injury.
    ru: Заживление | Время в счёт следующего месяца для каждого длительного увечья."""
    unconscious: Counted = 0
    """Seconds toward the next chance to wake.
    ru: Без сознания | Секунды в счёт следующей возможности очнуться."""
    dying: Counted = 0
    """Seconds toward a mortal wound's next roll.
    ru: При смерти | Секунды в счёт следующего броска за смертельную рану."""
    failed_surgeries: Counted = 0
    """Failed operations on the mortal wound. Each is -2 to the next.
    ru: Неудачные операции | Проваленные операции при смертельной ране. Каждая даёт −2 следующей."""
    bleeding: Counted = 0
    """Seconds toward the next roll for bleeding.
    ru: Кровотечение | Секунды в счёт следующего броска на кровотечение."""
    bleeding_successes: Counted = 0
    """Successes in a row against bleeding. The third ends it.
    ru: Успехи подряд | Успехи подряд против кровотечения. Третий его останавливает."""
    breath_used: Counted = 0
    """Held breath that is spent: 2 for a second at rest, 5 for one of walking and 20 for one of
    combat. A deep breath holds 20 × HT.
    ru: Расход дыхания | 2 за секунду покоя, 5 за секунду ходьбы и 20 за секунду боя. Глубокого
    вдоха хватает на 20 × HT."""
    airless: Counted = 0
    """Seconds of suffocation.
    ru: Без воздуха | Секунды удушья."""
    drowning: Counted = 0
    """Seconds toward the next Swimming roll.
    ru: Утопление | Секунды в счёт следующего броска Плавания."""
    exposure: Counted = 0
    """Seconds of exposure to a Weakness, within the current half hour.
    ru: Воздействие | Секунды под действием Слабости в пределах текущего получаса."""
    bane_hp: Counted = 0
    """Lost HP that do not regenerate.
    ru: Без регенерации | Потерянные HP, которые не регенерируют."""
    bandaged_hp: Counted = 0
    """Lost HP from wounds that have been bandaged.
    ru: Перевязано | Потерянные HP от уже перевязанных ран."""
    bandage_gain: Counted = 0
    """HP that bandaging gave back, which count toward the First Aid that follows.
    ru: От перевязки | HP, возвращённые перевязкой: они входят в последующую первую помощь."""
    treated_hp: Counted = 0
    """Lost HP from wounds that have had their First Aid.
    ru: Обработано | Потерянные HP от ран, по которым первая помощь уже оказана."""


NOTHING_COUNTED = Recuperation()


class Recuperating(Model):
    recuperation: Annotated[Recuperation | None, OUT_OF_SIGHT] = None
    """What rest, bleeding, lack of air and treatment have come to so far.
    ru: Ход восстановления | Накопленный отдых, кровотечение, удушье и лечение."""

    @property
    def counted(self) -> Recuperation:
        return self.recuperation or NOTHING_COUNTED

    def counting(self, **changes: object) -> Recuperation | None:
        """`recuperation` with these changes. It is None again once nothing is counted."""
        changed = self.counted.but(**changes)
        return None if changed == NOTHING_COUNTED else changed
